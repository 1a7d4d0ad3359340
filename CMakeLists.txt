cmake_minimum_required(VERSION 3.20)
project(flurry VERSION 0.1.0 DESCRIPTION "A wind-and-snow simulator" LANGUAGES C)

option(FLURRY_VIEWER "Build the window and the renderer" ON)
option(FLURRY_GDAL "Read terrains, and give rasters their coordinate systems" ON)
option(FLURRY_TESTS "Build the tests" OFF)
option(FLURRY_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${FLURRY_WERROR}>:-Werror>
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
add_compile_definitions(_XOPEN_SOURCE=700)

include(tools/cmake/Embed.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(PNG REQUIRED)

# flurry_sources(VARIABLE FOLDER...): the C files of those folders of src/.
function(flurry_sources variable)
    list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1/*.c")
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

flurry_sources(base_sources base)
add_library(flurry_base STATIC ${base_sources})
target_include_directories(flurry_base PUBLIC include src)
target_link_libraries(flurry_base PUBLIC Threads::Threads m PRIVATE PNG::PNG ${CMAKE_DL_LIBS})

add_executable(cube_cases tools/generators/cube_cases.c)
target_include_directories(cube_cases PRIVATE src)
set(cube_table ${PROJECT_BINARY_DIR}/generated/cube_table.c)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
add_custom_command(OUTPUT ${cube_table} COMMAND cube_cases ${cube_table} DEPENDS cube_cases)

find_package(OpenCL REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(TIFF REQUIRED IMPORTED_TARGET libtiff-4>=4.5)
include(tools/cmake/Gdal.cmake)

flurry_sources(library_sources scene geometry io charts device grid wind snow sim results api)
add_library(flurry STATIC ${library_sources} ${cube_table})
target_include_directories(flurry PRIVATE kernels)
target_compile_definitions(flurry PRIVATE FLURRY_VERSION="${PROJECT_VERSION}")
target_link_libraries(flurry PUBLIC flurry_base
                      PRIVATE OpenCL::OpenCL PkgConfig::JANSSON PkgConfig::ASSIMP PkgConfig::TIFF PNG::PNG)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/kernels kernels/*.cl)
flurry_embed(flurry kernel_files ${PROJECT_SOURCE_DIR}/kernels C ${kernels})
flurry_embed(flurry page_files ${PROJECT_SOURCE_DIR}/src/charts/style TEXT page.css)

flurry_sources(cli_sources cli)
add_executable(flurry_cli ${cli_sources})
set_target_properties(flurry_cli PROPERTIES OUTPUT_NAME flurry)
target_link_libraries(flurry_cli PRIVATE flurry)
flurry_embed(flurry_cli built_in_scenes ${PROJECT_SOURCE_DIR}/scenes TEXT tunnel.json)

if(FLURRY_VIEWER)
    include(tools/cmake/Viewer.cmake)
    target_link_libraries(flurry_cli PRIVATE flurry_viewer flurry_render)
    target_compile_definitions(flurry_cli PRIVATE FLURRY_VIEWER)
endif()

if(FLURRY_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
