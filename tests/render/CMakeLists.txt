pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

foreach(name camera crease renderer picture)
    add_executable(test_render_${name} test_${name}.c shapes.c)
    target_link_libraries(test_render_${name} PRIVATE flurry_render PkgConfig::CMOCKA PNG::PNG)
    add_test(NAME render.${name} COMMAND test_render_${name})
endforeach()

# The EGL loader reads its list of drivers once, so a machine with none needs a process of its own.
add_test(NAME render.picture_without_driver COMMAND test_render_picture --without-driver)
set_tests_properties(render.picture_without_driver
                     PROPERTIES ENVIRONMENT __EGL_VENDOR_LIBRARY_FILENAMES=no-such-driver.json)
