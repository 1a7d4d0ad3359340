/* What a world hands over to be drawn. Nothing here changes its state. */
#ifndef FRAME_DISPLAY_H
#define FRAME_DISPLAY_H

#include "device/kernel.h"
#include "flurry/frame.h"
#include "frame/display_buffer.h"
#include "geometry/mesh.h"

typedef struct Glyphs {
    DisplayBuffer flakes, arrows, streamlines, voxels;
    Buffer *voxel_count;
    Buffer *pens, *pen_winds; /* for streamlines across blocks */
} Glyphs;

typedef struct SliceView {
    bool slice_is_set;
    flurry_slice slice;
    Program *field_program, *dye_program;
    DisplayBuffer field, dye;
    Buffer *glow[2];
    Buffer *dye_layer;    /* gathered from the blocks */
    flurry_sheet ordered; /* what the kernels were last asked for */
} SliceView;

typedef struct SnowDepths {
    float *at_vertices;
    size_t capacity;
    uint64_t revision; /* of the surface that they belong to */
    double scale;
} SnowDepths;

typedef struct Drifting {
    Program *bed_program, *wisps_program;
    DisplayBuffer bed, wisps;
    flurry_bed_field ordered; /* what the kernel was last asked for */
} Drifting;

enum { LAMP_FLOATS = 8 };

typedef struct Lights {
    flurry_sun sun;
    float lamps[FLURRY_MOST_LAMPS][LAMP_FLOATS];
} Lights;

/* What frames and probes keep between calls. Start from {0}. Resources are made on first use, and
 * belong to the device. */
typedef struct Display {
    Program *program;
    Buffer *points;
    Glyphs glyphs;
    SliceView sheet;
    SnowDepths depths;
    Drifting drifting;
    Lights lights;
    flurry_viewpoint viewpoint;
    double fast_speed;
    flurry_mesh solids;
    flurry_mesh snow;
    flurry_frame frame;
} Display;

/* frame.c */
Program *sim_display_program(flurry_sim *sim);
flurry_status sim_frame(flurry_sim *sim, bool exact, flurry_error *error);
flurry_status display_from_device(flurry_sim *sim, bool exact, flurry_error *error);
flurry_display_path sim_display_path(const flurry_sim *sim);
bool sim_pick(const flurry_sim *sim, Vec3 origin, Vec3 direction, Vec3 *hit);

/* Each block writes its own items and zeroes, and then they are gathered. Items that have no place
 * of their own are dealt out in portions, which clears the others. */
typedef struct Portion {
    int first, count;
} Portion;

Portion display_portion(const flurry_sim *sim, Buffer *items, int count);
void display_gather(const flurry_sim *sim, Buffer *items);

/* The least of 1, 1.5, 2, 3, 4, 5, 6 and 8, times a power of ten, that reaches a positive value. */
double display_round_figure(double value);

/* glyphs.c, sheet.c, snow_depths.c and drifting.c each fill in their part of the frame. */
void display_glyphs(flurry_sim *sim, bool exact);
void display_slice(flurry_sim *sim, bool exact);
void display_bed(flurry_sim *sim, bool exact);
void display_wisps(flurry_sim *sim, bool exact);
void display_snow_depths(flurry_sim *sim); /* after display_bed, whose colours hide its own */

/* staging.c */
void display_lights(flurry_sim *sim);
const flurry_viewpoint *sim_viewpoint(flurry_sim *sim, size_t index);

/* sheet.c */
flurry_slice sim_slice(const flurry_sim *sim);
flurry_status sim_set_slice(flurry_sim *sim, flurry_slice slice, flurry_error *error);

#endif
