/* Places on the Earth. */
#ifndef IO_SERIES_COORDINATES_H
#define IO_SERIES_COORDINATES_H

typedef struct Coordinates {
    double latitude;  /* degrees north */
    double longitude; /* degrees east */
} Coordinates;

#endif
