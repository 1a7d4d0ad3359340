/* Lending the current OpenGL context to a simulation. */
#ifndef RENDER_INTEROP_H
#define RENDER_INTEROP_H

#include "flurry/sim.h"

/* Sets options->gl, and leaves options->interop to say whether it is used. The simulation must be
 * destroyed before the context. */
void interop_lend_context(flurry_sim_options *options);

#endif
