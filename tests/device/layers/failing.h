/* A layer that fails one call, and counts what is left unreleased. A test links it, to steer it. */
#ifndef LAYERS_FAILING_H
#define LAYERS_FAILING_H

typedef struct Failing {
    _Atomic long calls; /* that could have failed, so far */
    long doomed;        /* the number of the one to fail, from 1 */
    const char *failed; /* its name, once it has */
    _Atomic long held;  /* contexts, queues, buffers, mappings, programs, kernels and events */
} Failing;

extern Failing failing;

#endif
