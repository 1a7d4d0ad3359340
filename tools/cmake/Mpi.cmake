# Several ranks for the command. All that calls MPI is one module, which is loaded under a launcher.
if(FLURRY_MPI STREQUAL "AUTO")
    find_package(MPI 3.0 QUIET COMPONENTS C)
elseif(FLURRY_MPI)
    find_package(MPI 3.0 REQUIRED COMPONENTS C)
endif()

if(FLURRY_MPI AND MPI_C_FOUND)
    add_library(flurry_mpi MODULE src/parallel/mpi/mpi.c)
    set_target_properties(flurry_mpi PROPERTIES PREFIX "" INSTALL_RPATH_USE_LINK_PATH ON)
    target_include_directories(flurry_mpi PRIVATE src)
    target_link_libraries(flurry_mpi PRIVATE MPI::MPI_C)
    add_dependencies(flurry_cli flurry_mpi)

    file(RELATIVE_PATH way_to_module ${CMAKE_INSTALL_FULL_BINDIR}
         ${CMAKE_INSTALL_FULL_LIBDIR}/flurry)
    target_compile_definitions(flurry_cli PRIVATE
                               FLURRY_MPI_MODULE="${way_to_module}/$<TARGET_FILE_NAME:flurry_mpi>")
    if(FLURRY_INSTALL)
        install(TARGETS flurry_mpi DESTINATION ${CMAKE_INSTALL_LIBDIR}/flurry)
    endif()
endif()
