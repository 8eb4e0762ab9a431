cmake_minimum_required(VERSION 3.21)
project(compare C CXX)

# An installed libperft, or else its sources. In your own project, give GIT_REPOSITORY and GIT_TAG.
find_package(perft 1.0 QUIET)
if(NOT perft_FOUND)
  include(FetchContent)
  FetchContent_Declare(perft SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/../..)
  FetchContent_MakeAvailable(perft)
endif()

add_executable(compare compare.c toy_engine.c)
target_link_libraries(compare PRIVATE perft::perft)

# The same sources are also C++.
configure_file(compare.c compare.cpp COPYONLY)
configure_file(toy_engine.c toy_engine.cpp COPYONLY)
add_executable(compare_cpp ${PROJECT_BINARY_DIR}/compare.cpp ${PROJECT_BINARY_DIR}/toy_engine.cpp)
target_include_directories(compare_cpp PRIVATE .)
target_link_libraries(compare_cpp PRIVATE perft::perft)
