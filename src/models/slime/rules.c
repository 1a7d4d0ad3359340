#include "models/slime/rules.h"

/* Cells a tick. Walls are thickened by a cell each way, so no stride gets across one. */
static const double longest_stride = 2;

/* A cell full of food smells as a trail of this much does. */
static const double food_lure = 3;

/* A meal lasts this many seconds, and at first multiplies the trail laid by one more than this. */
static const double meal_seconds = 10;
static const double meal_bonus = 4;

/* Of the domain's shorter side. */
static const double circle_radius = 0.45;

static double between(double low, double high, uint32_t variety, int index, int trait) {
    return lerp(low, high, slime_hash(slime_hash(variety, index), trait) * 0x1p-32);
}

/* A bright colour from the wheel; `hue` is in turns. */
static Vec3 colour_of_hue(double hue) {
    Vec3 colour;
    for (int channel = 0; channel < 3; channel++) {
        colour.at[channel] = clamp(0.6 + 0.6 * cos_degrees(360 * hue - 120 * channel), 0.2, 1);
    }
    return colour;
}

Species rules_species(const SlimeSettings *slime, int index) {
    const uint32_t variety = (uint32_t)slime->variety;
    if (variety == 0) {
        return slime->species[index];
    }
    const double hue = between(0, 1, variety, 0, 0) + 0.29 * index;
    return (Species){.colour = colour_of_hue(hue),
                     .speed = between(0.4, 1, variety, index, 1),
                     .turn_speed = between(0.3, 1, variety, index, 2),
                     .sensor_angle = between(15, 70, variety, index, 3),
                     .sensor_distance = between(5, 32, variety, index, 4),
                     .sensor_size = (int64_t)between(0, 2, variety, index, 5)};
}

static int reach_of(double cells) {
    return (int)lround(cells * (1 << REACH_BITS));
}

/* The share that a rate takes away in a tick. */
static double share_of(const SlimeSettings *slime, double rate) {
    return -expm1(-rate / slime->plane.rate);
}

static SpawnRegion spawn_region_of(Spawn spawn, const PlaneShape *shape, int count) {
    const uint32_t part = UINT32_MAX / (uint32_t)max_int(count, 1);
    if (spawn == SPAWN_RANDOM) {
        return (SpawnRegion){part, .size = {shape->width, shape->height}, .is_filled = true};
    }
    const double radius = circle_radius * min_int(shape->width, shape->height);
    return (SpawnRegion){
        part, .corner = {shape->width << (PLACE_BITS - 1), shape->height << (PLACE_BITS - 1)},
        .radius = spawn == SPAWN_POINT ? 0 : reach_of(radius), .is_filled = spawn == SPAWN_CIRCLE};
}

static SenseWeights sense_weights_of(const SlimeSettings *slime) {
    const int unit = 1 << LIKING_BITS;
    const double food_per_trail = (double)FULL_FOOD / FULL_TRAIL;
    SenseWeights weights = {.liking = {unit},
                            .lure = (int)lround(unit * food_lure / food_per_trail),
                            .bite = (float)(slime->appetite / slime->plane.rate * food_per_trail)};
    for (int other = 1; other < slime->species_count; other++) {
        weights.liking[other] = slime->all_white ? unit : -(int)lround(unit * slime->repulsion);
    }
    return weights;
}

/* Each species has room for the items that round up a launch. */
Slots rules_slots_of(const SlimeSettings *slime, int index) {
    const size_t species = (size_t)slime->species_count;
    const size_t each =
        round_up(((size_t)slime->room.value + species - 1) / species, LARGEST_GROUP);
    return (Slots){each * index, ((size_t)slime->agents + species - 1 - index) / species};
}

size_t rules_slots(const SlimeSettings *slime) {
    return (size_t)slime->room.value + (size_t)(MOST_SPECIES + 1) * LARGEST_GROUP;
}

SpeciesRules rules_of_species(const Settings *settings, const PlaneShape *shape, int index,
                              uint64_t tick) {
    const SlimeSettings *slime = &settings->slime;
    const Species species = rules_species(slime, index);
    const Slots slots = rules_slots_of(slime, index);
    const double rate = slime->plane.rate;
    const double sight = fmin(species.sensor_distance, min_int(shape->width, shape->height));
    const double deposit = FULL_TRAIL * slime->trail_weight / rate;
    const AgentRules behaviour = {
        .first = (int)slots.first,
        .count = (int)slots.count,
        .chance = slime_hash((uint32_t)settings->seed, (uint32_t)tick),
        .stride = reach_of(species.speed * fmin(slime->speed_limit / rate, longest_stride)),
        .sight = reach_of(sight),
        .side_ahead = reach_of(sight * cos_degrees(species.sensor_angle)),
        .side_aside = reach_of(sight * sin_degrees(species.sensor_angle)),
        .turn =
            (int)lround(species.turn_speed * fmin(slime->turn_limit / rate / 180, 1) * HALF_TURN),
        .mortality = (uint32_t)(share_of(slime, slime->turnover) * UINT32_MAX),
        .hunger = (int)ceil(FULL_BELLY / meal_seconds / rate),
        .deposit = (uint32_t)lround(deposit),
        .fed_deposit = (uint32_t)lround(meal_bonus * deposit),
        .region = spawn_region_of(slime->spawn, shape, (int)slots.count)};
    return (SpeciesRules){sense_weights_of(slime), behaviour, (int)species.sensor_size};
}

Spreading rules_spreading(const SlimeSettings *slime) {
    const double kept = 1 - share_of(slime, slime->decay);
    const double spread = share_of(slime, slime->diffusion);
    return (Spreading){(float)(kept * (1 - spread)), (float)(kept * spread / 9)};
}

/* Each row is the middle of its headings, so that neither hand is favoured. */
void rules_directions(Direction directions[DIRECTION_COUNT]) {
    for (int row = 0; row < DIRECTION_COUNT; row++) {
        const double degrees = 360 * (row + 0.5) / DIRECTION_COUNT;
        directions[row] = (Direction){(short)lround(cos_degrees(degrees) * (1 << DIRECTION_BITS)),
                                      (short)lround(sin_degrees(degrees) * (1 << DIRECTION_BITS))};
    }
}
