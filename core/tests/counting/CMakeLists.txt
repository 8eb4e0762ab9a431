add_criterion_tests(counting perft_agreement)
target_include_directories(test_counting PRIVATE ../../src)
