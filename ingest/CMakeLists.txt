placegraph_library(ingest AS read
  SOURCES
    ade_attributes.cpp
    coco.cpp
    csv.cpp
    folder_scene.cpp
    formats.cpp
    input.cpp
    json.cpp
    json_records.cpp
    json_stream.cpp
    json_value.cpp
    nearby_labels.cpp
    read.cpp
    ros_echo.cpp
    scene_table.cpp
    scenes.cpp
    sink.cpp
    spark_dsg.cpp
    table.cpp
    table_cells.cpp
    table_header.cpp
    values.cpp
    walk.cpp
    xml.cpp
    yolo.cpp
  PUBLIC placegraph_graph
  PRIVATE simdjson::simdjson pugixml::pugixml libcsv::libcsv)
