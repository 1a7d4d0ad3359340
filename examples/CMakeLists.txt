# A project of its own. It takes an installed Flurry or, given -DFLURRY_GIT=URL, fetches one.
cmake_minimum_required(VERSION 3.21)
project(drift LANGUAGES C)

if(FLURRY_GIT)
    include(FetchContent)
    FetchContent_Declare(flurry GIT_REPOSITORY ${FLURRY_GIT} GIT_TAG origin/HEAD)
    FetchContent_MakeAvailable(flurry)
else()
    find_package(flurry 0.1 REQUIRED)
endif()

add_executable(drift drift.c)
target_link_libraries(drift PRIVATE flurry::flurry)
