#include "models/grains/grains.h"

Program *grains_program(Grains *grains, Program **program, const char *file) {
    if (!*program) {
        *program = grid_program(grains->plane->grid, file, "");
    }
    return *program;
}
