# placegraph_compile_quickly(TARGET)
# Compiles each folder's sources as one file, so that headers are parsed and templates are made once.
# So two files in a folder cannot use one name, even in unnamed namespaces.
function(placegraph_compile_quickly target)
  if(TARGET placegraph_headers)
    target_precompile_headers(${target} REUSE_FROM placegraph_headers)
    # The headers serve only code that is compiled as they were, which a program's is not by default.
    target_compile_options(${target} PRIVATE -fPIC)
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PLACEGRAPH_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# placegraph_library(NAME [AS part] [FOLDERS folder...] [SOURCES file...] [PUBLIC target...]
#                    [PRIVATE target...])
# Makes the static library placegraph_NAME of the sources, and of all that lie directly in the
# folders. Headers in an include/ are public; all others are included by their path from the
# project's root. Users link it as placegraph::part, or by default as placegraph::NAME.
function(placegraph_library name)
  cmake_parse_arguments(ARG "" "AS" "FOLDERS;SOURCES;PUBLIC;PRIVATE" ${ARGN})
  set(target placegraph_${name})
  list(TRANSFORM ARG_FOLDERS APPEND /*.cpp)
  file(GLOB found CONFIGURE_DEPENDS ${ARG_FOLDERS} ${ARG_SOURCES})
  add_library(${target} STATIC ${found})
  placegraph_compile_quickly(${target})
  if(NOT ARG_AS)
    set(ARG_AS ${name})
  endif()
  add_library(placegraph::${ARG_AS} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${ARG_AS})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_include_directories(${target}
                               PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  endif()
  target_link_libraries(${target} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE} fmt::fmt)

  if(NOT PLACEGRAPH_PROGRAMS OR SKBUILD)
    # Built only if something links it.
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  else()
    install(TARGETS ${target} EXPORT placegraph-targets
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
      install(DIRECTORY include/ TYPE INCLUDE)
    endif()
  endif()
endfunction()

# placegraph_embed(TARGET FUNCTION FILE [FUNCTION FILE]...)
# Compiles each FILE, a path from the project's root, into TARGET, so that no data folder has to be
# found at run time. Declare it as `std::string_view placegraph::embedded::FUNCTION();`. If FILE has
# a *, the function takes the name of one of the files, and for an empty name lists them.
function(placegraph_embed target)
  while(ARGN)
    list(POP_FRONT ARGN function pattern)
    file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${pattern})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    set(choices "")
    set(names "")
    foreach(file IN LISTS files)
      file(SHA1 ${file} hash)
      cmake_path(GET file FILENAME name)
      string(MAKE_C_IDENTIFIER ${function}_${name} id)
      string(APPEND CODE "EMBED(${id}, \"${file}\", \"${hash}\")\n")
      set(bytes "{${id}_begin, ${id}_end}")
      string(APPEND names "${name} ")
      string(APPEND choices "if (name == \"${name}\") return ${bytes}; ")
    endforeach()
    if(pattern MATCHES "[*]")
      string(APPEND choices "if (name.empty()) return \"${names}\"; ")
      string(APPEND CODE "std::string_view ${function}(std::string_view name) { ${choices}return {}; }\n")
    else()
      string(APPEND CODE "std::string_view ${function}() { return ${bytes}; }\n")
    endif()
  endwhile()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${target}.cpp)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in ${source} @ONLY)
  target_sources(${target} PRIVATE ${source})
  # Link-time optimisation would part the assembler's labels from the code that uses them.
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -fno-lto)
endfunction()
