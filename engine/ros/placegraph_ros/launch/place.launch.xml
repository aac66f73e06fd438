<launch>
  <arg name="input" default="detections"
       description="detections, detections_3d, image or compressed_image"/>
  <arg name="topic" default="detections"/>
  <arg name="params" default="$(find-pkg-share placegraph_ros)/config/place.yaml"/>

  <node pkg="placegraph_ros" exec="place" name="placegraph" output="screen">
    <param name="input" value="$(var input)"/>
    <param from="$(var params)"/>
    <remap from="frames" to="$(var topic)"/>
  </node>
</launch>
