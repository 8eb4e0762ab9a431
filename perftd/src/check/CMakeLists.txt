add_layer(check perftd_engine perftd_suite perftd_store)
