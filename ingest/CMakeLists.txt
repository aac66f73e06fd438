placegraph_library(ingest AS read
  SOURCES
    ade_attributes.cpp
    coco.cpp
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
    table/cells.cpp
    table/column.cpp
    table/column_names.cpp
    table/csv.cpp
    table/csv_table.cpp
    table/doubts.cpp
    table/header.cpp
    table/images.cpp
    table/json_rows.cpp
    table/layout.cpp
    table/listed.cpp
    table/row_reader.cpp
    table/table.cpp
    values.cpp
    walk.cpp
    xml.cpp
    yolo.cpp
  PUBLIC placegraph_graph
  PRIVATE simdjson::simdjson pugixml::pugixml libcsv::libcsv)
