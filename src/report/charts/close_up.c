#include "report/charts/close_up.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

typedef struct Crop {
    const Footprint *whole;
    int first[2]; /* pixel */
    Footprint part;
    bool failed;
} Crop;

static Crop crop_to(const Footprint *whole, Bounds area) {
    const Vec3 low = footprint_place(whole, area.low);
    const Vec3 high = footprint_place(whole, area.high);
    const int limits[] = {whole->width, whole->height};
    int size[2];
    Crop crop = {whole, .part = *whole};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        const int first = crop.first[axis] =
            (int)clamp(low.at[axis] / whole->cell, 0, limits[axis] - 1);
        size[axis] = (int)clamp(ceil(high.at[axis] / whole->cell) - first, 1, limits[axis] - first);
        crop.part.corner.at[axis] += first * whole->cell;
    }
    crop.part.width = size[AXIS_X];
    crop.part.height = size[AXIS_Y];
    return crop;
}

/* The caller frees it. A map that lacks the raster has NULL. */
static float *crop_raster(Crop *crop, const float *raster) {
    const size_t width = (size_t)crop->part.width;
    float *part = raster ? array_new(footprint_count(&crop->part), sizeof *part) : NULL;
    crop->failed = crop->failed || (raster && !part);
    for (size_t y = 0; part && y < (size_t)crop->part.height; y++) {
        memcpy(&part[y * width],
               &raster[crop->first[AXIS_X] + (crop->first[AXIS_Y] + y) * crop->whole->width],
               width * sizeof *part);
    }
    return part;
}

static Marks move_marks(Crop *crop, const Marks *marks) {
    const Vec3 shift = vec3_subtract(crop->whole->corner, crop->part.corner);
    Marks moved = {array_new(marks->count, sizeof *moved.at), 0};
    crop->failed = crop->failed || !moved.at;
    for (; !crop->failed && moved.count < marks->count; moved.count++) {
        const Mark *mark = &marks->at[moved.count];
        Vec3 *points = array_new(mark->count, sizeof *points);
        for (size_t index = 0; points && index < mark->count; index++) {
            points[index] = vec3_add(mark->points[index], shift);
        }
        moved.at[moved.count] = *mark;
        moved.at[moved.count].points = points;
        crop->failed = !points;
    }
    return moved;
}

void close_up_append(Text *page, const Map *map, Bounds area) {
    Crop crop = crop_to(&map->footprint, area);
    Map part = *map;
    const float **const rasters[] = {&part.values, &part.surface, &part.flow[AXIS_X],
                                     &part.flow[AXIS_Y]};
    float *copies[COUNT_OF(rasters)];
    for (size_t index = 0; index < COUNT_OF(rasters); index++) {
        *rasters[index] = copies[index] = crop_raster(&crop, *rasters[index]);
    }
    part.footprint = crop.part;
    part.marks = move_marks(&crop, &map->marks);
    if (crop.failed) {
        page->failed = true;
    } else {
        map_append_svg(page, &part);
    }
    marks_free(&part.marks);
    for (size_t index = 0; index < COUNT_OF(copies); index++) {
        free(copies[index]);
    }
}
