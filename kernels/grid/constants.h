/* Constants of the air near the ground. Shared by host and device. */
#ifndef GRID_CONSTANTS_H
#define GRID_CONSTANTS_H

/* Von Karman's constant, and the square root of C_mu: stress over k in a log layer. */
#define KARMAN 0.41f
#define ROOT_C_MU 0.3f

#endif
