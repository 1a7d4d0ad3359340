/* What an importer sends to the library: a series of records, each a header and so many bytes.
 * Both sides come from one build, so structs go as they lie in memory. C++ includes this too. */
#ifndef IO_MODEL_PART_STREAM_H
#define IO_MODEL_PART_STREAM_H

#include <stdbool.h>
#include <stdint.h>

typedef enum StreamKind {
    STREAM_FRAME,   /* a FileFrame */
    STREAM_PART,    /* a StreamPart and its name. A part comes after its parent. */
    STREAM_SURFACE, /* of the last part: a StreamSurface, its vertices and its triangles */
    STREAM_FAULT,   /* of the last part: why it is missing, or not as drawn */
    STREAM_REFUSAL, /* why the file cannot be read; nothing follows */
    STREAM_END
} StreamKind;

typedef struct StreamHeader {
    uint64_t kind;
    uint64_t bytes;
} StreamHeader;

/* What a file says of its own coordinates. */
typedef struct FileFrame {
    double unit;         /* in metres; 0 if it does not say */
    double axes[3][3];   /* its directions of x, y and up; all 0 if it does not say */
    double ground;       /* the height of the ground floor, in its unit */
    double north;        /* degrees clockwise from its y axis to true north */
    double map_place[3]; /* of its origin, in metres */
    double map_turn;     /* degrees anticlockwise from the map's x axis to its own */
    int32_t map_epsg;    /* 0 if it names no such code */
    bool has_ground, has_north, has_map;
} FileFrame;

typedef struct StreamPart {
    int32_t parent; /* counted from 0 in the order sent; -1 for none */
    bool is_listed; /* a user would know its name */
    bool is_terrain;
} StreamPart;

/* A vertex is three doubles in the file's own frame, and a triangle three of uint32_t. */
typedef struct StreamSurface {
    uint32_t vertex_count, triangle_count;
    double rounding; /* how far single precision may have moved a vertex */
    float colour[3]; /* sRGB, from 0 to 1 */
    bool has_colour;
} StreamSurface;

#endif
