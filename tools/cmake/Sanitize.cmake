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

add_library(flurry_sanitizer_options OBJECT ${PROJECT_SOURCE_DIR}/tests/support/sanitizers.c)
set_target_properties(flurry_sanitizer_options PROPERTIES POSITION_INDEPENDENT_CODE ON)
link_libraries($<BUILD_INTERFACE:flurry_sanitizer_options>)
