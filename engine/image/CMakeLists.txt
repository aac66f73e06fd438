placegraph_library(pixels
  SOURCES pixels.cpp raw_image.cpp
  PUBLIC placegraph_engine opencv::core opencv::imgproc)

if(NOT placegraph_signs_LACKS)
  placegraph_library(image
    SOURCES canvas.cpp draw.cpp draw_sight.cpp heif.cpp image.cpp image_header.cpp jpeg_check.cpp
    PUBLIC placegraph_pixels
    PRIVATE opencv::imgcodecs PkgConfig::placegraph_codecs)
endif()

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
