# Each NAME.c is the test fuzz/NAME; in tools/fuzz's build it is a libFuzzer program instead.
add_library(fuzz_harness OBJECT harness/models.c harness/mutate.c harness/records.c
                                harness/scenes.c harness/scratch.c)
target_link_libraries(fuzz_harness PUBLIC test_support)
target_link_options(fuzz_harness PUBLIC LINKER:--wrap=stat)
if(FLURRY_SANITIZE STREQUAL fuzzer)
    target_sources(fuzz_harness PRIVATE harness/libfuzzer.c)
    target_link_options(fuzz_harness PUBLIC -fsanitize=fuzzer)
else()
    target_sources(fuzz_harness PRIVATE harness/seeded.c)
    # Never built, but so the linter has its flags.
    add_library(fuzz_entry OBJECT EXCLUDE_FROM_ALL harness/libfuzzer.c)
    target_link_libraries(fuzz_entry PRIVATE test_support)
endif()

# It builds a world for each.
set(mutants_checkpoint 40)

# It starts the importer for each.
set(mutants_ifc 20)

file(GLOB targets CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS targets)
    cmake_path(GET source STEM name)
    set(seeds ${CMAKE_CURRENT_BINARY_DIR}/${name}_seeds.c)
    file(CONFIGURE OUTPUT ${seeds} CONTENT
         "const char fuzz_seeds[] = \"${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name}/*\";\n")
    add_executable(fuzz_${name} ${source} ${seeds})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_harness)
    add_test(NAME fuzz/${name} COMMAND fuzz_${name} ${mutants_${name}})
endforeach()
add_dependencies(fuzz_checkpoint reuse_layer)
set_tests_properties(fuzz/checkpoint PROPERTIES ENVIRONMENT ${reusing})
