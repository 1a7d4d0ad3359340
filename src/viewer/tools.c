#include "viewer/tools.h"

#include "base/maths.h"

const char *tool_name(Tool tool) {
    static const char *const names[TOOL_COUNT] = {
        [TOOL_PUSH] = "Push wind", [TOOL_DYE] = "Dye",       [TOOL_HEAT] = "Heat",
        [TOOL_SNOW] = "Add snow",  [TOOL_DIG] = "Dig snow",  [TOOL_WALL] = "Draw wall",
        [TOOL_ERASE] = "Erase",    [TOOL_FOOD] = "Add food", [TOOL_TAKE_FOOD] = "Take food",
        [TOOL_SAND] = "Sand",      [TOOL_WATER] = "Water",   [TOOL_BRICKS] = "Wall",
        [TOOL_CLEAR] = "Erase",
    };
    return names[tool];
}

const Tool *tools_numbered(const flurry_sim_info *info) {
    static const Tool for_grains[NUMBERED_TOOLS] = {TOOL_SAND, TOOL_WATER, TOOL_BRICKS, TOOL_CLEAR,
                                                    TOOL_PUSH};
    static const Tool for_slime[NUMBERED_TOOLS] = {TOOL_FOOD, TOOL_TAKE_FOOD, TOOL_WALL, TOOL_ERASE,
                                                   TOOL_PUSH};
    if (!info->plane_model) {
        return NULL;
    }
    return string_equal(info->plane_model, "grains") ? for_grains : for_slime;
}

static flurry_material material_of(Tool tool) {
    return tool < TOOL_SAND ? FLURRY_MATERIAL_NONE : FLURRY_MATERIAL_SAND + (tool - TOOL_SAND);
}

bool brush_has(const flurry_brush *brush, Tool tool) {
    const bool has[TOOL_COUNT] = {
        [TOOL_PUSH] = brush->push != 0,
        [TOOL_DYE] = brush->dye[0] != 0 || brush->dye[1] != 0 || brush->dye[2] != 0,
        [TOOL_HEAT] = brush->heat != 0,
        [TOOL_SNOW] = brush->snow > 0,
        [TOOL_DIG] = (brush->snow < 0),
        [TOOL_WALL] = brush->wall > 0,
        [TOOL_ERASE] = (brush->wall < 0),
        [TOOL_FOOD] = brush->food > 0,
        [TOOL_TAKE_FOOD] = (brush->food < 0),
    };
    return tool < TOOL_SAND ? has[tool] : brush->material == material_of(tool);
}

flurry_brush brush_usual(const flurry_sim_info *info) {
    const double height = info->cells[AXIS_Z] * info->cell;
    /* In still air, fast enough to cross the domain's height in two seconds, up to a breeze. */
    const double push = info->wind_speed > 0 ? 1.5 * info->wind_speed : fmin(height / 2, 10);
    return (flurry_brush){sizeof(flurry_brush), .push = push,        .dye = {0.1, 0.55, 1},
                          .heat = 20,           .snow = height / 16, .food = 10};
}

void brush_choose(flurry_brush *brush, Tool tool, const flurry_sim_info *info) {
    const flurry_brush usual = brush_usual(info);
    const double share = brush_has(brush, tool) ? 0 : 1;
    const double snow = brush->snow != 0 ? fabs(brush->snow) : usual.snow;
    const double food = brush->food != 0 ? fabs(brush->food) : usual.food;
    if (tool > TOOL_HEAT) {
        *brush = (flurry_brush){brush->struct_size, .radius = brush->radius};
    }
    brush->push = tool == TOOL_PUSH ? share * usual.push : brush->push;
    brush->heat = tool == TOOL_HEAT ? share * usual.heat : brush->heat;
    for (int channel = 0; channel < 3 && tool == TOOL_DYE; channel++) {
        brush->dye[channel] = share * usual.dye[channel];
    }
    brush->snow = snow * ((tool == TOOL_SNOW) - (tool == TOOL_DIG));
    brush->food = food * ((tool == TOOL_FOOD) - (tool == TOOL_TAKE_FOOD));
    brush->wall = (tool == TOOL_WALL) - (tool == TOOL_ERASE);
    brush->material = material_of(tool);
}

void brush_swap(flurry_brush *brush, Tool tool, const flurry_sim_info *info) {
    *brush = (flurry_brush){brush->struct_size, .radius = brush->radius};
    brush_choose(brush, tool, info);
}

Label brush_label(const flurry_brush *brush) {
    Label label = {{0}};
    for (Tool tool = 0; tool < TOOL_COUNT; tool++) {
        if (brush_has(brush, tool)) {
            label = label_format("%s%s%s", label.text, *label.text ? ", " : "", tool_name(tool));
        }
    }
    return *label.text ? label : (Label){"Nothing"};
}
