#include "monitors/peaks.h"

#include "grid/serialise.h"
#include "monitors/shared.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static const Column peak_columns[] = {
    {COLUMN("cell", PlacedPeak, cell)},
    {COLUMN("mass", PlacedPeak, mass), WITHIN(0, 1e18)},
    {COLUMN("seconds", PlacedPeak, seconds), WITHIN(0, DBL_MAX)},
    {0},
};

static const Column since_columns[] = {{COLUMN("since", Peaks, since), WITHIN(0, DBL_MAX)}, {0}};

double peaks_bytes(const Layout *layout) {
    return (double)cover_likely_surfaces(layout) * sizeof(Peak);
}

void peaks_init(Peaks *peaks, const Cover *cover) {
    *peaks = (Peaks){.cover = cover,
                     .program = grid_program(cover->grid, "monitors/peaks.cl", ""),
                     .values = cover_fit_buffer(cover, NULL, sizeof(Peak))};
    peaks_track(peaks, 0);
}

void peaks_track(const Peaks *peaks, double storm_seconds) {
    const Cover *cover = peaks->cover;
    if (cover) {
        uint32_t halves[2];
        memcpy(halves, &storm_seconds, sizeof halves);
        LAUNCH(peaks->program, "track_peaks", cover_range(cover), peaks->values, cover->surfaces,
               cover->surface_count, halves[0], halves[1]);
    }
}

/* The caller frees it; NULL if the device has failed. */
static void *read_own(const Cover *cover, const Buffer *buffer, size_t item_bytes) {
    const size_t count = (size_t)cover->surface_count;
    void *items = device_new_array(cover->grid->device, count, item_bytes);
    buffer_read(buffer, 0, items, count * item_bytes);
    return items;
}

/* Fills in those of the block's floors. */
static void list_own(const Peaks *peaks, PlacedPeak *placed) {
    const Cover *cover = peaks->cover;
    Peak *values = read_own(cover, peaks->values, sizeof *values);
    Surface *surfaces = read_own(cover, cover->surfaces, sizeof *surfaces);
    int32_t *numbers = read_own(cover, cover->numbers, sizeof *numbers);
    for (int index = 0; values && surfaces && numbers && index < cover->surface_count; index++) {
        PlacedPeak *peak = &placed[numbers[index]];
        memcpy(peak->cell, surfaces[index].cell, sizeof peak->cell);
        memcpy(&peak->seconds, values[index].seconds, sizeof peak->seconds);
        peak->mass = values[index].mass;
    }
    free(numbers);
    free(surfaces);
    free(values);
}

PlacedPeak *peaks_gather(const Peaks *peaks) {
    const Cover *cover = peaks->cover;
    PlacedPeak *placed = device_new_array(cover->grid->device, cover->floor_count, sizeof *placed);
    if (placed) {
        list_own(peaks, placed);
        grid_gather_bytes(cover->grid, placed, cover->floor_count * sizeof *placed);
    }
    return placed;
}

void peaks_scatter(Peaks *peaks, const PlacedPeak *placed, size_t count) {
    const Cover *cover = peaks->cover;
    const PlacedPeak *end = placed + count;
    Surface *surfaces = read_own(cover, cover->surfaces, sizeof *surfaces);
    Peak *values =
        device_new_array(cover->grid->device, (size_t)cover->surface_count, sizeof *values);
    for (int index = 0; surfaces && values && index < cover->surface_count; index++) {
        while (placed < end && floor_comes_before(placed->cell, surfaces[index].cell)) {
            placed++;
        }
        if (placed < end && !floor_comes_before(surfaces[index].cell, placed->cell)) {
            values[index].mass = placed->mass;
            memcpy(values[index].seconds, &placed->seconds, sizeof placed->seconds);
        }
    }
    peaks->values = cover_fit_buffer(cover, peaks->values, sizeof(Peak));
    buffer_write(peaks->values, 0, values, (size_t)cover->surface_count * sizeof *values);
    free(values);
    free(surfaces);
}

void peaks_keep(Peaks *peaks, Archive *archive, double storm_seconds) {
    const Cover *cover = peaks->cover;
    if (archive_is_reading(archive) && archive_count(archive, "peaks") == 0) {
        peaks_scatter(peaks, &(PlacedPeak){0}, 0);
        peaks_track(peaks, peaks->since = storm_seconds);
        return;
    }
    const size_t count =
        archive_length(archive, "peaks", cover->floor_count, layout_cells(&cover->grid->domain));
    PlacedPeak *placed = archive_room(archive, count, sizeof *placed);
    if (placed && !archive_is_reading(archive)) {
        list_own(peaks, placed);
        keep_gather(archive, placed, count * sizeof *placed);
    }
    archive_rows(archive, "peaks", peak_columns, placed, placed ? count : 0, sizeof *placed);
    ARCHIVE_STRUCT(archive, "peaks", since_columns, peaks);
    if (placed && archive_is_reading(archive)) {
        peaks_scatter(peaks, placed, count);
    }
}
