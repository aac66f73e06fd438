placegraph_library(image
  FOLDERS .
  PUBLIC placegraph_engine opencv::core opencv::imgproc
  PRIVATE opencv::imgcodecs PkgConfig::placegraph_codecs)

if(NOT placegraph_video_LACKS)
  placegraph_library(video
    FOLDERS video
    PUBLIC placegraph_image
    PRIVATE PkgConfig::placegraph_ffmpeg opencv::videoio Threads::Threads)
endif()

if(NOT placegraph_bag_LACKS)
  placegraph_library(bag
    FOLDERS bag
    PUBLIC placegraph_image
    PRIVATE placegraph_ingest Threads::Threads)
endif()
