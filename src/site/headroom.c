#include "site/headroom.h"

#include "base/calendar.h"
#include "site/region.h"
#include "weather/weather.h"

#include <math.h>

double headroom_snow_after(const Scene *scene, const Settings *settings, double storm_seconds) {
    const double end = fmax(scene->settings.time.duration.value, storm_seconds);
    const double millimetres = scene->weather && settings->weather.drives.fall
                                   ? weather_snow_between(scene->weather, storm_seconds, end)
                                   : settings->snow.fall * (end - storm_seconds) / SECONDS_PER_HOUR;
    return millimetres / settings->snow.density;
}

/* Whether events change the snowfall, and the greatest rate that it then has. */
static bool find_heaviest_fall(const Scene *scene, double *fall) {
    bool is_changed = false;
    for (size_t index = 0; index < scene->rules.command_count; index++) {
        const Command *command = &scene->rules.commands[index];
        const bool sets = command->kind == COMMAND_SET && string_equal(command->name, "snow.fall");
        *fall = sets ? fmax(*fall, command->value) : *fall;
        is_changed = is_changed || sets ||
                     (command->kind == COMMAND_FEATURE && string_equal(command->name, "snowfall"));
    }
    return is_changed;
}

double headroom_open_land_depth(const Scene *scene) {
    Settings settings = scene->settings;
    const bool falls =
        find_heaviest_fall(scene, &settings.snow.fall) || scene->features[FEATURE_SNOWFALL].on;
    return !settings.snow.present
               ? 0
               : settings.snow.depth + falls * headroom_snow_after(scene, &settings, 0);
}

/* What falls may slide or blow off a roof, but what it starts with must fit there. */
flurry_status headroom_check(const Site *site, const BoundingBoxes *boxes,
                             const DomainSettings *domain, double highest_ground,
                             flurry_error *error) {
    const Scene *scene = &site->scene;
    const double cell = domain->cell;
    const double height = cell * fmax(round(domain->size.length.z / cell), 2);
    const Region region = region_of_domain(domain);
    double roof = -INFINITY;
    for (const BoundingBox *box = boxes->at; box < boxes->at + boxes->count; box++) {
        const double top = box->bounds.high.z - domain->origin.z;
        if (box->kind >= BOUNDING_BOX_SOLID && box->entity->enabled && !box->entity->moves &&
            bounding_box_meets(box, &region) && top < height - 1e-6) {
            roof = fmax(roof, top);
        }
    }
    const double ground = fmin(highest_ground - domain->origin.z, height);
    const double depth = scene->settings.snow.present ? scene->settings.snow.depth : 0;
    const double layer = headroom_open_land_depth(scene);
    const double certain = find_heaviest_fall(scene, &(double){0}) ? depth : layer;
    const double room = height - cell + 1e-6;
    if ((certain == 0 || ground + certain <= room) && (depth == 0 || roof + depth <= room)) {
        return FLURRY_OK;
    }
    const double highest = fmax(highest_ground - domain->origin.z, roof);
    return FAIL(error, FLURRY_BAD_INPUT,
                "domain.size: it is %g m tall, too low for %.3g m of snow on surfaces up to %.3g m "
                "above its bottom. It needs to be at least %g m tall, and more where drifts gather",
                height, layer, highest, cell * ceil((highest + layer) / cell + 1 - 1e-6));
}
