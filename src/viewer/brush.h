/* Turning the mouse's strokes into splats. */
#ifndef VIEWER_BRUSH_H
#define VIEWER_BRUSH_H

#include "render/view.h"
#include "viewer/stroke.h"

typedef struct Brush {
    double push; /* m/s that a stroke adds to the air along its middle */
    double snow; /* depth that it adds in a second, in brush radii */
} Brush;

/* Left pushes the air; right adds snow, or without snow pushes too. */
Brush brush_for(Button button, const flurry_sim_info *info);

/* A fixed part of the screen, but never too fine for the grid. Metres. */
double brush_radius(const Camera *camera, const flurry_sim_info *info);

/* What a dab does at `surface`, in metres from the domain's origin. */
flurry_splat brush_splat(Brush brush, const Dab *dab, Vec3 surface, const Camera *camera,
                         const flurry_sim_info *info);

/* Splats each button's stroke, for a frame that took `seconds`. */
flurry_status brushes_apply(flurry_sim *sim, const Camera *camera, const Input *input,
                            double seconds, flurry_error *error);

/* Where the brushes would act now. */
Ring brushes_ring(const flurry_sim *sim, const Camera *camera, const Input *input);

#endif
