# `cpack` makes a .deb. dpkg-shlibdeps finds what is linked; what is loaded later is listed here,
# and so is IFC++, whose libraries have no version.
set(needs "pocl-opencl-icd | opencl-icd" fonts-dejavu-core libifcplusplus)
if(FLURRY_COMMAND AND FLURRY_VIEWER)
    list(APPEND needs libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri)
endif()
list(JOIN needs ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

set(triggers ${PROJECT_BINARY_DIR}/generated/triggers)
file(WRITE ${triggers} "activate-noawait ldconfig\n")

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Flurry maintainers" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION "Flurry says where snow drifts round buildings and over terrain, and
what roofs carry. This holds the command, its scenes, and the C library.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-core, fonts-wqy-microhei | fonts-noto-cjk")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${triggers})
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
