# cmake -B build -DPLACEGRAPH_URL=... && cmake --build build && build/see kitchen.jpg
cmake_minimum_required(VERSION 3.22)
project(see LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(placegraph GIT_REPOSITORY ${PLACEGRAPH_URL} GIT_TAG origin/HEAD)
FetchContent_MakeAvailable(placegraph)

add_executable(see see.cpp)
target_link_libraries(see PRIVATE placegraph::see)
