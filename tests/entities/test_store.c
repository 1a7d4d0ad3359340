#include "entities/store.h"

#include "base/array.h"
#include "support/test.h"

enum { NUMBER, WIDE, TAG, COUNT = 3000 };

static EntityStore empty_store(void) {
    return (EntityStore){.component_bytes = {[NUMBER] = sizeof(int), [WIDE] = 200}};
}

static int *number_of(const EntityStore *store, EntityHandle entity) {
    return store_get(store, entity, NUMBER);
}

/* Returns the sum of their numbers. */
static long walk(const EntityStore *store, Query query, size_t *chunks) {
    long sum = 0;
    *chunks = 0;
    for (Chunk *chunk = NULL; (chunk = store_next_chunk(store, query, chunk)); ++*chunks) {
        const int *numbers = chunk_array(chunk, NUMBER);
        for (size_t row = 0; row < chunk_count(chunk); row++) {
            sum += numbers[row];
        }
    }
    return sum;
}

TEST(handles_outlast_other_entities_and_changes_of_archetype) {
    EntityStore store = empty_store();
    EntityHandle handles[COUNT];
    for (int index = 0; index < COUNT; index++) {
        handles[index] =
            store_create(&store, COMPONENT_BIT(NUMBER) | (index % 2 ? COMPONENT_BIT(WIDE) : 0));
        *number_of(&store, handles[index]) = index;
    }
    long tagged = 0;
    long others = 0;
    for (int index = 0; index < COUNT; index++) {
        if (index % 3 == 0) {
            store_destroy(&store, handles[index]);
        } else if (index % 5 == 0) {
            assert_true(store_set_components(&store, handles[index],
                                             COMPONENT_BIT(NUMBER) | COMPONENT_BIT(TAG)));
            tagged += index;
        } else {
            others += index;
        }
    }
    for (int index = 0; index < COUNT; index++) {
        const int *number = number_of(&store, handles[index]);
        assert_true(index % 3 ? number && *number == index : !number);
    }
    size_t chunks = 0;
    assert_int_equal(walk(&store, (Query){.any_of = COMPONENT_BIT(TAG)}, &chunks), tagged);
    assert_int_equal(walk(&store, (Query){COMPONENT_BIT(NUMBER), COMPONENT_BIT(TAG)}, &chunks),
                     others);
    assert_in_range(chunks, 3, 13);
    store_free(&store);
}

TEST(a_stale_handle_is_noticed_though_its_slot_and_its_chunk_are_used_again) {
    EntityStore store = empty_store();
    const EntityHandle first = store_create(&store, COMPONENT_BIT(NUMBER));
    const Chunk *chunk = store_next_chunk(&store, (Query){.any_of = COMPONENT_BIT(NUMBER)}, NULL);
    *number_of(&store, first) = 7;
    store_destroy(&store, first);

    const EntityHandle second = store_create(&store, COMPONENT_BIT(NUMBER) | COMPONENT_BIT(WIDE));
    assert_int_equal(second.slot, first.slot);
    assert_ptr_equal(store_next_chunk(&store, (Query){.any_of = COMPONENT_BIT(WIDE)}, NULL), chunk);
    assert_int_equal(*number_of(&store, second), 0);
    assert_null(number_of(&store, first));
    store_destroy(&store, first);
    assert_true(store_is_alive(&store, second));
    assert_false(store_is_alive(&store, (EntityHandle){0}));
    store_free(&store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(handles_outlast_other_entities_and_changes_of_archetype),
        cmocka_unit_test(a_stale_handle_is_noticed_though_its_slot_and_its_chunk_are_used_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
