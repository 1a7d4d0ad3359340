#include "scene/rules.h"
#include "scene/tables/rows.h"

#define NAME_OR_NAMES "{\"type\": [\"string\", \"array\"], \"items\": {\"type\": \"string\"}}"

const Parameter splat_parameters[] = {
    {KEY(SplatSettings, position, VECTOR), RANGE(-1e9, 1e9), .unit = "m", .required = true,
     .help = "Its centre, in the world."},
    {KEY(SplatSettings, radius, NUMBER), LENGTH, .required = true,
     .help = "Where its effect has fallen to 1/e."},
    {KEY(SplatSettings, push, VECTOR), RANGE(-1e4, 1e4), .unit = "m/s",
     .help = "Velocity added at the centre."},
    {KEY(SplatSettings, dye, VECTOR), RANGE(-1e6, 1e6),
     .help = "Red, green and blue added there; 1 is full."},
    {KEY(SplatSettings, heat, NUMBER), RANGE(-1e6, 1e6), .unit = "K",
     .help = "Warmth added there."},
    {KEY(SplatSettings, snow, NUMBER), RANGE(-1000, 1000), .unit = "m",
     .help = "Depth added below it; negative digs."},
    {KEY(SplatSettings, wall, INTEGER), RANGE(-1, 1),
     .help = "1 puts a post there, and -1 removes those within it."},
    {KEY(SplatSettings, material, CHOICE), .choices = material_names,
     .help = "The grains laid within its radius; empty erases them."},
    {KEY(SplatSettings, gaps, NUMBER), RANGE(0, 1),
     .help = "The share of those cells that the material skips."},
    {KEY(SplatSettings, food, NUMBER), RANGE(-1e6, 1e6),
     .help = "Food for slime added there; negative takes it away."},
    {0},
};

const Parameter event_parameters[] = {
    {KEY(Rule, at, DURATION), RANGE(0, 1e8), .unit = "s",
     .help = "The storm time at which it happens."},
    {KEY(Rule, every, DURATION), RANGE(1e-6, 1e8), .unit = "s",
     .help = "It happens again at this interval; without at, first after one."},
    {KEY(Rule, on, TEXT),
     .help = "Instead of a time: an event, such as \"key:k\", \"feature_off:snowfall\", "
             "\"spawned:fence\", \"deeper:road\" or one that another emits."},
    {KEY(Rule, depth, NUMBER), RANGE(1e-6, 1000), .unit = "m",
     .help = "For deeper and shallower: the mean depth to be passed."},
    {KEY(Rule, delay, DURATION), RANGE(0, 1e8), .unit = "s", .help = "Storm time to wait first."},
    {KEY(Rule, once, BOOLEAN), .help = "It happens only the first time."},
    {.name = "set",
     .type = PARAMETER_SEPARATE,
     .schema = "{\"type\": \"object\"}",
     .help = "New values by path, such as {\"wind.from\": 315, \"features.erosion\": false}."},
    {KEY(Rule, ramp, DURATION), RANGE(0, 1e8), .unit = "s",
     .help = "Storm time over which the numbers of set are reached."},
    {.name = "toggle",
     .type = PARAMETER_SEPARATE,
     .schema = NAME_OR_NAMES,
     .help = "A feature to switch over, or several."},
    {.name = "remove",
     .type = PARAMETER_SEPARATE,
     .schema = NAME_OR_NAMES,
     .help = "An entity to take away with its children, or several."},
    {.name = "spawn",
     .type = PARAMETER_SEPARATE,
     .schema =
         "{\"anyOf\": [{\"type\": [\"string\", \"array\"]}, {\"$ref\": \"#/definitions/entity\"}]}",
     .help = "An entity to add, or the name of a disabled one or of a prototype; or several."},
    {KEY(Rule, splat, GROUP), .members = splat_parameters, .help = "One dab of a brush."},
    {KEY(Rule, emit, TEXT),
     .help =
         "An event to emit, as \"NAME\" or \"NAME:SUBJECT\"; the window shows \"notice:TEXT\"."},
    {0},
};
