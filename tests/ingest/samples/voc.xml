<?xml version="1.0" encoding="UTF-8"?>
<annotation>
  <folder>VOC2012</folder>
  <filename>a.jpg</filename>
  <object><part><name>head</name></part><name>bed</name></object>
  <object><name>table lamp</name><bndbox><xmin>1</xmin></bndbox></object>
  <object><name>table&#32;lamp</name><difficult>1</difficult></object>
</annotation>
