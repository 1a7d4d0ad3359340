#include "scene/rows.h"

#define SIDE(key, axis, end, kind)                                                           \
    {                                                                                        \
        .name = (key), .type = PARAMETER_BOUNDARY,                                           \
        .offset = offsetof(BoundarySettings, at[axis][end]), .fallback = "\"" kind "\"",     \
        CHOICES("open", "wall", "sky", "slip", "periodic"), RANGE(-200, 200), .unit = "m/s", \
        .help = "What lies beyond this side."                                                \
    }

static const Parameter boundary_parameters[] = {
    SIDE("x_min", AXIS_X, END_LOW, "open"),
    SIDE("x_max", AXIS_X, END_HIGH, "open"),
    SIDE("y_min", AXIS_Y, END_LOW, "open"),
    SIDE("y_max", AXIS_Y, END_HIGH, "open"),
    SIDE("z_min", AXIS_Z, END_LOW, "wall"),
    SIDE("z_max", AXIS_Z, END_HIGH, "sky"),
    {0},
};

const Parameter domain_parameters[] = {
    {KEY(DomainSettings, origin, VECTOR), POSITION, .fallback = "[0, 0, 0]",
     .help = "The lowest corner."},
    {KEY(DomainSettings, size, EXTENT), LENGTH, .required = true,
     .help = "Three lengths, rounded to whole cells. Two (x, z) make a 2D scene: the plane y = 0. "
             "Other vectors keep three numbers."},
    {KEY(DomainSettings, cell, NUMBER), LENGTH, .required = true, .help = "The edge of a cell."},
    {KEY(DomainSettings, boundaries, GROUP), .members = boundary_parameters, .fallback = "{}",
     .help = "The six sides."},
    {0},
};
