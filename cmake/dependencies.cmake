# Finds what the libraries link, both for a build and for find_package(placegraph). Nothing is
# required here: placegraph_PART_LACKS lists the Debian packages that are missing for each part.

# placegraph_needs(PART TARGET PACKAGE): PART lacks PACKAGE unless TARGET was found.
macro(placegraph_needs part target package)
  if(NOT TARGET ${target})
    list(APPEND placegraph_${part}_LACKS ${package})
  endif()
endmacro()

# placegraph_import(TARGET LIBRARY HEADER): for a library that has no CMake or pkg-config file.
function(placegraph_import target library header)
  find_library(PLACEGRAPH_${library}_LIBRARY ${library})
  find_path(PLACEGRAPH_${library}_INCLUDE_DIR ${header} PATH_SUFFIXES opencv4)
  if(PLACEGRAPH_${library}_LIBRARY AND PLACEGRAPH_${library}_INCLUDE_DIR AND NOT TARGET ${target})
    add_library(${target} UNKNOWN IMPORTED)
    set_target_properties(${target} PROPERTIES
      IMPORTED_LOCATION ${PLACEGRAPH_${library}_LIBRARY}
      INTERFACE_INCLUDE_DIRECTORIES ${PLACEGRAPH_${library}_INCLUDE_DIR})
  endif()
endfunction()

find_package(Threads QUIET)
find_package(fmt QUIET)
find_package(simdjson QUIET)
find_package(pugixml QUIET)
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  # Prefixed, since these calls fill the cache, which the user's project shares.
  pkg_check_modules(placegraph_utf8proc QUIET IMPORTED_TARGET libutf8proc)
  pkg_check_modules(placegraph_yaml QUIET IMPORTED_TARGET yaml-0.1)
  pkg_check_modules(placegraph_bags QUIET IMPORTED_TARGET sqlite3 libzstd liblz4 zlib)
  pkg_check_modules(placegraph_maps QUIET IMPORTED_TARGET minizip expat zlib)
  pkg_check_modules(placegraph_codecs QUIET IMPORTED_TARGET libheif libjpeg)
  pkg_check_modules(placegraph_hub QUIET IMPORTED_TARGET libcurl libcrypto)
  pkg_check_modules(placegraph_web QUIET IMPORTED_TARGET cpp-httplib libqrencode openssl)
  pkg_check_modules(placegraph_ffmpeg QUIET IMPORTED_TARGET
                    libavformat>=58.45 libavcodec libswscale libavutil)  # FFmpeg 4.3.
endif()
placegraph_import(libcsv::libcsv csv csv.h)
placegraph_import(bz2::bz2 bz2 bzlib.h)
placegraph_import(rocksdb::rocksdb rocksdb rocksdb/db.h)
placegraph_import(libsvm::libsvm svm libsvm/svm.h)
# Debian keeps OpenCV's own CMake files in libopencv-dev, which brings in every module.
foreach(placegraph_module IN ITEMS core imgproc imgcodecs videoio)
  placegraph_import(opencv::${placegraph_module} opencv_${placegraph_module}
                    opencv2/${placegraph_module}.hpp)
endforeach()

set(placegraph_placegraph_LACKS "")
if(NOT PKG_CONFIG_FOUND)
  set(placegraph_placegraph_LACKS pkg-config)
endif()
placegraph_needs(placegraph fmt::fmt libfmt-dev)
placegraph_needs(placegraph PkgConfig::placegraph_utf8proc libutf8proc-dev)
placegraph_needs(placegraph PkgConfig::placegraph_yaml libyaml-dev)

set(placegraph_read_LACKS "")
placegraph_needs(read simdjson::simdjson libsimdjson-dev)
placegraph_needs(read pugixml::pugixml libpugixml-dev)
placegraph_needs(read libcsv::libcsv libcsv-dev)
placegraph_needs(read PkgConfig::placegraph_bags "libsqlite3-dev;libzstd-dev;liblz4-dev;zlib1g-dev")
placegraph_needs(read bz2::bz2 libbz2-dev)

set(placegraph_explore_LACKS "")
placegraph_needs(explore pugixml::pugixml libpugixml-dev)
placegraph_needs(explore libcsv::libcsv libcsv-dev)

set(placegraph_evaluate_LACKS "${placegraph_read_LACKS}")

set(placegraph_map_LACKS "${placegraph_read_LACKS}")
placegraph_needs(map PkgConfig::placegraph_maps "libminizip-dev;libexpat1-dev")

set(placegraph_writer_LACKS "${placegraph_read_LACKS}")
placegraph_needs(writer rocksdb::rocksdb librocksdb-dev)

set(placegraph_session_LACKS "")
placegraph_needs(session opencv::core libopencv-core-dev)
placegraph_needs(session opencv::imgproc libopencv-imgproc-dev)

set(placegraph_signs_LACKS "")
placegraph_needs(signs opencv::imgcodecs libopencv-imgcodecs-dev)
placegraph_needs(signs PkgConfig::placegraph_codecs "libheif-dev;libjpeg-dev")

set(placegraph_detector_LACKS "${placegraph_signs_LACKS}")

set(placegraph_see_LACKS "${placegraph_signs_LACKS}")
placegraph_needs(see PkgConfig::placegraph_hub "libcurl4-openssl-dev;libssl-dev")

set(placegraph_video_LACKS "${placegraph_signs_LACKS}")
placegraph_needs(video opencv::videoio libopencv-videoio-dev)
placegraph_needs(video PkgConfig::placegraph_ffmpeg "libavformat-dev;libswscale-dev")

set(placegraph_bag_LACKS ${placegraph_signs_LACKS} ${placegraph_read_LACKS})

set(placegraph_baselines_LACKS "${placegraph_signs_LACKS}")
placegraph_needs(baselines libsvm::libsvm libsvm-dev)

set(placegraph_sign_training_LACKS ${placegraph_baselines_LACKS} ${placegraph_read_LACKS})
