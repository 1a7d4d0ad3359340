#include "sim/collective.h"

#include "base/checksum.h"
#include "base/ranks.h"
#include "scene/changes.h"

/* How many collective calls the first rank is within. The ranks are the whole process's, and so is
 * this. */
static int depth;

static bool leads(void) {
    return ranks_count() > 1 && ranks_index() == 0;
}

flurry_status collective_begin(Collective call, const void *data, size_t bytes,
                               flurry_error *error) {
    if (leads() && depth++ == 0) {
        TRY(ranks_share(&(CollectiveRequest){call, bytes}, sizeof(CollectiveRequest), error));
        TRY(bytes ? ranks_share((void *)data, bytes, error) : FLURRY_OK);
    }
    return FLURRY_OK;
}

/* A wind that has blown up has done so for all, and its records are still to be finished. */
flurry_status collective_agree(flurry_status status, flurry_error *error) {
    const flurry_status shared = ranks_agree(status == FLURRY_DIVERGED ? FLURRY_OK : status, error);
    return shared ? shared : status;
}

flurry_status collective_end(flurry_status status, flurry_error *error) {
    return leads() && --depth == 0 ? collective_agree(status, error) : status;
}

flurry_status collective_compare_scenes(const Scene *scene, flurry_error *error) {
    if (ranks_count() == 1) {
        return FLURRY_OK;
    }
    Text text = {0};
    scene_write_resolved(scene, &text);
    const uint32_t own = checksum_extend(0, text.data, text.length);
    uint32_t first = own;
    text_free(&text);
    TRY(ranks_share(&first, sizeof first, error));
    return own == first ? FLURRY_OK
                        : FAIL(error, FLURRY_BAD_INPUT,
                               "%s: this is another scene than the first rank's. All need the same "
                               "arguments, and the same files at the same paths",
                               scene->source);
}
