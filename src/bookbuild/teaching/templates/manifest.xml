<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="manifest-{{ ident }}" xmlns="http://www.imsglobal.org/xsd/imscp_v1p1">
  <metadata>
    <schema>IMS Content</schema>
    <schemaversion>1.1.3</schemaversion>
  </metadata>
  <organizations/>
  <resources>
    <resource identifier="{{ ident }}" type="imsqti_xmlv1p2" href="{{ ident }}.xml">
      <file href="{{ ident }}.xml"/>
    </resource>
  </resources>
</manifest>
