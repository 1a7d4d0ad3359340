# Several ranks for the command. All that calls MPI is one module, which is loaded under a launcher.
if(FLURRY_MPI STREQUAL "AUTO")
    find_package(MPI 3.0 QUIET COMPONENTS C)
elseif(FLURRY_MPI)
    find_package(MPI 3.0 REQUIRED COMPONENTS C)
endif()

if(FLURRY_MPI AND MPI_C_FOUND)
    flurry_module(flurry_mpi src/parallel/mpi/mpi.c MPI::MPI_C)
    add_dependencies(flurry_cli flurry_mpi)
    target_compile_definitions(flurry_cli PRIVATE FLURRY_MPI)
endif()
