#include "io/height_map.h"

#include <stdlib.h>

void height_map_free(HeightMap *map) {
    free(map->heights);
    free(map->coordinate_system);
    free(map->system_name);
    *map = (HeightMap){0};
}
