add_python_test(dashboard test_dashboard.py)
