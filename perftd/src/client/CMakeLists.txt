pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl>=7.40)
add_layer(client perftd_base)
target_link_libraries(perftd_client PRIVATE PkgConfig::curl)
