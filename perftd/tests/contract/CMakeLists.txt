if(PERFTD_INSTALL)
  add_python_test(contract test_contract.py)
endif()
add_python_test(released_stores test_released_stores.py)
