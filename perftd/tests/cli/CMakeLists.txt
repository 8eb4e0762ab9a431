add_criterion_tests(cli test_support)
