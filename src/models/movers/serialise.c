#include "models/movers/serialise.h"

#include "base/text.h"

static const Column mover_columns[] = {
    {COLUMN("shift", Mover, shift)},
    {COLUMN("before", Mover, before)},
    {COLUMN("speed", Mover, speed)},
    {COLUMN("next_departure", Mover, motion.next_departure), WITHIN(-INFINITY, INFINITY)},
    {COLUMN("since_start", Mover, motion.progress.since_start)},
    {COLUMN("on_trip", Mover, motion.progress.on_trip)},
    {COLUMN("frame", Mover, body.frame)},
    {COLUMN("velocity", Mover, body.velocity)},
    {COLUMN("spin", Mover, body.spin)},
    {COLUMN("nudge", Mover, body.nudge)},
    {COLUMN("wind", Mover, surroundings.wind)},
    {COLUMN("patch.first", Mover, surroundings.patch.first)},
    {COLUMN("patch.spacing", Mover, surroundings.patch.spacing)},
    {COLUMN("bed", Mover, surroundings.snow)},
    {0},
};

/* What tells one mover from another. */
typedef struct Identity {
    const char *name;
    uint64_t triangles;
} Identity;

static const Column identity_columns[] = {
    {COLUMN("name", Identity, name)},
    {COLUMN("triangles", Identity, triangles)},
    {0},
};

static void serialise_identities(const Movers *movers, Archive *archive) {
    size_t count = movers->count;
    Identity *own = archive_room(archive, count, sizeof *own);
    for (size_t index = 0; own && index < count; index++) {
        own[index] = (Identity){movers->at[index].name, movers->at[index].mesh.triangle_count};
    }
    const Identity *kept =
        archive_list(archive, "movers", identity_columns, own, &count, sizeof *own);
    if (count != movers->count) {
        archive_refuse(archive, "movers");
    }
    for (size_t index = 0; own && count == movers->count && index < count; index++) {
        if (!string_equal(kept[index].name, own[index].name) ||
            kept[index].triangles != own[index].triangles) {
            archive_fail(archive, FLURRY_BAD_INPUT,
                         "%s: cannot be resumed with other geometry: it has the mover \"%s\", of "
                         "%llu triangles, where the scene has \"%s\", of %llu",
                         archive_path(archive), kept[index].name,
                         (unsigned long long)kept[index].triangles, own[index].name,
                         (unsigned long long)own[index].triangles);
        }
    }
}

void movers_serialise(Movers *movers, Archive *archive) {
    serialise_identities(movers, archive);
    archive_rows(archive, "movers", mover_columns, movers->at, movers->count, sizeof(Mover));
}
