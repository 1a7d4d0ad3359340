/* The module that is linked to GDAL. It hands the library the functions that it calls. */
#include "io/gdal/library.h"

#define FUNCTION(name) name,
const Gdal flurry_gdal = {GDAL_FUNCTIONS(FUNCTION)};
