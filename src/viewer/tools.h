/* A brush as a set of tools, which is how the panel and the help present it. */
#ifndef VIEWER_TOOLS_H
#define VIEWER_TOOLS_H

#include "base/text.h"
#include "flurry/controls.h"

/* The first three work on the air, and can be mixed. */
typedef enum Tool {
    TOOL_PUSH,
    TOOL_DYE,
    TOOL_HEAT,
    TOOL_SNOW,
    TOOL_DIG,
    TOOL_WALL,
    TOOL_ERASE,
    TOOL_FOOD,
    TOOL_TAKE_FOOD,
    TOOL_SAND, /* these four are in the order of flurry_material */
    TOOL_WATER,
    TOOL_BRICKS,
    TOOL_CLEAR,
    TOOL_COUNT
} Tool;

enum { NUMBERED_TOOLS = 5 };

const char *tool_name(Tool tool);

/* The tools of the number keys, from 1 up; NULL in a world that has neither grains nor slime. */
const Tool *tools_numbered(const flurry_sim_info *info);

bool brush_has(const flurry_brush *brush, Tool tool);

/* Adds a tool for the air to those of the brush, or takes it out if it is there. Any other tool
 * replaces them all. A tool starts at a strength that suits the world. */
void brush_choose(flurry_brush *brush, Tool tool, const flurry_sim_info *info);

/* Leaves the brush with that tool alone. */
void brush_swap(flurry_brush *brush, Tool tool, const flurry_sim_info *info);

/* A brush with every tool at that strength. */
flurry_brush brush_usual(const flurry_sim_info *info);

/* Such as "Push wind, Dye". */
Label brush_label(const flurry_brush *brush);

#endif
