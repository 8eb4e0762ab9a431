file(GLOB sources CONFIGURE_DEPENDS src/rules/*.c src/count/*.c)
add_library(perft_objects OBJECT ${sources} src/kernels/registry.c)
target_include_directories(perft_objects PRIVATE include src)
set_target_properties(perft_objects PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)

add_library(perft STATIC $<TARGET_OBJECTS:perft_objects>)
add_library(perft::perft ALIAS perft)
target_include_directories(perft PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(perft PUBLIC Threads::Threads)

option(PERFTD_ORACLE "Build compare_with_oracle, which needs no other library" OFF)
if(PERFTD_TESTS OR PERFTD_ORACLE)
  add_subdirectory(tests)
endif()
