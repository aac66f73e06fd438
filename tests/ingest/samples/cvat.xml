<?xml version="1.0" encoding="utf-8"?>
<annotations>
  <meta><task><labels><label><name>cat</name></label></labels></task></meta>
  <image id="0" name="a.jpg" subset="default">
    <tag label="bedroom"/>
    <polygon label="bed" group_id="1"/>
    <polygon label="bed" group_id="1"/>
    <box label="table lamp"/>
    <mask label="table lamp"/>
  </image>
  <image id="1" name="b.jpg">
    <tag label="blurred"/>
    <tag label="Scene"><attribute name="kind">kitchen</attribute></tag>
    <box label="sink"/>
    <points label="café table"/>
  </image>
</annotations>
