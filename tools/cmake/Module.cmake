# flurry_module(NAME SOURCE LIBRARY): a module that links a library, and is loaded when that is needed.
function(flurry_module name source library)
    add_library(${name} MODULE ${source})
    set_target_properties(${name} PROPERTIES PREFIX "" INSTALL_RPATH_USE_LINK_PATH ON)
    target_include_directories(${name} PRIVATE include src)
    target_link_libraries(${name} PRIVATE ${library})
    if(FLURRY_INSTALL)
        install(TARGETS ${name} DESTINATION ${CMAKE_INSTALL_LIBDIR}/flurry)
    endif()
endfunction()

file(RELATIVE_PATH way_to_modules ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/flurry)
set_source_files_properties(src/base/system/library.c PROPERTIES COMPILE_DEFINITIONS
                            "_GNU_SOURCE;FLURRY_MODULES_FROM_COMMAND=\"${way_to_modules}\"")
