#include "render/interop.h"

#include "base/system/library.h"
#include "render/gl.h"

#if defined(_WIN32)
#include <epoxy/wgl.h>
#elif defined(__APPLE__)
#include <OpenGL/OpenGL.h>
#else
#include <epoxy/egl.h>
#include <epoxy/glx.h>
#endif

static flurry_gl current_context(void) {
#if defined(_WIN32)
    return (flurry_gl){FLURRY_GL_WGL, wglGetCurrentContext(), .display = wglGetCurrentDC()};
#elif defined(__APPLE__)
    return (flurry_gl){FLURRY_GL_CGL, .context = CGLGetShareGroup(CGLGetCurrentContext())};
#else
    /* libepoxy aborts at the first call into a library that is missing. */
    if (library_is_present("libEGL.so.1") && eglGetCurrentContext() != EGL_NO_CONTEXT) {
        return (flurry_gl){FLURRY_GL_EGL, eglGetCurrentContext(),
                           .display = eglGetCurrentDisplay()};
    }
    if (library_is_present("libGL.so.1") && glXGetCurrentContext()) {
        return (flurry_gl){FLURRY_GL_GLX, glXGetCurrentContext(),
                           .display = glXGetCurrentDisplay()};
    }
    return (flurry_gl){.system = FLURRY_GL_NONE};
#endif
}

static unsigned make_buffer(size_t bytes) {
    GLuint name = 0;
    glGenBuffers(1, &name);
    glBindBuffer(GL_COPY_WRITE_BUFFER, name);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)bytes, NULL, GL_DYNAMIC_COPY);
    return name;
}

static void delete_buffer(unsigned name) {
    glDeleteBuffers(1, &name);
}

static void finish(void) {
    glFinish();
}

void interop_lend_context(flurry_sim_options *options) {
    options->gl = current_context();
    options->gl.make_buffer = make_buffer;
    options->gl.delete_buffer = delete_buffer;
    options->gl.finish = finish;
}
