#include "scene/slime_keys.h"

#include "scene/tables/tables.h"

/* Jade, rose, amber and blue. */
static const Vec3 usual_colours[MOST_SPECIES] = {{.at = {0.2, 0.95, 0.75}},
                                                 {.at = {1, 0.25, 0.5}},
                                                 {.at = {1, 0.72, 0.2}},
                                                 {.at = {0.3, 0.5, 1}}};

/* The panel's slider goes this far. */
static const double usual_room = 1e6;

/* A species that the list does not reach has the defaults. */
static flurry_status read_species(Reader *reader, json_t *list, size_t index, Species *species) {
    json_t *given = json_array_get(list, index);
    json_t *object = given ? json_incref(given) : json_object();
    const size_t mark = reader_enter_index(reader, index);
    species->colour = usual_colours[index];
    const flurry_status status = object
                                     ? parameters_read(reader, species_parameters, object, species)
                                     : FAIL_MEMORY(reader->error);
    json_decref(object);
    reader_leave(reader, mark);
    return status;
}

flurry_status slime_keys_finish(Reader *reader, json_t *scene, SlimeSettings *slime) {
    if (!slime->plane.present) {
        return FLURRY_OK;
    }
    json_t *list = json_object_get(json_object_get(scene, "slime"), "species");
    size_t mark = reader_enter(reader, "slime.species");
    if (list && (!json_is_array(list) || json_array_size(list) > MOST_SPECIES)) {
        return REFUSE(reader,
                      "expected a list of at most %d species [{...}, ...], but found %s; to choose "
                      "only how many, use species_count",
                      MOST_SPECIES, reader_quote(list).text);
    }
    for (size_t index = 0; index < MOST_SPECIES; index++) {
        TRY(read_species(reader, list, index, &slime->species[index]));
    }
    reader_leave(reader, mark);
    if (slime->species_count == 0) {
        slime->species_count = max_int((int)json_array_size(list), 1);
    }
    slime->respawn = false;

    mark = reader_enter(reader, "slime.room");
    if (!slime->room.given) {
        slime->room.value = fmax((double)slime->agents, usual_room);
    } else if (slime->room.value < (double)slime->agents) {
        return REFUSE(reader, "%.0f is less than the %.0f agents", slime->room.value,
                      (double)slime->agents);
    }
    reader_leave(reader, mark);
    return FLURRY_OK;
}

void slime_keys_follow(const SlimeSettings *before, SlimeSettings *after) {
    if (after->respawn || after->spawn != before->spawn ||
        after->species_count != before->species_count) {
        after->respawn = false;
        after->respawns++;
        after->variety = after->keep_species ? after->variety : after->variety % LAST_VARIETY + 1;
    }
}
