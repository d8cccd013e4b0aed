"""Read a QTI package, and score answers by the rules in it."""

import operator
from zipfile import ZipFile

from bs4 import BeautifulSoup
from lxml import etree


def read(file):
    """The assessment that the manifest names, without the namespace, which a DTD cannot know."""
    with ZipFile(file) as package:
        (resource,) = etree.fromstring(package.read("imsmanifest.xml")).iter("{*}resource")
        assert resource.get("type") == "imsqti_xmlv1p2"
        assert {*package.namelist()} == {"imsmanifest.xml", resource[0].get("href")}
        text = package.read(resource.get("href"))
    return etree.fromstring(
        text.replace(b' xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2"', b"")
    )


def html(element):
    return BeautifulSoup(element.findtext(".//mattext"), "html.parser")


def _holds(test, response):
    if test.tag in ("other", "varequal"):
        return test.tag == "other" or test.text == response
    compare = {"vargte": operator.ge, "varlte": operator.le}[test.tag]
    return compare(float(response), float(test.text))


def respond(item, response):
    """The score and the text of the feedback."""
    score, feedback = 0, []
    for rule in item.iter("respcondition"):
        if all(_holds(test, response) for test in rule.find("conditionvar")):
            score = int(rule.findtext("setvar", score))
            for link in rule.iter("displayfeedback"):
                feedback.append(html(item.find(f"itemfeedback[@ident='{link.get('linkrefid')}']")))
            if rule.get("continue") == "No":
                break
    return score, " ".join(" ".join(part.get_text() for part in feedback).split())
