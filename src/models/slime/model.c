#include "models/slime/slime.h"

#include "grid/serialise.h"
#include "models/slime/maps.h"
#include "models/slime/population.h"
#include "models/slime/reference.h"
#include "scene/features.h"

#include <inttypes.h>

enum {
    AGENT_BYTES = 3 * sizeof(uint32_t) + 2 * sizeof(uint16_t),
};

/* A Gaussian has fallen to 1e-4 at this many radii. */
static const double radii_reached = 3;

#define MAP(slime) LAYOUT(&(slime)->map)

// clang-format off
#define AGENT_ROW(name, type) \
    {#name, NULL, IN_ARRAY, FIELD_STATE, type, FIELD_MEMBER(Slime, agents.name), \
     .records = {"slime.agents." #name}}
#define MAP_ROW(label, role, type, name) \
    {label, NULL, AT_FINE_CELLS, role, type, FIELD_MEMBER(Slime, name)}

static const FieldSpec rows[] = {
    AGENT_ROW(x, VALUE_I32),
    AGENT_ROW(z, VALUE_I32),
    AGENT_ROW(heading, VALUE_U16),
    AGENT_ROW(belly, VALUE_U16),
    AGENT_ROW(meal, VALUE_U32),
    MAP_ROW("trail_1", FIELD_STATE, VALUE_U32, trails[0]),
    MAP_ROW("trail_2", FIELD_STATE, VALUE_U32, trails[1]),
    MAP_ROW("trail_3", FIELD_STATE, VALUE_U32, trails[2]),
    MAP_ROW("trail_4", FIELD_STATE, VALUE_U32, trails[3]),
    MAP_ROW("open", FIELD_WORK, VALUE_U8, open),
    MAP_ROW("scent", FIELD_WORK, VALUE_I32, scent),
    MAP_ROW("spare", FIELD_WORK, VALUE_U32, spare),
    {"trail", "", AT_FINE_CELLS, FIELD_DERIVED, .components = MOST_SPECIES,
     .read = maps_read_trails, .write = maps_write_trails,
     .maximum = (double)MOST_TRAIL / FULL_TRAIL},
    {"food", "", AT_FINE_CELLS, FIELD_STATE, VALUE_U16, FIELD_MEMBER(Slime, food),
     .read = maps_read_food, .write = maps_write_food, .maximum = 1},
    {"agents", "", AT_FINE_CELLS, FIELD_DERIVED, .components = MOST_SPECIES,
     .read = population_read},
    {0},
};
// clang-format on

static const FieldTable slime_fields = {"slime", rows};

static Layout map_of(const PlaneShape *shape, const int periodic[AXIS_COUNT]) {
    return layout_make(2, (int[]){shape->width, 1, shape->height}, periodic, WIDEST_SENSOR,
                       WIDEST_SENSOR);
}

static PlaneDemand demand(const PlaneShape *shape, const Settings *settings) {
    const Layout map = map_of(shape, (int[AXIS_COUNT]){0});
    const double cells = (double)layout_length(&map);
    const double slots = (double)rules_slots(&settings->slime);
    const double maps = fields_bytes(&slime_fields, settings, NULL, &map);
    return (PlaneDemand){maps + slots * AGENT_BYTES, fmax(cells, slots) * sizeof(uint32_t),
                         maps > slots * AGENT_BYTES
                             ? "Ask for a lower slime.detail"
                             : "Ask for fewer slime.agents, or less slime.room"};
}

static void init(void *self, Plane *plane) {
    Slime *slime = self;
    const Grid *grid = plane->grid;
    Device *device = grid->device;
    const size_t slots = rules_slots(&plane->settings->slime);
    slime->plane = plane;
    slime->map = map_of(&plane->shape, grid->shape.periodic);
    slime->agents = (Agents){.x = buffer_create(device, slots * sizeof(int32_t)),
                             .z = buffer_create(device, slots * sizeof(int32_t)),
                             .heading = buffer_create(device, slots * sizeof(uint16_t)),
                             .belly = buffer_create(device, slots * sizeof(uint16_t)),
                             .meal = buffer_create(device, slots * sizeof(uint32_t))};
    plane->fields.table = &slime_fields;
    plane->fields.fine = &slime->map;
    fields_allocate(&plane->fields);

    Direction directions[DIRECTION_COUNT];
    rules_directions(directions);
    slime->directions = buffer_create(device, sizeof directions);
    buffer_write(slime->directions, 0, directions, sizeof directions);
    slime->agent_program = grid_program(grid, "models/slime/agents.cl", "");
    slime->trail_program = grid_program(grid, "models/slime/trail.cl", "");
}

static flurry_status adopt(void *self, const Settings *next, flurry_error *error) {
    Slime *slime = self;
    const SlimeSettings *now = &slime->plane->settings->slime;
    if ((double)next->slime.agents > now->room.value) {
        return FAIL(error, FLURRY_NO_RESOURCES,
                    "slime.agents: this world has room for %.0f agents, not %" PRId64
                    "; start it with a larger slime.room",
                    now->room.value, next->slime.agents);
    }
    if (next->slime.respawns != now->respawns) {
        buffer_clear(slime->agents.meal);
        for (int species = 0; species < MOST_SPECIES; species++) {
            buffer_clear(slime->trails[species]);
        }
    } else if (next->slime.agents != now->agents) {
        population_change(slime, &next->slime);
    }
    return FLURRY_OK;
}

static void splat(void *self, PlaneSpot spot, const flurry_splat *given) {
    const Slime *slime = self;
    if (given->food == 0) {
        return;
    }
    const double centre[] = {spot.x, spot.z};
    const double cells[] = {slime->plane->shape.width, slime->plane->shape.height};
    const double radius = fmax(spot.radius, 1);
    FoodDisc disc = {.centre = {(float)spot.x, (float)spot.z},
                     .radius = (float)radius,
                     .amount = (float)(given->food * FULL_FOOD)};
    for (int axis = 0; axis < 2; axis++) {
        const double reach = radii_reached * radius;
        disc.corner[axis] = (int)clamp(centre[axis] - reach, 0, cells[axis]);
        disc.size[axis] = (int)clamp(centre[axis] + reach + 1, 0, cells[axis]) - disc.corner[axis];
    }
    LAUNCH(slime->trail_program, "lay_food",
           range_box(&slime->map, (int[]){disc.size[0], 1, disc.size[1]}), MAP(slime),
           BY_VALUE(FoodDisc, &disc), slime->food);
}

/* Only the first layer of ghosts, which spreading then clears again. */
static void exchange_trail(const Slime *slime, int species) {
    Layout shallow = slime->map;
    FOR_EACH_AXIS(axis, &slime->map) {
        shallow.low[axis] = shallow.high[axis] = 1;
    }
    grid_exchange(slime->plane->grid, &shallow, slime->trails[species]);
}

static void adopt_spare(Slime *slime, Buffer **field) {
    Buffer *old = *field;
    *field = slime->spare;
    slime->spare = old;
}

static void blow_trails(Slime *slime) {
    const Plane *plane = slime->plane;
    const Grid *grid = plane->grid;
    const SlimeSettings *settings = &plane->settings->slime;
    const int runs[] = {grid->layout.size[AXIS_X], 1, plane->shape.height};
    Buffer *sources = slime->scent;
    LAUNCH(slime->trail_program, "trace_trail", range_box(&slime->map, runs), MAP(slime),
           LAYOUT(&grid->layout), sources, grid->velocity[AXIS_X], grid->velocity[AXIS_Z],
           plane->shape.detail, 1 / (settings->plane.rate * plane->shape.cell),
           (uint32_t)plane->ticks);
    for (int species = 0; species < settings->species_count; species++) {
        LAUNCH(slime->trail_program, "carry_trail", range_cells(&slime->map), MAP(slime),
               slime->spare, slime->trails[species], sources, slime->open);
        adopt_spare(slime, &slime->trails[species]);
    }
}

/* A species that does not live is liked with 0, so any trail can stand in for its own. */
static const Buffer *smell(Slime *slime, int species, const SpeciesRules *rules) {
    const int count = (int)slime->plane->settings->slime.species_count;
    Buffer *const *trails = slime->trails;
    LAUNCH(slime->trail_program, "mix_scent", range_cells(&slime->map), MAP(slime),
           BY_VALUE(SenseWeights, &rules->weights), slime->scent, slime->food, slime->open,
           trails[species], trails[(species + 1) % count], trails[(species + 2) % count],
           trails[(species + 3) % count]);
    if (rules->sensor_size == 0) {
        return slime->scent;
    }
    grid_exchange(slime->plane->grid, &slime->map, slime->scent);
    LAUNCH(slime->trail_program, "widen_scent", range_cells(&slime->map), MAP(slime), slime->spare,
           slime->scent, rules->sensor_size);
    return slime->spare;
}

static void walk(Slime *slime, int species, const AgentRules *behaviour, const Buffer *scent) {
    const Agents *agents = &slime->agents;
    const Range range = range_line((size_t)behaviour->count);
    LAUNCH(slime->agent_program, "move_agents", range, MAP(slime), BY_VALUE(AgentRules, behaviour),
           agents->x, agents->z, agents->heading, agents->belly, agents->meal, scent,
           slime->directions);
    LAUNCH(slime->agent_program, "lay_trail", range, MAP(slime), BY_VALUE(AgentRules, behaviour),
           slime->trails[species], agents->x, agents->z, agents->belly, agents->meal);
}

static void spread(Slime *slime, int species) {
    const Spreading spreading = rules_spreading(&slime->plane->settings->slime);
    exchange_trail(slime, species);
    LAUNCH(slime->trail_program, "spread_trail", range_cells(&slime->map), MAP(slime),
           BY_VALUE(Spreading, &spreading), slime->spare, slime->trails[species], slime->open);
    adopt_spare(slime, &slime->trails[species]);
}

/* The species take turns, so that one map of scent serves them all. */
static void tick(void *self) {
    Slime *slime = self;
    const Plane *plane = slime->plane;
    if (plane->air_moves && plane->features[FEATURE_SLIME_FEELS_WIND].on) {
        blow_trails(slime);
    }
    for (int species = 0; species < plane->settings->slime.species_count; species++) {
        const SpeciesRules rules =
            rules_of_species(plane->settings, &plane->shape, species, plane->ticks);
        walk(slime, species, &rules.behaviour, smell(slime, species, &rules));
        spread(slime, species);
    }
}

static void square(Vec3 colour, float linear[3]) {
    vec3_to_floats(vec3(colour.x * colour.x, colour.y * colour.y, colour.z * colour.z), linear);
}

/* Food has the opposite colour to the first species, so that it stands out. */
static Palette palette_of(const SlimeSettings *settings) {
    Palette palette = {.guard = settings->guard_colours};
    for (int species = 0; species < settings->species_count; species++) {
        square(settings->all_white ? vec3(1, 1, 1) : rules_species(settings, species).colour,
               palette.colours[species]);
    }
    const Vec3 opposite = vec3_subtract(vec3(1.3, 1.3, 1.3), rules_species(settings, 0).colour);
    square(vec3_scale(opposite, 1 / fmax(opposite.x, fmax(opposite.y, opposite.z))), palette.food);
    return palette;
}

static void paint(void *self, Buffer *texels) {
    Slime *slime = self;
    const SlimeSettings *settings = &slime->plane->settings->slime;
    const int count = (int)settings->species_count;
    const Palette palette = palette_of(settings);
    if (!slime->picture_program) {
        slime->picture_program = grid_program(slime->plane->grid, "models/slime/picture.cl", "");
    }
    Buffer *const *trails = slime->trails;
    LAUNCH(slime->picture_program, "paint_slime", range_block(&slime->map, 0), MAP(slime),
           BY_VALUE(Palette, &palette), texels, trails[0], trails[1 % count], trails[2 % count],
           trails[3 % count], slime->food);
}

static void serialise(void *self, Archive *archive) {
    const Slime *slime = self;
    const size_t slots = rules_slots(&slime->plane->settings->slime);
    if (archive_length(archive, "slime.agents", slots, SIZE_MAX) != slots) {
        archive_fail(archive, FLURRY_BAD_INPUT,
                     "%s: cannot be resumed with room for another number of agents; leave "
                     "slime.agents as it was",
                     archive_path(archive));
    }
}

static size_t tally(void *self, Tally tallies[MOST_TALLIES]) {
    const SlimeSettings *settings = &((const Slime *)self)->plane->settings->slime;
    tallies[0] = (Tally){"agents", (uint64_t)settings->agents};
    tallies[1] = (Tally){"species", (uint64_t)settings->species_count};
    return 2;
}

const PlaneModel slime_model = {
    .name = "slime",
    .keys = offsetof(Settings, slime),
    .bytes = sizeof(Slime),
    .demand = demand,
    .init = init,
    .set_solids = maps_set_solids,
    .adopt = adopt,
    .splat = splat,
    .tick = tick,
    .paint = paint,
    .serialise = serialise,
    .tally = tally,
    .time_reference = colony_time,
};
