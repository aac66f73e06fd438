add_custom_target(programs)
add_subdirectory(cli)
