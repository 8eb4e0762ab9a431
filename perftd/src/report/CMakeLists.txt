add_layer(report perftd_check perftd_timing)
