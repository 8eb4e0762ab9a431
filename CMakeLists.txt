cmake_minimum_required(VERSION 3.21)
project(perftd VERSION 1.0.0 DESCRIPTION "Fast, exact perft, and tools to verify and time chess move generators"
        LANGUAGES C)

option(PERFTD_PROGRAM "Build the program; without it, only libperft" ${PROJECT_IS_TOP_LEVEL})
option(PERFTD_TESTS "Build the tests (needs Criterion)" OFF)
option(PERFTD_BENCHMARKS "Build the benchmarks (needs Google Benchmark)" OFF)
option(PERFTD_STRICT "Treat warnings as errors" OFF)
set(PERFTD_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Compiler.cmake)
include(cmake/Embed.cmake)
if(PERFTD_TESTS)
  include(cmake/Testing.cmake)
endif()

add_subdirectory(core)
if(PERFTD_PROGRAM)
  add_subdirectory(perftd)
endif()
if(PERFTD_BENCHMARKS)
  add_subdirectory(bench)
endif()
