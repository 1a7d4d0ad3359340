#include "models/slime/reference.h"

#include "base/system/system.h"
#include "models/slime/maps.h"

#include <stdlib.h>
#include <string.h>

bool colony_copy(Colony *colony, const Slime *slime) {
    *colony = (Colony){.plane = slime->plane,
                       .map = slime->map,
                       .ticks = slime->plane->ticks,
                       .x = maps_download(slime, slime->agents.x),
                       .z = maps_download(slime, slime->agents.z),
                       .heading = maps_download(slime, slime->agents.heading),
                       .belly = maps_download(slime, slime->agents.belly),
                       .meal = maps_download(slime, slime->agents.meal),
                       .food = maps_download(slime, slime->food),
                       .open = maps_download(slime, slime->open),
                       .scent = maps_download(slime, slime->scent),
                       .wide_scent = maps_download(slime, slime->scent),
                       .spare = maps_download(slime, slime->trails[0])};
    for (int species = 0; species < MOST_SPECIES; species++) {
        colony->trails[species] = maps_download(slime, slime->trails[species]);
    }
    rules_directions(colony->directions);
    return device_check(slime->plane->grid->device, NULL) == FLURRY_OK;
}

void colony_free(Colony *colony) {
    void *arrays[] = {colony->x,          colony->z,    colony->heading, colony->belly,
                      colony->meal,       colony->food, colony->open,    colony->scent,
                      colony->wide_scent, colony->spare};
    for (size_t index = 0; index < sizeof arrays / sizeof *arrays; index++) {
        free(arrays[index]);
    }
    for (int species = 0; species < MOST_SPECIES; species++) {
        free(colony->trails[species]);
    }
}

/* Ghosts across a periodic side get the cells that they stand for, and the rest get `beyond`. */
static void fill_ghosts(const Layout *map, int32_t *field, int32_t beyond) {
    const int width = map->size[AXIS_X];
    const int height = map->size[AXIS_Z];
    for (int z = -WIDEST_SENSOR; z < height + WIDEST_SENSOR; z++) {
        const bool is_inner_row = z >= 0 && z < height;
        for (int x = -WIDEST_SENSOR; x < width + WIDEST_SENSOR; x++) {
            x = is_inner_row && x == 0 ? width : x;
            const bool is_real = (is_inner_row || map->periodic[AXIS_Z]) &&
                                 ((x >= 0 && x < width) || map->periodic[AXIS_X]);
            const ptrdiff_t source = layout_at(map, (x + WIDEST_SENSOR * width) % width, 0,
                                               (z + WIDEST_SENSOR * height) % height);
            field[layout_at(map, x, 0, z)] = is_real ? field[source] : beyond;
        }
    }
}

static int capped(uint32_t trail) {
    return trail < MOST_TRAIL ? (int)trail : MOST_TRAIL;
}

#define FOR_EACH_CELL(i, map)                                                              \
    for (int row = 0; row < (map)->size[AXIS_Z]; row++)                                    \
        for (ptrdiff_t i = layout_at(map, 0, 0, row), row_end = (i) + (map)->size[AXIS_X]; \
             (i) < row_end; (i)++)

static void mix_scent(Colony *colony, int species, SenseWeights weights) {
    const Layout map = colony->map;
    const int count = (int)colony->plane->settings->slime.species_count;
    const uint32_t *own = colony->trails[species];
    const uint8_t *open = colony->open;
    uint16_t *food = colony->food;
    int32_t *scent = colony->scent;
    FOR_EACH_CELL(i, &map) {
        scent[i] = weights.liking[0] * capped(own[i]) + weights.lure * food[i];
    }
    for (int other = 1; other < count; other++) {
        const uint32_t *trail = colony->trails[(species + other) % count];
        FOR_EACH_CELL(i, &map) {
            scent[i] += weights.liking[other] * capped(trail[i]);
        }
    }
    FOR_EACH_CELL(i, &map) {
        const int flags = food[i] >= LEAST_MEAL ? ON_FOOD : 0;
        const int smelt = scent[i] / (1 << LIKING_BITS) * SCENT_UNIT + flags;
        scent[i] = open[i] ? smelt : WALL_SCENT;
        food[i] = (uint16_t)max_int(food[i] - (int)((float)capped(own[i]) * weights.bite), 0);
    }
    fill_ghosts(&map, scent, WALL_SCENT);
}

static void widen_scent(Colony *colony, int apart) {
    const Layout map = colony->map;
    const int32_t *scent = colony->scent;
    int32_t *restrict wide = colony->wide_scent;
    FOR_EACH_CELL(i, &map) {
        int sum = 0;
        for (int up = -1; up <= 1; up++) {
            for (int across = -1; across <= 1; across++) {
                const int tap = scent[i + (ptrdiff_t)apart * (up * map.stride[AXIS_Z] + across)];
                sum += tap & ON_WALL ? 0 : tap;
            }
        }
        const int smelt = sum / (16 * SCENT_UNIT) * SCENT_UNIT + (scent[i] & ON_FOOD);
        wide[i] = scent[i] & ON_WALL ? WALL_SCENT : smelt;
    }
    fill_ghosts(&map, wide, WALL_SCENT);
}

static int wrapped(const Layout *map, int axis, int place) {
    const int length = map->size[axis] << PLACE_BITS;
    if (!map->periodic[axis]) {
        return place;
    }
    return place < 0 ? place + length : place >= length ? place - length : place;
}

static inline ptrdiff_t cell_at(const Layout *map, int x, int z) {
    return layout_at(map, clamp_int(wrapped(map, AXIS_X, x) >> PLACE_BITS, -1, map->size[AXIS_X]),
                     0, clamp_int(wrapped(map, AXIS_Z, z) >> PLACE_BITS, -1, map->size[AXIS_Z]));
}

static Direction direction_of(const Colony *colony, uint16_t heading) {
    return colony->directions[heading >> (16 - BEARING_BITS)];
}

static void inject_flake(Colony *colony, const AgentRules *behaviour, int slot, uint32_t bits) {
    const SpawnRegion *region = &behaviour->region;
    const uint32_t luck = slime_scramble(bits + 1);
    const uint32_t more = slime_scramble(bits + 2);
    const uint32_t sweep =
        (uint32_t)(slot - behaviour->first) * region->part + (region->part >> 16) * (more & 0xffff);
    const int across = (int)(sweep << STRIP_BITS >> 16);
    const int up =
        (int)(sweep >> (32 - STRIP_BITS) << (16 - STRIP_BITS) | luck >> (16 + STRIP_BITS));
    const int share = region->is_filled ? max_int(luck >> 10 & 0x3ff, luck & 0x3ff) : 0x400;
    const int radius = region->radius * share >> 10;
    const Direction inwards = direction_of(colony, sweep >> 16);
    colony->x[slot] = region->corner[0] + across * region->size[0] - radius * inwards.x;
    colony->z[slot] = region->corner[1] + up * region->size[1] - radius * inwards.z;
    colony->heading[slot] = (region->is_filled ? more : sweep) >> 16;
    colony->belly[slot] = 0;
    colony->meal[slot] = NO_MEAL;
}

static int choose_turn(const AgentRules *behaviour, int left, int ahead, int right, uint32_t bits) {
    if (ahead >= left && ahead >= right) {
        return 0;
    }
    const int turn = ahead & ON_WALL ? behaviour->turn : behaviour->turn * (int)(bits & 0xff) >> 8;
    const bool goes_left = ahead < left && ahead < right ? bits >> 8 & 1 : left > right;
    return goes_left ? turn : -turn;
}

static void eat(Colony *colony, int slot) {
    const int x = colony->x[slot] >> PLACE_BITS;
    const int z = colony->z[slot] >> PLACE_BITS;
    const uint32_t last = colony->meal[slot];
    if (abs((int)(last & 0xffff) - x) > SAME_MEAL ||
        abs((int)(last >> 16 & 0x7fff) - z) > SAME_MEAL) {
        colony->heading[slot] += HALF_TURN;
        colony->belly[slot] = FULL_BELLY;
        colony->meal[slot] = 1U << 31 | (uint32_t)z << 16 | (uint32_t)x;
    }
}

static void move_agents(Colony *colony, AgentRules behaviour, const int32_t *scent) {
    const Layout map = colony->map;
    for (int slot = behaviour.first; slot < behaviour.first + behaviour.count; slot++) {
        const uint32_t bits = slime_hash(behaviour.chance, (uint32_t)slot);
        if (colony->meal[slot] == UNBORN) {
            inject_flake(colony, &behaviour, slot, bits);
        }
        int x = colony->x[slot];
        int z = colony->z[slot];
        Direction way = direction_of(colony, colony->heading[slot]);
        const int between_x = x + behaviour.side_ahead * way.x;
        const int between_z = z + behaviour.side_ahead * way.z;
        const int aside_x = -behaviour.side_aside * way.z;
        const int aside_z = behaviour.side_aside * way.x;
        const int left = scent[cell_at(&map, between_x + aside_x, between_z + aside_z)];
        const int right = scent[cell_at(&map, between_x - aside_x, between_z - aside_z)];
        const int ahead =
            scent[cell_at(&map, x + behaviour.sight * way.x, z + behaviour.sight * way.z)];

        colony->heading[slot] += choose_turn(&behaviour, left, ahead, right, bits);
        way = direction_of(colony, colony->heading[slot]);
        colony->x[slot] = x = wrapped(&map, AXIS_X, x + behaviour.stride * way.x);
        colony->z[slot] = z = wrapped(&map, AXIS_Z, z + behaviour.stride * way.z);

        const int ground = scent[cell_at(&map, x, z)];
        colony->belly[slot] = (uint16_t)max_int(colony->belly[slot] - behaviour.hunger, 0);
        if (ground & ON_FOOD) {
            eat(colony, slot);
        }
        if ((ground | (left & right)) & ON_WALL ||
            (colony->belly[slot] == 0 && slime_scramble(bits) < behaviour.mortality)) {
            colony->meal[slot] = UNBORN;
        }
    }
}

static void lay_trail(const Colony *colony, AgentRules behaviour, uint32_t *trail) {
    const Layout map = colony->map;
    for (int slot = behaviour.first; slot < behaviour.first + behaviour.count; slot++) {
        if (colony->meal[slot] != UNBORN) {
            trail[cell_at(&map, colony->x[slot], colony->z[slot])] +=
                behaviour.deposit + (behaviour.fed_deposit * (colony->belly[slot] >> 8) >> 8);
        }
    }
}

static void spread_trail(Colony *colony, int species, Spreading spreading) {
    const Layout map = colony->map;
    const uint8_t *open = colony->open;
    uint32_t *trail = colony->trails[species];
    uint32_t *restrict next = colony->spare;
    fill_ghosts(&map, (int32_t *)trail, 0);
    FOR_EACH_CELL(i, &map) {
        int sum = 0;
        for (int up = -1; up <= 1; up++) {
            for (int across = -1; across <= 1; across++) {
                sum += capped(trail[i + (ptrdiff_t)up * map.stride[AXIS_Z] + across]);
            }
        }
        next[i] = open[i] * ((int)((float)capped(trail[i]) * spreading.own) +
                             (int)((float)sum * spreading.each));
    }
    colony->trails[species] = next;
    colony->spare = trail;
}

void colony_tick(Colony *colony) {
    const Settings *settings = colony->plane->settings;
    for (int species = 0; species < settings->slime.species_count; species++) {
        const SpeciesRules rules =
            rules_of_species(settings, &colony->plane->shape, species, colony->ticks);
        mix_scent(colony, species, rules.weights);
        if (rules.sensor_size > 0) {
            widen_scent(colony, rules.sensor_size);
        }
        move_agents(colony, rules.behaviour,
                    rules.sensor_size > 0 ? colony->wide_scent : colony->scent);
        lay_trail(colony, rules.behaviour, colony->trails[species]);
        spread_trail(colony, species, rules_spreading(&settings->slime));
    }
    colony->ticks++;
}

double colony_time(void *self, uint64_t ticks) {
    Colony colony;
    const bool is_whole = colony_copy(&colony, self);
    const double start = system_seconds();
    for (uint64_t tick = 0; is_whole && tick < ticks; tick++) {
        colony_tick(&colony);
    }
    const double seconds = system_seconds() - start;
    colony_free(&colony);
    return seconds;
}
