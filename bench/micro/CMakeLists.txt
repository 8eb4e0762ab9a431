enable_language(CXX)
find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(perft_benchmarks ${sources} shim.cc)
# The table has no public interface of its own.
target_include_directories(perft_benchmarks PRIVATE ${PROJECT_SOURCE_DIR}/core/src)
target_link_libraries(perft_benchmarks PRIVATE perft benchmark::benchmark)
