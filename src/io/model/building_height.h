/* A building's height, from the attributes of its footprint. */
#ifndef IO_MODEL_BUILDING_HEIGHT_H
#define IO_MODEL_BUILDING_HEIGHT_H

#include <stdbool.h>

/* In metres, for want of a height. */
enum { STOREY_HEIGHT = 3 };

/* Whether maps use that name for a height above the ground, or for a count of storeys. */
bool attribute_is_height(const char *name);
bool attribute_is_storeys(const char *name);

/* In metres, of the unit that a name such as height_ft ends with; or 0. */
double attribute_unit(const char *name);

/* In metres, from such as 7.5, "7,5 m", "24 ft" or 24'6". `unit` is that of a bare number. 0 for
 * anything else, and for what no building measures. */
double building_height_parse(const char *text, double unit);

#endif
