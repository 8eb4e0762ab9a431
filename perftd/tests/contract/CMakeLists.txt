add_python_test(contract test_contract.py)
