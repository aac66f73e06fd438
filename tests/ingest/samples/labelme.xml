<annotation>
  <filename>a.jpg</filename>
  <folder>static_sun_database/b/bedroom</folder>
  <object><name>
    bed
  </name><deleted>0</deleted><parts><hasparts>2</hasparts></parts></object>
  <object><name>cat</name><deleted>1</deleted></object>
  <object><name>table lamp</name><id>2</id><parts><ispartof>0</ispartof></parts></object>
  <object><name><![CDATA[table lamp]]></name></object>
</annotation>
