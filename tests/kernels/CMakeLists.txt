add_library(tour STATIC tour.c)
target_link_libraries(tour PUBLIC test_support)
target_compile_definitions(tour PUBLIC SCENES="${CMAKE_CURRENT_SOURCE_DIR}/scenes")
foreach(name every_kernel faults threads)
    add_executable(test_kernels_${name} test_${name}.c)
    target_link_libraries(test_kernels_${name} PRIVATE tour)
endforeach()
target_link_options(test_kernels_every_kernel PRIVATE LINKER:--wrap=program_create)
target_link_libraries(test_kernels_every_kernel PRIVATE OpenCL::OpenCL)
target_link_libraries(test_kernels_faults PRIVATE failing_layer)

add_test(NAME kernels/threads COMMAND test_kernels_threads)
add_test(NAME kernels/sources COMMAND ${FLURRY_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_sources.py)

add_test(NAME kernels/faults COMMAND test_kernels_faults ${CMAKE_CURRENT_SOURCE_DIR}/scenes/storm.json)
set_tests_properties(kernels/faults PROPERTIES ENVIRONMENT ${reusing}:$<TARGET_FILE:failing_layer>)

# Oclgrind loads itself into a program ahead of everything else, as a sanitizer must too. It reports
# a fault and goes on, so its words decide the test.
find_program(FLURRY_OCLGRIND oclgrind)
if(FLURRY_OCLGRIND AND NOT FLURRY_SANITIZE)
    set(grinding ${FLURRY_OCLGRIND} --data-races --check-api --max-errors 10 --max-wgsize 32
                 --num-threads 1 $<TARGET_FILE:test_kernels_every_kernel>)
    set(faults FAIL_REGULAR_EXPRESSION "Kernel:|Oclgrind|OCLGRIND")
    add_test(NAME kernels/oclgrind COMMAND ${grinding})
    set_tests_properties(kernels/oclgrind PROPERTIES COST 200 ${faults})
    if(TARGET flurry_mpi)
        add_dependencies(test_kernels_every_kernel flurry_mpi)
        add_test(NAME kernels/oclgrind_ranks COMMAND mpirun --allow-run-as-root --oversubscribe -np 2
                                                     ${grinding} --ranks)
        set_tests_properties(kernels/oclgrind_ranks PROPERTIES ${faults})
    endif()
endif()
