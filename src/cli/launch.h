/* The command under mpirun, or a scheduler's launcher. */
#ifndef CLI_LAUNCH_H
#define CLI_LAUNCH_H

#include "base/error.h"

/* Joins the other ranks, if a launcher has started any. */
flurry_status launch_join(flurry_error *error);

#endif
