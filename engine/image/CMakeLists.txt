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
