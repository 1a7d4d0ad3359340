/* Physical constants. */
#ifndef BASE_CONSTANTS_H
#define BASE_CONSTANTS_H

#define AIR_DENSITY 1.29 /* kg/m3, near 0 C at sea level */
#define GRAVITY 9.80665  /* m/s2 */

#endif
