#include "io/model/importer.h"

#include "base/array.h"
#include "base/file.h"
#include "base/system/library.h"
#include "base/system/process.h"
#include "io/mesh_file.h"

#include <stdlib.h>

enum { BATCH = 1024, LONGEST_WORDS = 1000 };

typedef struct Receiver {
    const ModelRequest *request;
    Exclusions *exclusions;
    Model *model;
    Process *process;
    bool *dropped; /* each part so far */
    size_t part_count, capacity;
    StreamPart part; /* the last, and its name */
    char name[LONGEST_WORDS];
    size_t triangles; /* with those that are dropped */
    flurry_error *error;
} Receiver;

static flurry_status refuse_damaged(const Receiver *receiver) {
    return FAIL(receiver->error, FLURRY_BAD_INPUT,
                "%s: the file is damaged: its reader crashed on it, or ran out of time or memory",
                receiver->request->path);
}

static flurry_status receive(const Receiver *receiver, void *data, size_t bytes) {
    return process_read(receiver->process, data, bytes) ? FLURRY_OK : refuse_damaged(receiver);
}

/* Keeps the start of a text that is too long. */
static flurry_status receive_words(const Receiver *receiver, size_t bytes,
                                   char words[LONGEST_WORDS]) {
    const size_t kept = bytes < LONGEST_WORDS ? bytes : LONGEST_WORDS - 1;
    words[kept] = '\0';
    TRY(receive(receiver, words, kept));
    words[string_fit(words, LONGEST_WORDS - 5)] = '\0';
    for (char rest; bytes > kept; bytes--) {
        TRY(receive(receiver, &rest, 1));
    }
    return FLURRY_OK;
}

/* What is excluded takes its children with it, but a site leaves the buildings that stand on it. */
static flurry_status receive_part(Receiver *receiver, size_t bytes) {
    TRY(receive(receiver, &receiver->part, sizeof receiver->part));
    TRY(receive_words(receiver, bytes - sizeof receiver->part, receiver->name));
    if (!ARRAY_RESERVE(receiver->dropped, receiver->capacity, receiver->part_count + 1)) {
        return FAIL_MEMORY(receiver->error);
    }
    const size_t parent = (size_t)receiver->part.parent;
    const bool inherits = parent < receiver->part_count && receiver->dropped[parent] &&
                          !part_is_named(receiver->name, "IfcBuilding");
    receiver->dropped[receiver->part_count++] =
        exclusions_match(receiver->exclusions, receiver->name) || inherits;
    if (receiver->part.is_listed) {
        exclusions_list(receiver->exclusions, receiver->name);
    }
    return FLURRY_OK;
}

static bool is_kept(const Receiver *receiver) {
    return receiver->part_count > 0 && !receiver->dropped[receiver->part_count - 1];
}

static flurry_status receive_vertices(const Receiver *receiver, size_t count) {
    Model *model = receiver->model;
    Vec3 batch[BATCH];
    for (size_t done = 0; done < count; done += BATCH) {
        const size_t taken = count - done < BATCH ? count - done : BATCH;
        TRY(receive(receiver, batch, taken * sizeof *batch));
        for (const Vec3 *point = batch; is_kept(receiver) && point < batch + taken; point++) {
            if (!(vec3_length(*point) < 1e38)) {
                return FAIL(receiver->error, FLURRY_BAD_INPUT,
                            "%s: a vertex is not a finite number", receiver->request->path);
            }
            model->anchor = model->mesh.vertex_count ? model->anchor : *point;
            mesh_add_vertex(&model->mesh, vec3_subtract(*point, model->anchor));
        }
    }
    return FLURRY_OK;
}

static flurry_status receive_triangles(const Receiver *receiver, const StreamSurface *surface,
                                       uint32_t first) {
    uint32_t batch[BATCH][3];
    const size_t count = surface->triangle_count;
    for (size_t done = 0; done < count; done += BATCH) {
        const size_t taken = count - done < BATCH ? count - done : BATCH;
        TRY(receive(receiver, batch, taken * sizeof *batch));
        for (size_t index = 0; is_kept(receiver) && index < taken; index++) {
            const uint32_t *at = batch[index];
            const uint32_t end = surface->vertex_count;
            if (at[0] >= end || at[1] >= end || at[2] >= end) {
                return refuse_damaged(receiver);
            }
            mesh_add_triangle(&receiver->model->mesh, first + at[0], first + at[1], first + at[2]);
        }
    }
    return FLURRY_OK;
}

static uint8_t to_byte(float channel) {
    return (uint8_t)lround(UINT8_MAX * clamp(channel, 0, 1));
}

static flurry_status receive_surface(Receiver *receiver) {
    Model *model = receiver->model;
    const uint32_t first = (uint32_t)model->mesh.vertex_count;
    StreamSurface surface;
    TRY(receive(receiver, &surface, sizeof surface));
    receiver->triangles += surface.triangle_count;
    TRY(mesh_file_check_count(receiver->request->path, receiver->triangles, receiver->error));
    TRY(receive_vertices(receiver, surface.vertex_count));
    TRY(receive_triangles(receiver, &surface, first));
    if (is_kept(receiver)) {
        const float *colour = surface.colour;
        mesh_paint(&model->mesh,
                   surface.has_colour
                       ? (Colour){to_byte(colour[0]), to_byte(colour[1]), to_byte(colour[2])}
                       : receiver->request->plain);
        model->rounding = fmax(model->rounding, surface.rounding);
        model->has_site = model->has_site || receiver->part.is_terrain;
    }
    return FLURRY_OK;
}

static flurry_status receive_record(Receiver *receiver, const StreamHeader *header) {
    char words[LONGEST_WORDS];
    switch (header->kind) {
    case STREAM_FRAME:
        return receive(receiver, &receiver->model->frame, sizeof(FileFrame));
    case STREAM_PART:
        return receive_part(receiver, header->bytes);
    case STREAM_SURFACE:
        return receive_surface(receiver);
    case STREAM_FAULT:
        TRY(receive_words(receiver, header->bytes, words));
        if (is_kept(receiver)) {
            model_add_fault(receiver->model, receiver->name, words);
        }
        return FLURRY_OK;
    case STREAM_REFUSAL:
        TRY(receive_words(receiver, header->bytes, words));
        return FAIL(receiver->error, FLURRY_BAD_INPUT, "%s: %s", receiver->request->path, words);
    case STREAM_END:
        return FLURRY_OK;
    default:
        return refuse_damaged(receiver);
    }
}

static flurry_status receive_all(Receiver *receiver) {
    for (StreamHeader header = {0}; header.kind != STREAM_END;) {
        TRY(receive(receiver, &header, sizeof header));
        TRY(receive_record(receiver, &header));
    }
    return FLURRY_OK;
}

flurry_status importer_read(const char *program, const ModelRequest *request, const Text *text,
                            Exclusions *exclusions, Model *model, flurry_error *error) {
    Receiver receiver = {request, exclusions, model, .error = error};
    const Label bytes = label_format("%jd", (intmax_t)file_stamp(request->path).bytes);
    char *path = module_path(program);
    flurry_status status =
        path ? process_start_filter((const char *[]){path, request->path, bytes.text, NULL},
                                    text->data, text->length, &receiver.process, error)
             : FAIL_MEMORY(error);
    if (!status) {
        status = receive_all(&receiver);
        process_abandon(receiver.process);
    }
    free(receiver.dropped);
    free(path);
    return status;
}
