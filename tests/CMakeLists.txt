pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
# The system's Python has the packages that tools/test installs; one earlier on PATH may not.
find_program(FLURRY_PYTHON python3 HINTS /usr/bin REQUIRED)

add_library(test_support STATIC support/meshes.c support/world.c)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/kernels)
target_link_libraries(test_support PUBLIC flurry_core PkgConfig::CMOCKA PkgConfig::FLURRY_JANSSON)
target_compile_definitions(test_support PUBLIC FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

add_library(test_layer OBJECT device/layers/layer.c)
set_target_properties(test_layer PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(test_layer PUBLIC .)
foreach(name failing processor small)
    add_library(${name}_layer SHARED device/layers/${name}.c)
    target_link_libraries(${name}_layer PRIVATE test_layer Threads::Threads)
endforeach()

# mpirun loads this one too, as it surveys the devices, and could not load a sanitizer.
add_library(reuse_layer SHARED device/layers/reuse.c device/layers/binaries.c device/layers/layer.c)
target_link_libraries(reuse_layer PRIVATE Threads::Threads)
target_compile_options(reuse_layer PRIVATE -fno-sanitize=all)
target_link_options(reuse_layer PRIVATE -fno-sanitize=all)

# A test that links the library's insides looks for the modules beside itself.
foreach(folder . api fuzz kernels render viewer)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${folder})
    foreach(module flurry_gdal.so flurry_mpi.so flurry_assimp flurry_ifc)
        file(CREATE_LINK ${PROJECT_BINARY_DIR}/${module} ${CMAKE_CURRENT_BINARY_DIR}/${folder}/${module}
             SYMBOLIC)
    endforeach()
endforeach()

set(reusing OPENCL_LAYERS=$<TARGET_FILE:reuse_layer>)

# Each tests/LAYER/test_NAME.c is a program, and the test LAYER/NAME.
foreach(layer base device grid geometry io scene weather site entities models/wind models/snow
              models/movers models/grains models/slime sim events monitors checkpoint results report
              sweep)
    get_filename_component(folder ${layer} NAME)
    file(GLOB sources CONFIGURE_DEPENDS ${layer}/test_*.c)
    foreach(source IN LISTS sources)
        string(REGEX REPLACE ".*/test_(.*)\\.c" "\\1" name ${source})
        add_executable(test_${folder}_${name} ${source})
        target_link_libraries(test_${folder}_${name} PRIVATE test_support)
        add_test(NAME ${layer}/${name} COMMAND test_${folder}_${name})
        set_tests_properties(${layer}/${name} PROPERTIES ENVIRONMENT ${reusing})
    endforeach()
endforeach()

pkg_check_modules(NETCDF REQUIRED IMPORTED_TARGET netcdf)
target_link_libraries(test_weather_binary PRIVATE PkgConfig::NETCDF PkgConfig::FLURRY_MINIZIP)

set(isolation ${PROJECT_SOURCE_DIR}/src/base/system/isolation.c)
target_sources(test_base_isolation PRIVATE ${isolation})
set_source_files_properties(${isolation} PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)

foreach(name figures without_fonts)
    target_link_libraries(test_report_${name} PRIVATE PkgConfig::FLURRY_CAIRO)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS */time_*.c)
foreach(source IN LISTS sources)
    get_filename_component(benchmark ${source} NAME_WE)
    add_executable(${benchmark} ${source})
    target_link_libraries(${benchmark} PRIVATE test_support)
endforeach()

add_library(broken_driver MODULE device/broken_driver.c)
target_compile_options(broken_driver PRIVATE -Wno-deprecated-declarations)

add_test(NAME layers COMMAND ${FLURRY_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_layers.py)
add_test(NAME docs COMMAND ${FLURRY_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_docs.py)

# A driver need not know the types of a kernel that the `reuse` layer loads as a binary.
set_property(TEST device/device PROPERTY ENVIRONMENT)

# Each tests/cli/test_NAME.py is the test cli/NAME.
set(environment FLURRY=$<TARGET_FILE:flurry_cli> BROKEN_DRIVER=$<TARGET_FILE:broken_driver>
                PROCESSOR_LAYER=$<TARGET_FILE:reuse_layer>:$<TARGET_FILE:processor_layer>
                SMALL_LAYER=$<TARGET_FILE:reuse_layer>:$<TARGET_FILE:small_layer> ${reusing})
file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script IN LISTS scripts)
    string(REGEX REPLACE ".*/test_(.*)\\.py" "\\1" name ${script})
    add_test(NAME cli/${name} COMMAND ${FLURRY_PYTHON} -B ${script})
    set_tests_properties(cli/${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()

# The long ones start first, so that no core waits for the last.
set_tests_properties(cli/sweep cli/ranks cli/cli cli/ownership cli/resume PROPERTIES COST 50)

if(TARGET flurry_python)
    add_test(NAME python COMMAND ${FLURRY_PYTHON} -B -m pytest WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(python PROPERTIES COST 50
                         ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;${reusing}")
endif()

add_subdirectory(api)
add_subdirectory(fuzz)
add_subdirectory(kernels)
add_subdirectory(validation)

add_custom_target(unsanitized_tests)
add_dependencies(unsanitized_tests reuse_layer processor_layer small_layer flurry_cli flurry_shared
                 test_device_tuning test_kernels_every_kernel)
if(TARGET flurry_manual)
    add_dependencies(unsanitized_tests flurry_manual)
endif()

if(FLURRY_VIEWER)
    add_subdirectory(render)
    add_subdirectory(viewer)
endif()
