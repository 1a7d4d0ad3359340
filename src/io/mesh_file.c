#include "io/mesh_file.h"

#include "base/array.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/limits.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STL_HEADER = 84, STL_TRIANGLE = 50, GLB_HEADER = 12, HEAD = 4096, TAIL = 4096 };

/* Each of these gives the sign that a file is cut short, or NULL. */
typedef const char *Check(const Text *file);

static uint32_t little_endian(const char *bytes, size_t count) {
    uint32_t value = 0;
    while (count-- > 0) {
        value = value << 8 | (uint8_t)bytes[count];
    }
    return value;
}

static const char *tail_of(const Text *file) {
    return file->data + (file->length > TAIL ? file->length - TAIL : 0);
}

static size_t count_words(const char *line) {
    size_t count = 0;
    for (line += strspn(line, " \t\r"); *line && *line != '\n'; line += strspn(line, " \t\r")) {
        line += strcspn(line, " \t\r\n");
        count++;
    }
    return count;
}

static const char *check_stl(const Text *file) {
    if (strlen(file->data) == file->length) {
        const bool is_text = strncmp(file->data + strspn(file->data, " \t\r\n"), "solid", 5) == 0;
        const char *last = tail_of(file);
        while (strstr(last + 1, "facet")) {
            last = strstr(last + 1, "facet");
        }
        return is_text && !strstr(last, "endsolid") ? "it does not end with \"endsolid\"" : NULL;
    }
    const bool is_short =
        file->length < STL_HEADER ||
        (file->length - STL_HEADER) / STL_TRIANGLE < little_endian(file->data + STL_HEADER - 4, 4);
    return is_short ? "it has fewer triangles than a binary STL's header says" : NULL;
}

static const char *check_dxf(const Text *file) {
    return strstr(file->data, "SECTION") && !strstr(tail_of(file), "EOF")
               ? "it does not end with \"EOF\""
               : NULL;
}

static const char *check_glb(const Text *file) {
    const bool is_short =
        strncmp(file->data, "glTF", 4) == 0 &&
        (file->length < GLB_HEADER || file->length < little_endian(file->data + GLB_HEADER - 4, 4));
    return is_short ? "it has fewer bytes than its header says" : NULL;
}

static const char *check_obj(const Text *file) {
    const char *end = strrchr(file->data, '\n');
    const char *line = end ? end + 1 : file->data;
    const bool is_half_a_face =
        *line == 'f' && (count_words(line) < 4 || file->data[file->length - 1] == '/');
    return *line == 'v'     ? "it stops at a vertex"
           : is_half_a_face ? "its last face is incomplete"
                            : NULL;
}

static size_t ply_type_bytes(const char *type) {
    return strstr(type, "char") || strchr(type, '8')      ? 1
           : strstr(type, "short") || strstr(type, "16")  ? 2
           : strstr(type, "double") || strstr(type, "64") ? 8
                                                          : 4;
}

enum { MOST_PROPERTIES = 64 };

typedef struct PlyElement {
    unsigned long long count;
    int property_count;
    size_t length_bytes[MOST_PROPERTIES]; /* of a list; else 0 */
    size_t item_bytes[MOST_PROPERTIES];
} PlyElement;

/* The lines of a header from one that starts an element. */
static PlyElement read_ply_element(const char *line) {
    const char *number = strchr(line + strlen("element "), ' ');
    PlyElement element = {.count = number ? strtoull(number, NULL, 10) : 0};
    while ((line = strchr(line, '\n')) && *++line != 'e' &&
           element.property_count < MOST_PROPERTIES) {
        char length[16];
        char item[16];
        if (sscanf(line, "property list %15s %15s", length, item) == 2) {
            element.length_bytes[element.property_count] = ply_type_bytes(length);
            element.item_bytes[element.property_count++] = ply_type_bytes(item);
        } else if (sscanf(line, "property %15s", item) == 1) {
            element.item_bytes[element.property_count++] = ply_type_bytes(item);
        }
    }
    return element;
}

/* These two return the offset after one record, which is past the end if that is incomplete. */
static size_t skip_text_record(const Text *file, size_t at, const PlyElement *element) {
    const char *line = file->data + at + strspn(file->data + at, " \r\n");
    const size_t listed = element->length_bytes[0] ? strtoul(line, NULL, 10) : 0;
    return count_words(line) < element->property_count + listed
               ? SIZE_MAX
               : (size_t)(line - file->data) + strcspn(line, "\n");
}

static size_t skip_binary_record(const Text *file, size_t at, const PlyElement *element,
                                 bool is_big_endian) {
    for (int index = 0; index < element->property_count; index++) {
        const size_t bytes = element->length_bytes[index];
        if (at + bytes > file->length) {
            return SIZE_MAX;
        }
        size_t items = bytes == 0;
        for (size_t byte = 0; byte < bytes && byte < 4; byte++) {
            items =
                items << 8 | (uint8_t)file->data[at + (is_big_endian ? byte : bytes - 1 - byte)];
        }
        at += bytes + items * element->item_bytes[index];
    }
    return at;
}

static const char *check_ply(const Text *file) {
    const char *body = strstr(file->data, "end_header");
    if (strncmp(file->data, "ply", 3) != 0) {
        return NULL;
    }
    if (!body || !strchr(body, '\n')) {
        return "its header does not end";
    }
    const bool is_text = strstr(file->data, "format ascii");
    const bool is_big_endian = strstr(file->data, "format binary_big_endian");
    size_t at = (size_t)(strchr(body, '\n') + 1 - file->data);
    for (const char *line = file->data; line < body; line = strchr(line, '\n') + 1) {
        const PlyElement element =
            strncmp(line, "element ", 8) == 0 ? read_ply_element(line) : (PlyElement){0};
        for (unsigned long long done = 0; element.property_count && done < element.count; done++) {
            at = is_text ? skip_text_record(file, at, &element)
                         : skip_binary_record(file, at, &element, is_big_endian);
            if (at > file->length) {
                return "it has fewer vertices or faces than its header says";
            }
        }
    }
    return NULL;
}

/* Each of these counts faces, of which each is at least a triangle, in a file's text or its start.
 */
typedef size_t Count(const char *file);

static size_t count_stl_header(const char *start) {
    const size_t count = little_endian(start + STL_HEADER - 4, 4);
    /* Text has no byte as small as the last of any count that a file within the limit could hold.
     */
    return start[STL_HEADER - 1] >= 0 && start[STL_HEADER - 1] < '\t' ? count : 0;
}

static size_t count_ply_header(const char *start) {
    const char *line = strstr(start, "\nelement face ");
    return line ? strtoull(line + strlen("\nelement face "), NULL, 10) : 0;
}

/* Stops counting past the limit. */
static size_t count_obj_faces(const char *text) {
    size_t count = 0;
    for (const char *at = text; count <= MOST_FILE_TRIANGLES && (at = strchr(at, 'f')); at++) {
        count += at > text && at[-1] == '\n';
    }
    return count;
}

flurry_status mesh_file_check_count(const char *path, size_t triangles, flurry_error *error) {
    return triangles > MOST_FILE_TRIANGLES
               ? FAIL(error, FLURRY_BAD_INPUT,
                      "%s: a mesh may have at most %d triangles; simplify it, as detail finer than "
                      "a cell is lost anyway",
                      path, MOST_FILE_TRIANGLES)
               : FLURRY_OK;
}

typedef struct Format {
    const char *extension;
    Check *check;
    Count *count_in_header;
    Count *count_in_whole;
} Format;

static bool has_byte_order_mark(const Text *file) {
    return strncmp(file->data, "\xEF\xBB\xBF", 3) == 0 || strncmp(file->data, "\xFF\xFE", 2) == 0 ||
           strncmp(file->data, "\xFE\xFF", 2) == 0;
}

static flurry_status refuse_cut(const char *path, const char *sign, flurry_error *error) {
    return FAIL(error, FLURRY_BAD_INPUT, "%s: the file is cut short, or of another kind: %s", path,
                sign);
}

flurry_status mesh_file_read(const char *path, size_t most_bytes, Text *text, flurry_error *error) {
    TRY(file_read(path, most_bytes, text, error));
    if (!has_byte_order_mark(text)) {
        return FLURRY_OK;
    }
    text_free(text);
    return file_read_text(path, most_bytes, text, error);
}

flurry_status mesh_file_check_ifc(const char *path, const Text *text, flurry_error *error) {
    const char *sign = text->length == 0 || !strstr(text->data, "ISO-10303-21")
                           ? "it does not start with \"ISO-10303-21\", as IFC in text does"
                       : !strstr(tail_of(text), "END-ISO-10303-21")
                           ? "it does not end with \"END-ISO-10303-21\""
                           : NULL;
    return sign ? refuse_cut(path, sign, error) : FLURRY_OK;
}

static flurry_status check_as(const Format *format, const char *path, Text *decoded,
                              flurry_error *error) {
    if (format->count_in_header) {
        char start[HEAD];
        file_peek(path, start, sizeof start);
        TRY(mesh_file_check_count(path, format->count_in_header(start), error));
    }
    Text file = {0};
    flurry_status status = file_read(path, MOST_DATA_BYTES, &file, error);
    if (!status && has_byte_order_mark(&file)) {
        status = file_read_text(path, MOST_DATA_BYTES, decoded, error);
    }
    const Text *whole = decoded->length ? decoded : &file;
    if (!status && format->count_in_whole) {
        status = mesh_file_check_count(path, format->count_in_whole(whole->data), error);
    }
    const char *sign = status ? NULL : format->check(whole);
    text_free(&file);
    return sign ? refuse_cut(path, sign, error) : status;
}

flurry_status mesh_file_check(const char *path, Text *decoded, flurry_error *error) {
    static const Format formats[] = {{"stl", check_stl, count_stl_header, NULL},
                                     {"dxf", check_dxf, NULL, NULL},
                                     {"glb", check_glb, NULL, NULL},
                                     {"obj", check_obj, NULL, count_obj_faces},
                                     {"ply", check_ply, count_ply_header, NULL}};
    TRY(file_check_size(path, MOST_DATA_BYTES, error));
    for (size_t index = 0; index < COUNT_OF(formats); index++) {
        if (string_equal_any_case(path_extension(path), formats[index].extension)) {
            return check_as(&formats[index], path, decoded, error);
        }
    }
    return FLURRY_OK;
}
