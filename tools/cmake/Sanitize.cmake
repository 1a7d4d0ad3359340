# Builds for finding faults: `address` is AddressSanitizer with UBSan, `thread` is ThreadSanitizer,
# and `fuzzer` adds libFuzzer's tracing to the first and needs Clang.
set(sanitizers_address address,undefined,float-cast-overflow)
set(sanitizers_thread thread)
set(sanitizers_fuzzer ${sanitizers_address},fuzzer-no-link)
if(NOT DEFINED sanitizers_${FLURRY_SANITIZE})
    message(FATAL_ERROR "FLURRY_SANITIZE is address, thread or fuzzer, not ${FLURRY_SANITIZE}")
endif()

set(sanitize -fsanitize=${sanitizers_${FLURRY_SANITIZE}} -fno-sanitize-recover=all)
add_compile_options(${sanitize} -O1 -g1 -fno-omit-frame-pointer)
add_link_options(${sanitize})

# What every program of the build gets besides; it is not itself instrumented.
set(support ${PROJECT_SOURCE_DIR}/tests/support)
add_library(flurry_sanitizer_support OBJECT ${support}/sanitizers.c)
if(FLURRY_SANITIZE STREQUAL address)
    target_sources(flurry_sanitizer_support PRIVATE ${support}/driver_heap.c)
endif()
target_compile_options(flurry_sanitizer_support PRIVATE -fno-sanitize=all -O2 -fno-builtin
                                                        -Wno-missing-attributes)
set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>$<TARGET_PROPERTY:FLURRY_UNSANITIZED>,EXECUTABLE>)
link_libraries($<BUILD_INTERFACE:$<${is_program}:flurry_sanitizer_support>>)
