#include "fuzz/harness/mutate.h"

#include "base/array.h"
#include "fuzz/target.h"
#include "support/test.h"

#include <ctype.h>
#include <glob.h>

enum { MOST_SEEDS = 64 };

extern const char fuzz_seeds[]; /* a pattern of paths */

typedef struct Span {
    size_t start, length;
} Span;

static const char *const odd_values[] = {
    "0",        "-0",       "-1",         "1",           "2",          "0.5",  "0.001", "1e-6",
    "1e-9",     "1e-40",    "5e-324",     "90",          "360",        "1000", "65536", "1e6",
    "1e9",      "-1e9",     "2147483648", "-2147483649", "4294967296", "1e15", "1e19",  "1e39",
    "1e308",    "-1e308",   "null",       "true",        "false",      "[]",   "{}",    "\"\"",
    "\"auto\"", "\"%s%n\"", "[0,0,0]",    "[[]]",        "",           "NaN",  "9999",  "-999"};

const Text *seeds_read(size_t *count) {
    static Text seeds[MOST_SEEDS];
    static size_t known;
    glob_t found;
    if (known == 0 && glob(fuzz_seeds, 0, NULL, &found) == 0) {
        for (; known < found.gl_pathc && known < MOST_SEEDS; known++) {
            FILE *file = fopen(found.gl_pathv[known], "rb");
            fuzz_require(file, "%s\n", found.gl_pathv[known]);
            for (int byte; (byte = fgetc(file)) != EOF;) {
                text_append_bytes(&seeds[known], &(char){(char)byte}, 1);
            }
            fclose(file);
        }
        globfree(&found);
    }
    fuzz_require(known > 0, "no file matches %s\n", fuzz_seeds);
    *count = known;
    return seeds;
}

static size_t below(uint64_t *random, size_t count) {
    return (size_t)(test_random(random) * (double)count);
}

static bool is_in_number(char letter) {
    return isdigit((unsigned char)letter) || letter == '.';
}

static bool is_in_word(char letter) {
    return isalpha((unsigned char)letter) || letter == '_';
}

static bool is_in_line(char letter) {
    return letter != '\n';
}

/* The run of such letters at or after a random place. */
static Span some_run(const Text *text, bool (*belongs)(char), uint64_t *random) {
    Span run = {below(random, text->length), 0};
    while (run.start < text->length && !belongs(text->data[run.start])) {
        run.start++;
    }
    while (run.start > 0 && belongs(text->data[run.start - 1])) {
        run.start--;
    }
    while (run.start + run.length < text->length && belongs(text->data[run.start + run.length])) {
        run.length++;
    }
    return run;
}

/* What follows one of the marks in JSON, up to the comma or bracket that ends it. */
static Span some_item(const Text *text, const char *marks, uint64_t *random) {
    Span item = {below(random, text->length), 0};
    while (item.start < text->length && !strchr(marks, text->data[item.start++])) {
    }
    for (int depth = 0; item.start + item.length < text->length; item.length++) {
        const char letter = text->data[item.start + item.length];
        depth += (letter == '{' || letter == '[') - (letter == '}' || letter == ']');
        if (depth < 0 || (depth == 0 && letter == ',')) {
            break;
        }
    }
    return item;
}

static void replace(Text *text, Span old, const char *bytes, size_t count) {
    Text changed = {0};
    text_append_bytes(&changed, text_string(text), old.start);
    text_append_bytes(&changed, bytes, count);
    text_append_bytes(&changed, text_string(text) + old.start + old.length,
                      text->length - old.start - old.length);
    text_free(text);
    *text = changed;
}

static void graft(Text *text, Span old, const Text *donor, Span taken) {
    replace(text, old, text_string(donor) + taken.start, taken.length);
}

/* Before one of the text's, with a separator between them. */
static void insert(Text *text, Span place, const Text *donor, Span taken, const char *separator) {
    place.length = 0;
    replace(text, place, separator, 1);
    graft(text, place, donor, taken);
}

void mutate(Text *text, uint64_t *random) {
    enum {
        NUMBER,
        VALUE = 4,
        WORD,
        DIGITS,
        SWAP,
        MEMBER,
        LINE = MEMBER + 2,
        DROP,
        BYTE,
        CUT,
        KINDS
    };
    size_t seed_count;
    const Text *seeds = seeds_read(&seed_count);
    const Text *donor = &seeds[below(random, seed_count)];
    const char *odd = odd_values[below(random, COUNT_OF(odd_values))];
    const size_t kind = below(random, KINDS);
    if (kind < VALUE) {
        replace(text, some_run(text, is_in_number, random), odd, strlen(odd));
    } else if (kind == VALUE) {
        replace(text, some_item(text, ":=", random), odd, strlen(odd));
    } else if (kind == WORD || kind == DIGITS) {
        bool (*belongs)(char) = kind == WORD ? is_in_word : is_in_number;
        const Span old = some_run(text, belongs, random);
        graft(text, old, donor, some_run(donor, belongs, random));
    } else if (kind == SWAP) {
        const Span old = some_item(text, ":,", random);
        graft(text, old, donor, some_item(donor, ":,", random));
    } else if (kind < LINE) {
        const Span place = some_item(text, "{", random);
        insert(text, place, donor, some_item(donor, "{,", random), ",");
    } else if (kind == LINE) {
        const Span place = some_run(text, is_in_line, random);
        insert(text, place, donor, some_run(donor, is_in_line, random), "\n");
    } else if (kind == DROP) {
        Span item = some_item(text, "{,", random);
        item.length += item.start + item.length < text->length;
        replace(text, item, "", 0);
    } else {
        const size_t at = below(random, text->length);
        const Span span = {at, kind == CUT ? text->length - at : text->length > 0};
        replace(text, span, &(char){(char)below(random, 256)}, kind == BYTE);
    }
}
