# flurry_embed(TARGET SYMBOL FOLDER DIALECT FILE...)
#
# Compiles the FILEs, named relative to FOLDER, into TARGET as `const EmbeddedFile SYMBOL[]`.
# A line `#include "name"` is replaced by that file, once. DIALECT is C, GLSL or TEXT: a GLSL #line
# mark cannot carry a file name, and text gets none.
function(flurry_embed target symbol folder dialect)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/generated/${symbol}.c)
    file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${folder}/*)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WriteEmbedded.cmake)
    string(REPLACE ";" "," names "${ARGN}")
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DSYMBOL=${symbol} -DFOLDER=${folder}
                -DDIALECT=${dialect} -DNAMES=${names} -P ${script}
        DEPENDS ${inputs} ${script}
        COMMENT "Embedding ${symbol}"
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
endfunction()
