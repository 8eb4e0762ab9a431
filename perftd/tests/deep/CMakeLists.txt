add_criterion_tests(deep test_support perftd_deep)
if(TARGET perftd-mpi)
  add_dependencies(test_deep perftd-mpi)
endif()
