enable_testing()
find_package(PkgConfig REQUIRED)
pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)

# Without these, Criterion reports a leak or undefined behaviour and still exits 0.
set(PERFTD_TEST_ENVIRONMENT ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1)

# add_criterion_tests(NAME LIBRARY...) makes test_NAME from the C files of the current folder.
function(add_criterion_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  add_executable(test_${name} ${sources})
  # Criterion's macros convert freely.
  target_compile_options(test_${name} PRIVATE -Wno-conversion -Wno-sign-conversion -Wno-missing-prototypes)
  target_link_libraries(test_${name} PRIVATE PkgConfig::criterion ${ARGN})
  add_test(NAME ${name} COMMAND test_${name} --jobs 2)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${PERFTD_TEST_ENVIRONMENT}" TIMEOUT 300)
endfunction()
