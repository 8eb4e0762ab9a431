add_layer(engine perftd_base)
