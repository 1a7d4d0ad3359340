/* Letting kernels write what is drawn straight into OpenGL's buffers. The library links no OpenGL,
 * so the caller lends it a context and the three calls that it needs. */
#ifndef FLURRY_INTEROP_H
#define FLURRY_INTEROP_H

#include <stdbool.h>
#include <stddef.h>

typedef enum flurry_interop {
    FLURRY_INTEROP_AUTO, /* share if that works, else copy through the host */
    FLURRY_INTEROP_ON,   /* failing to share is an error: FLURRY_NO_RESOURCES */
    FLURRY_INTEROP_OFF
} flurry_interop;

typedef enum flurry_gl_system {
    FLURRY_GL_NONE,
    FLURRY_GL_GLX,
    FLURRY_GL_EGL,
    FLURRY_GL_WGL,
    FLURRY_GL_CGL
} flurry_gl_system;

/* The context must outlive the simulation, and be current when that is made, asked for a frame or
 * destroyed. */
typedef struct flurry_gl {
    flurry_gl_system system;
    void *context;                         /* for CGL, its share group */
    void *display;                         /* the X display, the EGLDisplay or the HDC */
    unsigned (*make_buffer)(size_t bytes); /* returns its name, or 0 */
    void (*delete_buffer)(unsigned name);
    void (*finish)(void); /* glFinish */
} flurry_gl;

/* How frames reach OpenGL. */
typedef struct flurry_display_path {
    bool is_shared;
    const char *description; /* such as "pinned copies, because sharing is switched off" */
} flurry_display_path;

#endif
