# The programs that read models for the library, so that no file can crash it. They lie with the
# modules. They are never sanitized: a file that a third party's reader trips on only ends them.
set(FLURRY_IMPORTERS_FROM "" CACHE PATH "Another build of this source, whose importers are used")
set(importers flurry_assimp flurry_ifc)

if(FLURRY_IMPORTERS_FROM)
    foreach(name IN LISTS importers)
        file(CREATE_LINK ${FLURRY_IMPORTERS_FROM}/${name} ${PROJECT_BINARY_DIR}/${name} SYMBOLIC)
    endforeach()
    return()
endif()

enable_language(CXX)
pkg_check_modules(FLURRY_ASSIMP REQUIRED IMPORTED_TARGET assimp)
find_path(FLURRY_IFCPP_HEADERS ifcpp/reader/ReaderSTEP.h REQUIRED)
find_library(FLURRY_IFCPP IfcPlusPlus REQUIRED)
find_library(FLURRY_CARVE carve REQUIRED)

add_library(flurry_importer_objects OBJECT src/importers/sender.c src/base/system/isolation.c
            src/base/array.c src/base/error.c src/base/maths.c src/base/path.c src/base/text.c)
target_include_directories(flurry_importer_objects PUBLIC include src)
target_link_libraries(flurry_importer_objects PUBLIC m)
set_source_files_properties(src/base/system/isolation.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)

add_executable(flurry_assimp src/importers/assimp.c)
target_link_libraries(flurry_assimp PRIVATE flurry_importer_objects PkgConfig::FLURRY_ASSIMP)

# The time goes to IFC++ and Carve, so more than -O1 would only slow the build.
add_executable(flurry_ifc src/importers/ifc/main.cpp)
set_target_properties(flurry_ifc PROPERTIES CXX_STANDARD 14 CXX_EXTENSIONS OFF)
target_compile_options(flurry_ifc PRIVATE -O1)
target_include_directories(flurry_ifc SYSTEM PRIVATE ${FLURRY_IFCPP_HEADERS})
target_link_libraries(flurry_ifc PRIVATE flurry_importer_objects ${FLURRY_IFCPP} ${FLURRY_CARVE})

if(FLURRY_SANITIZE)
    foreach(name flurry_importer_objects ${importers})
        target_compile_options(${name} PRIVATE -fno-sanitize=all)
        target_link_options(${name} PRIVATE -fno-sanitize=all)
        set_target_properties(${name} PROPERTIES FLURRY_UNSANITIZED ON)
    endforeach()
endif()

add_custom_target(flurry_importers DEPENDS ${importers})
add_dependencies(flurry_core flurry_importers)
add_dependencies(flurry_shared flurry_importers)
if(FLURRY_INSTALL)
    set_target_properties(${importers} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${importers} DESTINATION ${CMAKE_INSTALL_LIBDIR}/flurry)
endif()
