add_layer(timing perftd_engine perftd_suite perftd_store)
