add_layer(suite perftd_base)
