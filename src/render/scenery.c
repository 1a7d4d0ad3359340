#include "render/scenery.h"

/* The vertices that land.vert and outline.vert generate, the second for each level. */
enum { LAND_VERTEX_COUNT = 30, OUTLINE_VERTEX_COUNT = 24 };

enum { MOST_VERTICES_TO_DRAW_TWICE = 30000 };

/* How a cut is drawn. Its edge shows what is thinner than a pixel: a fence, or a dusting. */
typedef struct Ink {
    float colour[3];
    float edge_pixels;
} Ink;

static const Ink snow_ink = {{0.95F, 0.97F, 1.0F}, 1.5F};
static const Ink solid_ink = {{0.72F, 0.5F, 0.31F}, 3};
static const Ink solid_ink_at_night = {{0.62F, 0.66F, 0.74F}, 1.5F};
static const Ink solid_ink_among_slime = {{0.19F, 0.22F, 0.31F}, 1.5F};

/* Solids may be wound either way, so their hidden faces cannot be culled. Laying their depth first
 * keeps those faces, and the snow behind them, from being shaded. */
static void lay_solids_depth(const Shaders *shaders, const Surfaces *surfaces) {
    glColorMask(false, false, false, false);
    shaders_use(shaders, PROGRAM_SOLIDS_DEPTH);
    surfaces_draw_solids(surfaces);
    glColorMask(true, true, true, true);
}

static void draw_surfaces(const Shaders *shaders, const Surfaces *surfaces, Layers layers) {
    glPolygonMode(GL_FRONT_AND_BACK, layers.wireframe ? GL_LINE : GL_FILL);
    if (layers.obstacles &&
        surfaces->solids.count + surfaces->moving.vertices.count <= MOST_VERTICES_TO_DRAW_TWICE) {
        lay_solids_depth(shaders, surfaces);
    }
    if (layers.snow_cover) {
        glEnable(GL_CULL_FACE);
        shaders_use(shaders, surfaces->shows_depth ? PROGRAM_SNOW_DEPTH : PROGRAM_SNOW);
        vertices_draw(&surfaces->snow, GL_TRIANGLES);
        glDisable(GL_CULL_FACE);
    }
    if (layers.obstacles) {
        shaders_use(shaders, PROGRAM_SOLIDS);
        surfaces_draw_solids(surfaces);
    }
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

static void draw_terrain(const Shaders *shaders, const Ground *ground, Layers layers) {
    const GLint is_beyond =
        glGetUniformLocation(shaders_use(shaders, PROGRAM_TERRAIN), "is_beyond");
    glUniform1i(is_beyond, true);
    vertices_draw(&ground->surroundings, GL_TRIANGLES);
    glUniform1i(is_beyond, false);
    glPolygonMode(GL_FRONT_AND_BACK, layers.wireframe ? GL_LINE : GL_FILL);
    vertices_draw(&ground->inside, GL_TRIANGLES);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

void scenery_draw_landscape(const WorldLayout *layout, const Shaders *shaders,
                            const Surfaces *surfaces, Layers layers) {
    /* From near to far, so that few pixels are shaded twice. */
    glEnable(GL_DEPTH_TEST);
    draw_surfaces(shaders, surfaces, layers);
    if (layout->terrain) {
        draw_terrain(shaders, &surfaces->ground, layers);
    } else if (layout->has_ground) {
        shaders_generate(shaders, PROGRAM_LAND, GL_TRIANGLES, LAND_VERTEX_COUNT);
    }
    if (!layout->has_ground || layers.wireframe) {
        shaders_generate(shaders, PROGRAM_OUTLINE, GL_LINES,
                         OUTLINE_VERTEX_COUNT * layout->level_count);
    }
    shaders_cover(shaders, PROGRAM_SKY);
    glDisable(GL_DEPTH_TEST);
}

/* section.geom hangs a curtain from each edge of the cut. A point is inside where the curtains of
 * edges that run one way outnumber those that run the other, which holds for either winding, for
 * parts that overlap and for a terrain with no underside. */
static void fill_section(const Vertices *mesh) {
    glEnable(GL_STENCIL_TEST);
    glColorMask(false, false, false, false);
    glStencilFunc(GL_ALWAYS, 0, ~0U);
    glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_KEEP, GL_INCR_WRAP);
    glStencilOpSeparate(GL_BACK, GL_KEEP, GL_KEEP, GL_DECR_WRAP);
    vertices_draw(mesh, GL_TRIANGLES);

    glColorMask(true, true, true, true);
    glStencilFunc(GL_NOTEQUAL, 0, ~0U);
    glStencilOp(GL_KEEP, GL_KEEP, GL_ZERO);
    vertices_draw(mesh, GL_TRIANGLES);
    glDisable(GL_STENCIL_TEST);
}

static void draw_cut(GLuint program, const Vertices *mesh, const Ink *ink, bool is_filled) {
    const GLint edge_pixels = glGetUniformLocation(program, "edge_pixels");
    glUniform3fv(glGetUniformLocation(program, "paint"), 1, ink->colour);
    if (is_filled) {
        glUniform1f(edge_pixels, 0);
        fill_section(mesh);
    }
    glUniform1f(edge_pixels, ink->edge_pixels);
    vertices_draw(mesh, GL_TRIANGLES);
}

void scenery_draw_section(const WorldLayout *layout, const Shaders *shaders,
                          const Surfaces *surfaces, Layers layers) {
    const GLuint program = shaders_use(shaders, PROGRAM_SECTION);
    const GLint shows_depth = glGetUniformLocation(program, "shows_depth");
    if (layers.snow_cover) {
        glUniform1i(shows_depth, surfaces->shows_depth);
        draw_cut(program, &surfaces->snow, &snow_ink, !layers.wireframe);
    }
    if (layers.obstacles) {
        glUniform1i(shows_depth, false);
        const Ink *ink = layout->has_snow    ? &solid_ink
                         : layout->has_slime ? &solid_ink_among_slime
                                             : &solid_ink_at_night;
        draw_cut(program, &surfaces->solids, ink, !layers.wireframe);
        if (surfaces->moving.vertices.count) {
            draw_cut(program, &surfaces->moving.vertices, ink, !layers.wireframe);
        }
    }
}
