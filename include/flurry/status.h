/* How a call says that it failed. */
#ifndef FLURRY_STATUS_H
#define FLURRY_STATUS_H

/* The values are also the exit statuses of the flurry command. */
typedef enum flurry_status {
    FLURRY_OK = 0,
    FLURRY_WRITE_FAILED = 1, /* a file could not be written */
    FLURRY_BAD_INPUT = 2,    /* a scene, a file that it names or an argument is wrong */
    FLURRY_NO_RESOURCES = 3, /* no usable device, or too little memory */
    FLURRY_DIVERGED = 4      /* the simulation blew up */
} flurry_status;

/* Filled when a call fails: the file, the place, the cause and the mend. May be passed as NULL. */
typedef struct flurry_error {
    char message[2048];
} flurry_error;

#endif
