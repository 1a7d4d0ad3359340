cmake_minimum_required(VERSION 3.20)
project(flurry VERSION 0.1.0 DESCRIPTION "A wind-and-snow simulator" LANGUAGES C)

option(FLURRY_VIEWER "Build the window and the renderer" ON)
option(FLURRY_TESTS "Build the tests" OFF)
option(FLURRY_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    $<$<BOOL:${FLURRY_WERROR}>:-Werror>)
add_compile_definitions(_XOPEN_SOURCE=700)

include(tools/cmake/Embed.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# flurry_sources(VARIABLE FOLDER...): the C files of those folders of src/.
function(flurry_sources variable)
    list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1/*.c")
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

flurry_sources(base_sources base)
add_library(flurry_base STATIC ${base_sources})
target_include_directories(flurry_base PUBLIC include src)
target_link_libraries(flurry_base PUBLIC Threads::Threads m)

if(FLURRY_VIEWER)
    include(tools/cmake/Viewer.cmake)
endif()
