#include "scene/tables/rows.h"

const char *const material_names[] = {"none", "sand", "water", "wall", "empty", NULL};

const Parameter grains_parameters[] = {
    {KEY(PlaneSettings, detail, INTEGER), RANGE(1, 64), .fallback = "4",
     .help = "Grains along the edge of a cell."},
    {KEY(PlaneSettings, rate, NUMBER), SLIDER(15, 960), .logarithmic = true, RANGE(0.01, 1e4),
     .unit = "1/s", .fallback = "120",
     .help = "Ticks a second. A grain falls one and a half times its size in a tick."},
    {KEY(GrainsSettings, threshold, NUMBER), SLIDER(1, 20), RANGE(0.01, 1000), .unit = "m/s",
     .fallback = "4", .help = "The wind, two cells over the sand, that starts to lift it."},
    {0},
};

const Parameter fill_parameters[] = {
    {KEY(FillComponent, material, CHOICE), .choices = material_names, .required = true,
     .help = "What it is made of; empty cuts a hole in earlier fills."},
    {KEY(FillComponent, size, EXTENT), LENGTH, .required = true,
     .help = "Its width and height, or a box's three lengths."},
    {KEY(FillComponent, round, BOOLEAN), .fallback = "false",
     .help = "With true, it is the ellipse within that box."},
    {KEY(FillComponent, gaps, NUMBER), RANGE(0, 1), .fallback = "0",
     .help = "The share of its cells, chosen at random, that it skips."},
    {KEY(FillComponent, shade, NUMBER), RANGE(0, 1), .fallback = "0.5",
     .help = "Of its sand, from dark to light. Single grains vary round it."},
    {0},
};
