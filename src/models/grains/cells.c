/* The grains on the host, a byte a cell. */
#include "base/array.h"
#include "grid/serialise.h"
#include "models/grains/grains.h"

#include <stdlib.h>
#include <string.h>

enum { FIXED_WALL = 1 << WALL | 1 << FIXED };

static size_t word_count(const Board *board) {
    return (size_t)board->words * (size_t)(board->height + 1);
}

uint8_t *grains_read_cells(const Grains *grains) {
    const Board *board = &grains->board;
    Word *words = device_new_array(grains->plane->grid->device, word_count(board), sizeof *words);
    uint8_t *cells = words ? device_new_array(grains->plane->grid->device,
                                              (size_t)board->height + 1, (size_t)board->width)
                           : NULL;
    if (cells) {
        buffer_read(grains->cells, 0, words, word_count(board) * sizeof *words);
    }
    for (size_t z = 0; cells && z < (size_t)board->height; z++) {
        for (int x = 0; x < board->width; x++) {
            const Word *word = &words[z * board->words + x / WORD_CELLS];
            for (int trait = 0; trait < TRAIT_COUNT; trait++) {
                cells[z * board->width + x] |= (word->is[trait] >> x % WORD_CELLS & 1) << trait;
            }
        }
    }
    free(words);
    return cells;
}

static uint8_t cell_or_border(const Board *board, const uint8_t *cells, int x, size_t z) {
    if (x >= board->width) {
        return FIXED_WALL;
    }
    return z < (size_t)board->height ? cells[z * board->width + x]
           : board->end == SIDE_OPEN ? 0
                                     : FIXED_WALL;
}

void grains_write_cells(Grains *grains, const uint8_t *cells) {
    const Board *board = &grains->board;
    const size_t rows = (size_t)board->height + 1;
    Word *words = device_new_array(grains->plane->grid->device, word_count(board), sizeof *words);
    if (!words) {
        return;
    }
    for (size_t z = 0; z < rows; z++) {
        for (int x = 0; x < board->words * WORD_CELLS; x++) {
            Word *word = &words[z * board->words + x / WORD_CELLS];
            for (unsigned cell = cell_or_border(board, cells, x, z), trait = 0; cell; cell >>= 1) {
                word->is[trait++] |= (uint64_t)(cell & 1) << x % WORD_CELLS;
            }
        }
    }
    buffer_write(grains->cells, 0, words, word_count(board) * sizeof *words);
    buffer_write(grains->stirred, 0, memset(words, STIRRED, rows), rows - 1);
    grains_rouse(grains);
    free(words);
}

static bool is_fixed(uint8_t cell) {
    return (cell & FIXED_WALL) == FIXED_WALL;
}

/* Grains under a new solid are lost. */
void grains_set_solids(void *self, const uint8_t *solid) {
    Grains *grains = self;
    uint8_t *cells = grains_read_cells(grains);
    if (!cells) {
        return;
    }
    for (size_t index = 0; index < plane_cells(&grains->plane->shape); index++) {
        cells[index] = solid[index] ? FIXED_WALL : is_fixed(cells[index]) ? 0 : cells[index];
    }
    grains_write_cells(grains, cells);
    free(cells);
}

static bool can_be(uint8_t cell) {
    const int allowed = cell & 1 << SAND    ? ~(1 << WATER | 1 << WALL)
                        : cell & 1 << WATER ? 1 << WATER | 1 << LOOSE
                        : cell & 1 << WALL  ? FIXED_WALL
                                            : 0;
    return (cell & ~allowed) == 0;
}

void grains_serialise(void *self, Archive *archive) {
    Grains *grains = self;
    const size_t count = plane_cells(&grains->plane->shape);
    uint8_t *cells = grains_read_cells(grains);
    if (cells && archive_values(archive, "grains.cells", VALUE_U8, cells, count)) {
        size_t sound = 0;
        while (sound < count && can_be(cells[sound])) {
            sound++;
        }
        if (sound == count) {
            grains_write_cells(grains, cells);
        } else {
            archive_refuse(archive, "grains.cells");
        }
    }
    free(cells);
    serialise_array(archive, "grains.stirred", VALUE_U8, grains->stirred);
}

static flurry_material material_of(uint8_t cell) {
    return cell & 1 << SAND    ? FLURRY_MATERIAL_SAND
           : cell & 1 << WATER ? FLURRY_MATERIAL_WATER
           : cell & 1 << WALL  ? FLURRY_MATERIAL_WALL
                               : FLURRY_MATERIAL_NONE;
}

size_t grains_tally(void *self, Tally tallies[MOST_TALLIES]) {
    const Grains *grains = self;
    uint64_t counts[FLURRY_MATERIAL_EMPTY] = {0};
    uint8_t *cells = grains_read_cells(grains);
    for (size_t index = 0; cells && index < plane_cells(&grains->plane->shape); index++) {
        counts[material_of(cells[index])]++;
    }
    free(cells);
    const Tally found[] = {{"sand", counts[FLURRY_MATERIAL_SAND]},
                           {"water", counts[FLURRY_MATERIAL_WATER]},
                           {"wall", counts[FLURRY_MATERIAL_WALL]}};
    memcpy(tallies, found, sizeof found);
    return COUNT_OF(found);
}

void grains_read_materials(void *self, float *values) {
    const Grains *grains = self;
    uint8_t *cells = grains_read_cells(grains);
    for (size_t index = 0; cells && index < plane_cells(&grains->plane->shape); index++) {
        values[index] = (float)material_of(cells[index]);
    }
    free(cells);
}

static uint8_t fresh_cell(flurry_material material, size_t index) {
    const uint64_t shade = roll(index, 0, 0) % SHADE_COUNT;
    return material == FLURRY_MATERIAL_SAND    ? 1 << SAND | 1 << LOOSE | shade << SHADE
           : material == FLURRY_MATERIAL_WATER ? 1 << WATER | 1 << LOOSE
           : material == FLURRY_MATERIAL_WALL  ? 1 << WALL
                                               : 0;
}

/* A cell that keeps its material keeps its shade too, and the solids stay. */
void grains_write_materials(void *self, const float *values) {
    Grains *grains = self;
    uint8_t *cells = grains_read_cells(grains);
    if (!cells) {
        return;
    }
    for (size_t index = 0; index < plane_cells(&grains->plane->shape); index++) {
        const flurry_material material = (flurry_material)lroundf(values[index]);
        if (material != material_of(cells[index]) && !is_fixed(cells[index])) {
            cells[index] = fresh_cell(material, index);
        }
    }
    grains_write_cells(grains, cells);
    free(cells);
}

void grains_read_awake(void *self, float *values) {
    const Grains *grains = self;
    const Board *board = &grains->board;
    uint8_t *stirred = device_new_array(grains->plane->grid->device, (size_t)board->height, 1);
    if (!stirred) {
        return;
    }
    buffer_read(grains->stirred, 0, stirred, (size_t)board->height);
    for (size_t index = 0; index < plane_cells(&grains->plane->shape); index++) {
        values[index] = stirred[index / board->width] ? 1 : 0;
    }
    free(stirred);
}
