# find_package(perft) gives perft::perft, the static library, and perft::shared.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/perft-targets.cmake)
