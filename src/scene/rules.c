#include "scene/rules.h"

#include "base/text.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

const char *pattern_subject(const char *pattern) {
    const char *colon = strchr(pattern, ':');
    return colon ? colon + 1 : "";
}

bool pattern_matches(const char *pattern, const char *name, const char *subject) {
    if (!pattern) {
        return true;
    }
    const size_t length = strcspn(pattern, ":");
    const char *wanted = pattern_subject(pattern);
    return strlen(name) == length && strncmp(pattern, name, length) == 0 &&
           (!*wanted || string_equal(wanted, subject) ||
            (string_equal(name, EVENT_KEY) && string_equal_any_case(wanted, subject)));
}

bool rules_await(const Rules *rules, const char *name, const char *subject) {
    for (size_t index = 0; index < rules->count; index++) {
        const char *on = rules->at[index].on;
        if (on && *pattern_subject(on) && pattern_matches(on, name, subject)) {
            return true;
        }
    }
    return false;
}

void rules_free(Rules *rules) {
    free(rules->at);
    free(rules->commands);
    json_decref(rules->strings);
}
