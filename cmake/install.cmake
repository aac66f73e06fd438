# `cmake --install` and `cpack`. Each library installs itself; see library.cmake.
include(CMakePackageConfigHelpers)

install(TARGETS placegraph)
if(TARGET placegraph-vision)
  install(TARGETS placegraph-vision)
  if(onnxruntime_library)
    install(FILES ${onnxruntime_library} DESTINATION ${CMAKE_INSTALL_LIBDIR}/placegraph)
    install(DIRECTORY ${onnxruntime_notices} DESTINATION ${CMAKE_INSTALL_DOCDIR}/onnxruntime)
    file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    # Otherwise CMake pads the search path with empty entries, and each means the working folder.
    set_target_properties(placegraph-vision PROPERTIES
                          INSTALL_RPATH $ORIGIN/${to_libraries}/placegraph
                          BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
    file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${to_libraries})
    file(CREATE_LINK ${PLACEGRAPH_ONNXRUNTIME}/lib
         ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${to_libraries}/placegraph SYMBOLIC)
  endif()
endif()

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/placegraph)
set(version_file ${PROJECT_BINARY_DIR}/placegraph-config-version.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY SameMajorVersion)
install(EXPORT placegraph-targets NAMESPACE placegraph:: DESTINATION ${config_folder})
install(FILES cmake/placegraph-config.cmake cmake/dependencies.cmake ${version_file}
        DESTINATION ${config_folder})

install(FILES README.md data/CREDITS.md TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN build EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The placegraph project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "The placegraph command, and C++ libraries with their headers and CMake files.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The programs run without these. A program that links placegraph::placegraph needs the first list,
# and the other libraries need the second.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, pkg-config, libfmt-dev, libutf8proc-dev, libyaml-dev")
set(suggested libsimdjson-dev libpugixml-dev libcsv-dev librocksdb-dev libsvm-dev
              libopencv-imgcodecs-dev libopencv-videoio-dev libavformat-dev
              libswscale-dev libcurl4-openssl-dev libssl-dev libheif-dev libjpeg-dev libsqlite3-dev
              libzstd-dev liblz4-dev libbz2-dev zlib1g-dev libminizip-dev libexpat1-dev espeak-ng)
list(JOIN suggested ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
include(CPack)
