# These see only what a user's program does: the public headers and the shared library.
add_executable(example_drift ${PROJECT_SOURCE_DIR}/examples/drift.c)
target_link_libraries(example_drift PRIVATE flurry::flurry)

add_test(NAME api/installation
         COMMAND ${FLURRY_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_installation.py)
set_tests_properties(api/installation PROPERTIES ENVIRONMENT "BUILD=${PROJECT_BINARY_DIR}")
