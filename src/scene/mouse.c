#include "scene/mouse.h"

#include "scene/tables/tables.h"

static BrushSettings usual_brush(const Settings *settings, flurry_button button) {
    /* In still air, enough to cross the domain's height in a second, up to a breeze. */
    const double stirring = fmin(settings->domain.size.length.z, 10);
    const double push = settings->wind.speed > 0 ? 1.5 * settings->wind.speed : stirring;
    if (settings->grains.plane.present) {
        return (BrushSettings){.material = button == FLURRY_LEFT ? FLURRY_MATERIAL_SAND
                                                                 : FLURRY_MATERIAL_WATER};
    }
    if (settings->slime.plane.present) {
        const double morsel = 16 * settings->domain.cell / (double)settings->slime.plane.detail;
        return button == FLURRY_LEFT ? (BrushSettings){.radius = morsel, .food = 10}
                                     : (BrushSettings){.push = push / 2};
    }
    if (!settings->snow.present) {
        return (BrushSettings){
            .push = push, .dye = button == FLURRY_LEFT ? vec3(0.05, 0.45, 1) : vec3(1, 0.25, 0.05)};
    }
    return button == FLURRY_LEFT ? (BrushSettings){.push = push}
                                 : (BrushSettings){.snow = 2 * settings->domain.cell};
}

flurry_brush mouse_brush(const Settings *settings, flurry_button button) {
    const BrushSettings *given =
        button == FLURRY_LEFT ? &settings->mouse.left : &settings->mouse.right;
    const BrushSettings brush = given->present ? *given : usual_brush(settings, button);
    return (flurry_brush){.struct_size = sizeof(flurry_brush),
                          .radius = brush.radius,
                          .push = brush.push,
                          .dye = {brush.dye.x, brush.dye.y, brush.dye.z},
                          .heat = brush.heat,
                          .snow = brush.snow,
                          .wall = (int)brush.wall,
                          .food = brush.food,
                          .material = brush.material};
}

json_t *mouse_brush_as_json(const flurry_brush *brush) {
    return json_pack("{sf sf s[fff] sf sf si ss sf}", "radius", brush->radius, "push", brush->push,
                     "dye", brush->dye[0], brush->dye[1], brush->dye[2], "heat", brush->heat,
                     "snow", brush->snow, "wall", brush->wall, "material",
                     material_names[brush->material], "food", brush->food);
}

flurry_status mouse_set_brush(Settings *settings, flurry_button button, const flurry_brush *brush,
                              flurry_error *error) {
    Reader reader = {.source = "setting", .error = error};
    reader_enter(&reader, button == FLURRY_LEFT ? "mouse.left" : "mouse.right");
    if ((unsigned)brush->material > FLURRY_MATERIAL_EMPTY) {
        return REFUSE(&reader, "%d is not a material", (int)brush->material);
    }
    BrushSettings checked = {.present = true};
    json_t *json = mouse_brush_as_json(brush);
    const flurry_status status = json ? parameters_read(&reader, brush_parameters, json, &checked)
                                      : REFUSE(&reader, "a value is not a finite number");
    json_decref(json);
    if (!status) {
        *(button == FLURRY_LEFT ? &settings->mouse.left : &settings->mouse.right) = checked;
    }
    return status;
}
