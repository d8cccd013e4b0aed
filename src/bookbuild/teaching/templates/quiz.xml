<?xml version="1.0" encoding="UTF-8"?>
{% macro material() %}
<material><mattext texttype="text/html">{{ caller()|trim|forceescape }}</mattext></material>
{% endmacro %}
{% macro feedback(name) %}
{% set body = caller() %}
<itemfeedback ident="{{ name }}"><flow_mat>{% call material() %}{{ body }}{% endcall %}</flow_mat></itemfeedback>
{% endmacro %}
{% macro field(label, entry) %}
<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident }}" title="{{ title }}">
<section ident="root_section">
{% for problem in problems %}
{% set content = problem.content %}
{% set item = ident ~ "-" ~ loop.index %}
<item ident="{{ item }}" title="{{ problem.title or 'Exercise ' ~ problem.name }}">
  <itemmetadata><qtimetadata>
    {{ field("question_type", "numerical_question" if content.kind == "number" else "multiple_choice_question") }}
    {{ field("points_possible", 1) }}
  </qtimetadata></itemmetadata>
  <presentation>
    {% call material() %}
      {{ html(content.prompt)|safe }}
      {% if content.kind == "number" %}
      <p>{{ content.label }}{{ ", in " ~ content.unit if content.unit }}. Type the number alone.</p>
      {% endif %}
      <p><small>From <a href="{{ problem.address }}">Exercise {{ problem.name }}</a> of {{ credit }} (CC BY 4.0).</small></p>
    {% endcall %}
  {% if content.kind == "number" %}
    <response_str ident="response1" rcardinality="Single">
      <render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>
    </response_str>
  </presentation>
  <resprocessing>
    <outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
    {% if "solution" in content %}
    <respcondition continue="Yes">
      <conditionvar><other/></conditionvar>
      <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
    </respcondition>
    {% endif %}
    {% set low, high = limits(content) %}
    <respcondition continue="No">
      <conditionvar>
        <vargte respident="response1">{{ low }}</vargte>
        <varlte respident="response1">{{ high }}</varlte>
      </conditionvar>
      <setvar action="Set" varname="SCORE">100</setvar>
      <displayfeedback feedbacktype="Response" linkrefid="correct_fb"/>
    </respcondition>
    {# Canvas takes every range for a right answer, so the mistakes get none of their own. #}
    <respcondition continue="Yes">
      <conditionvar><other/></conditionvar>
      <displayfeedback feedbacktype="Response" linkrefid="general_incorrect_fb"/>
    </respcondition>
  </resprocessing>
    {% if "solution" in content %}
  {% call feedback("general_fb") %}{{ html(content.solution)|safe }}{% endcall %}
    {% endif %}
  {% call feedback("correct_fb") %}{{ html("Right. " ~ content.cases[0][1])|safe }}{% endcall %}
  {% call feedback("general_incorrect_fb") %}
    <p>Check your steps and your rounding.</p>
    {% for value, why in content.cases[1:] %}
    <p><b>If you got {{ amount(value, content) }}:</b></p> {{ html(why)|safe }}
    {% endfor %}
  {% endcall %}
  {% else %}
    <response_lid ident="response1" rcardinality="Single"><render_choice>
      {% for option in content.options %}
      <response_label ident="{{ item }}-{{ loop.index }}">{% call material() %}{{ html(option.text)|safe }}{% endcall %}</response_label>
      {% endfor %}
    </render_choice></response_lid>
  </presentation>
  <resprocessing>
    <outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
    {% for option in content.options %}
    <respcondition continue="Yes">
      <conditionvar><varequal respident="response1">{{ item }}-{{ loop.index }}</varequal></conditionvar>
      <displayfeedback feedbacktype="Response" linkrefid="{{ item }}-{{ loop.index }}_fb"/>
    </respcondition>
    {% endfor %}
    {% for option in content.options %}
    {% if option.correct %}
    <respcondition continue="No">
      <conditionvar><varequal respident="response1">{{ item }}-{{ loop.index }}</varequal></conditionvar>
      <setvar action="Set" varname="SCORE">100</setvar>
    </respcondition>
    {% endif %}
    {% endfor %}
  </resprocessing>
    {% for option in content.options %}
  {% call feedback(item ~ "-" ~ loop.index ~ "_fb") %}{{ html(option.why)|safe }}{% endcall %}
    {% endfor %}
  {% endif %}
</item>
{% endfor %}
</section>
</assessment>
</questestinterop>
