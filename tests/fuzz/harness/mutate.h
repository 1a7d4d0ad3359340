/* Changes to a text that mostly keep its syntax, and so get past the first stage of a parser. */
#ifndef HARNESS_MUTATE_H
#define HARNESS_MUTATE_H

#include "base/text.h"

#include <stdint.h>

/* The files of a target's folder of seeds, read on the first call. */
const Text *seeds_read(size_t *count);

/* Makes one change, with material from the seeds. The same `random` gives the same change. */
void mutate(Text *text, uint64_t *random);

#endif
