#include "base/limits.h"
#include "scene/tables/rows.h"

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

static const Parameter around_parameters[] = {
    {KEY(AroundSettings, entity, TEXT), .required = true,
     .help = "The name of the entity at the centre."},
    {KEY(AroundSettings, radius, NUMBER), LENGTH,
     .help = "From its centre to each side; by default the usual margins."},
    {0},
};

static const Parameter section_parameters[] = {
    {KEY(SectionSettings, from, PLACE), POSITION, .required = true,
     .help = "Where it starts: [x, y]."},
    {KEY(SectionSettings, to, PLACE), POSITION, .required = true, .help = "Where it ends: [x, y]."},
    {0},
};

static const Parameter perturbation_parameters[] = {
    {KEY(PerturbationSettings, shift, PLACE), RANGE(-1, 1), .fallback = "[0, 0]",
     .help = "Moves all levels by so many of the finest cells, along that grid's x and y."},
    {KEY(PerturbationSettings, turn, NUMBER), RANGE(-90, 90), .unit = "degrees", .fallback = "0",
     .help = "Turns all levels anticlockwise. Each grows to hold what it held."},
    {KEY(PerturbationSettings, refine, NUMBER), RANGE(1, 64), .fallback = "1",
     .help = "Gives all levels so many times their cells, whatever the budget."},
    {0},
};

const Parameter domain_parameters[] = {
    {KEY(DomainSettings, origin, VECTOR), POSITION, .fallback = "[0, 0, 0]",
     .help = "The lowest corner."},
    {KEY(DomainSettings, size, EXTENT), LENGTH,
     .help = "Three lengths, rounded to whole cells. Two (x, z) make a 2D scene: the plane y = 0. "
             "Other vectors keep three numbers. Without it the domain is fitted to the site."},
    {KEY(DomainSettings, cell, NUMBER), LENGTH,
     .help = "The edge of a cell of the finest grid; by default the finest round figure that keeps "
             "to the budget."},
    {KEY(DomainSettings, budget, NUMBER_OR_AUTO), RANGE(1000, 1e10), .fallback = "\"auto\"",
     .help = "The most cells to aim for, in all levels. auto is 300,000; 450,000 in nested grids; "
             "1,000,000 for a \"steady\" wind; and 60,000 in 2D. A cell that is given stays."},
    {KEY(DomainSettings, levels, NUMBER_OR_AUTO), RANGE(1, MOST_LEVELS), .whole = true,
     .fallback = "\"auto\"",
     .help = "How many nested grids there are. A domain with both size and cell has one."},
    {KEY(DomainSettings, ratio, NUMBER_OR_AUTO), RANGE(1, 4), .whole = true, .fallback = "\"auto\"",
     .help = "How many times finer each nested grid is than the one round it."},
    {KEY(DomainSettings, align, CHOICE), CHOICES("auto", "map"), .fallback = "\"auto\"",
     .help =
         "auto turns the finest of nested grids to the main building; map keeps it to x and y."},
    {KEY(DomainSettings, around, GROUP), .members = around_parameters,
     .help = "Fits the domain round one entity."},
    {KEY(DomainSettings, section, GROUP), .members = section_parameters,
     .help = "Makes the domain an upright 2D slice through the site, in place of around."},
    {KEY(DomainSettings, perturbation, GROUP), .members = perturbation_parameters,
     .help = "Changes the grids once they are laid, and nothing else, as flurry verify does."},
    {KEY(DomainSettings, boundaries, GROUP), .members = boundary_parameters, .fallback = "{}",
     .help = "The six sides."},
    {0},
};
