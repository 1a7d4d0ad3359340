add_test(NAME validation/tool COMMAND ${FLURRY_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_tool.py)
add_test(NAME validation/coarse COMMAND ${FLURRY_PYTHON} -B -m validation --coarse
                                        --out ${CMAKE_CURRENT_BINARY_DIR}/coarse)
set_tests_properties(validation/tool validation/coarse PROPERTIES ENVIRONMENT
                     "FLURRY=$<TARGET_FILE:flurry_cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tools/lib")
