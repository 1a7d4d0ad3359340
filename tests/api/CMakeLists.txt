# These link only what a user's program does: the shared library.
add_executable(example_drift ${PROJECT_SOURCE_DIR}/examples/drift.c)
target_link_libraries(example_drift PRIVATE flurry::flurry)

# A locale with a decimal comma, which few systems have made already.
set(locale ${CMAKE_CURRENT_BINARY_DIR}/comma)
add_custom_command(OUTPUT ${locale}/LC_NUMERIC COMMAND localedef -i de_DE -f ISO-8859-1 ${locale})

add_executable(test_api_library test_library.c ${locale}/LC_NUMERIC)
target_include_directories(test_api_library PRIVATE ${PROJECT_SOURCE_DIR}/src ..)
target_link_libraries(test_api_library PRIVATE flurry::flurry PkgConfig::CMOCKA Threads::Threads m)
add_test(NAME api/library COMMAND test_api_library)
set_tests_properties(api/library PROPERTIES ENVIRONMENT "LOCPATH=${CMAKE_CURRENT_BINARY_DIR};${reusing}")

# A sanitized library is not one that a user's program could link.
if(NOT FLURRY_SANITIZE)
    add_test(NAME api/installation
             COMMAND ${FLURRY_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_installation.py)
    set_tests_properties(api/installation PROPERTIES ENVIRONMENT "BUILD=${PROJECT_BINARY_DIR}")
    add_test(NAME api/nulls COMMAND ${FLURRY_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_nulls.py)
    set_tests_properties(api/nulls PROPERTIES ENVIRONMENT "LIBRARY=$<TARGET_FILE:flurry_shared>")
endif()
