#include "geometry/gaps.h"

#include "base/array.h"
#include "geometry/height_field.h"

#include <stdlib.h>

static const float usual_marks[] = {0, -999, -9999, -99999, -32767, -32768, 9999, 32767, 65535};

/* Further from sea level than any land, in metres. */
static const double impossible_height = 2e4;

/* A mark lies at least this far from the rest: in metres, and as a share of their range. */
static const double least_leap = 50;
static const double least_leap_share = 0.1;

enum { SWEEPS = 32 };

void gaps_open(float *heights, size_t count, float value) {
    for (size_t index = 0; index < count; index++) {
        heights[index] = heights[index] == value ? NAN : heights[index];
    }
}

size_t gaps_count(const float *heights, size_t count) {
    size_t gaps = 0;
    for (size_t index = 0; index < count; index++) {
        gaps += isnan(heights[index]) != 0;
    }
    return gaps;
}

static bool is_usual_mark(float height) {
    bool is_mark = false;
    for (size_t index = 0; index < COUNT_OF(usual_marks); index++) {
        is_mark = is_mark || height == usual_marks[index];
    }
    return is_mark;
}

Suspect gaps_suspect(const float *heights, size_t count, double metres) {
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t index = 0; index < count; index++) {
        if (fabs(heights[index] * metres) < impossible_height && !is_usual_mark(heights[index])) {
            low = fmin(low, heights[index]);
            high = fmax(high, heights[index]);
        }
    }
    const double leap = fmax(least_leap / metres, least_leap_share * (high - low));
    Suspect suspect = {0};
    for (size_t index = 0; low <= high && index < count; index++) {
        const float height = heights[index];
        const bool is_far = height < low - leap || height > high + leap;
        const bool is_mark = is_usual_mark(height) || fabsf(height) > 1e6F;
        if (suspect.count ? height == suspect.value : is_far && is_mark) {
            suspect = (Suspect){height, suspect.count + 1};
        }
    }
    return suspect;
}

/* Each pixel is the mean of the known ones among the four that it covers. */
static void halve(const float *heights, int columns, int rows, float *coarse) {
    for (int row = 0; row < rows; row += 2) {
        for (int column = 0; column < columns; column += 2) {
            double sum = 0;
            int known = 0;
            for (int corner = 0; corner < 4; corner++) {
                const float height = heights[min_int(column + corner % 2, columns - 1) +
                                             (size_t)columns * min_int(row + corner / 2, rows - 1)];
                sum += isnan(height) ? 0 : height;
                known += !isnan(height);
            }
            *coarse++ = known ? (float)(sum / known) : NAN;
        }
    }
}

/* Gauss-Seidel on Laplace's equation. */
static void relax(float *heights, size_t columns, size_t rows, const size_t *gaps, size_t count) {
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (const size_t *gap = gaps; gap < gaps + count; gap++) {
            const size_t column = *gap % columns;
            const size_t row = *gap / columns;
            heights[*gap] = (float)(((double)heights[*gap - (column > 0)] +
                                     heights[*gap + (column + 1 < columns)] +
                                     heights[*gap - (row > 0) * columns] +
                                     heights[*gap + (row + 1 < rows) * columns]) /
                                    4);
        }
    }
}

/* A lattice of half the size, filled in the same way, gives the first guess. */
bool gaps_fill(float *heights, int columns, int rows) {
    const size_t count = gaps_count(heights, (size_t)columns * rows);
    if (count == 0) {
        return true;
    }
    const int coarse_columns = (columns + 1) / 2;
    const int coarse_rows = (rows + 1) / 2;
    float *coarse = array_new((size_t)coarse_columns * coarse_rows, sizeof *coarse);
    size_t *gaps = array_new(count, sizeof *gaps);
    bool done = coarse && gaps;
    if (done) {
        halve(heights, columns, rows, coarse);
        done = gaps_fill(coarse, coarse_columns, coarse_rows);
    }
    for (size_t index = 0, found = 0; done && found < count; index++) {
        if (isnan(heights[index])) {
            const size_t row = index / columns;
            gaps[found++] = index;
            heights[index] = (float)heights_between(coarse, coarse_columns, coarse_rows,
                                                    (index % columns + 0.5) / 2, (row + 0.5) / 2);
        }
    }
    if (done) {
        relax(heights, columns, rows, gaps, count);
    }
    free(coarse);
    free(gaps);
    return done;
}
