/* Reading a scene's `events`. */
#include "base/array.h"
#include "scene/actions.h"
#include "scene/rules.h"
#include "scene/tables/tables.h"
#include "scene/triggers.h"

#include <stdlib.h>
#include <string.h>

typedef flurry_status Pass(Reader *reader, Scene *scene, json_t *object, Rule *rule);

static flurry_status read_rule(Reader *reader, Scene *scene, json_t *object, Rule *rule) {
    TRY(parameters_read(reader, event_parameters, object, rule));
    return actions_read(reader, scene, object, rule);
}

/* Names are checked last, as any event may spawn or emit what another waits for. */
flurry_status rules_read(Reader *reader, Scene *scene) {
    static Pass *const passes[] = {read_rule, trigger_check, actions_check};
    const json_t *list = json_object_get(scene->json, "events");
    Rules *rules = &scene->rules;
    if (list && !json_is_array(list)) {
        return REFUSE_VALUE(reader, "a list [{...}, ...]", list);
    }
    rules->count = json_array_size(list);
    rules->at = array_new(rules->count, sizeof *rules->at);
    rules->strings = json_pack("{s[] s{}}", "kept", "spawned");
    TRY(rules->at && rules->strings ? FLURRY_OK : FAIL_MEMORY(reader->error));
    for (size_t pass = 0; pass < COUNT_OF(passes); pass++) {
        for (size_t index = 0; index < rules->count; index++) {
            const size_t mark = reader_enter_index(reader, index);
            TRY(passes[pass](reader, scene, json_array_get(list, index), &rules->at[index]));
            reader_leave(reader, mark);
        }
    }
    return FLURRY_OK;
}
