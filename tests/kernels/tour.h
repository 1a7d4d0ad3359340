/* A short life of a world, through the public interface, with all that a front end asks of it. */
#ifndef KERNELS_TOUR_H
#define KERNELS_TOUR_H

#include "flurry/flurry.h"

/* Steps to the end with a frame after each step, so that the mesher works beside them; then shows
 * every feature, and reads every field. A recorder follows the steps in the folder, and leaves it
 * empty; NULL for none. */
flurry_status tour(flurry_sim *sim, const char *folder, flurry_error *error);

#endif
