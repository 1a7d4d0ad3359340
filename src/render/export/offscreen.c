#include "render/export/offscreen.h"

#include "base/array.h"
#include "base/error.h"
#include "base/system/library.h"

#include <epoxy/egl.h>
#include <stdlib.h>

enum { MOST_DEVICES = 8 };

struct Offscreen {
    EGLDisplay display;
    EGLContext context;
};

/* libepoxy aborts at the first call into a library that is missing. */
static bool has_libraries(void) {
    return library_is_present("libEGL.so.1") &&
           (library_is_present("libGL.so.1") || library_is_present("libOpenGL.so.0"));
}

static bool has_extension(const char *name) {
    const char *names = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    return names && epoxy_extension_in_string(names, name);
}

static EGLContext make_context(EGLDisplay display) {
    static const EGLint needs[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_SURFACE_TYPE, 0,
                                   EGL_NONE};
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                     EGL_NONE};
    EGLConfig config;
    EGLint count;
    if (!eglBindAPI(EGL_OPENGL_API) || !eglChooseConfig(display, needs, &config, 1, &count) ||
        count == 0) {
        return EGL_NO_CONTEXT;
    }
    return eglCreateContext(display, config, EGL_NO_CONTEXT, version);
}

static bool open_platform(Offscreen *offscreen, EGLenum platform, void *native) {
    EGLDisplay display = eglGetPlatformDisplayEXT(platform, native, NULL);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) {
        return false;
    }
    EGLContext context = make_context(display);
    if (context == EGL_NO_CONTEXT ||
        !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        eglTerminate(display);
        return false;
    }
    *offscreen = (Offscreen){display, context};
    return true;
}

static bool open_surfaceless(Offscreen *offscreen) {
    return has_extension("EGL_MESA_platform_surfaceless") &&
           open_platform(offscreen, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY);
}

/* The way in for drivers other than Mesa's. */
static bool open_any_device(Offscreen *offscreen) {
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count;
    if (!has_extension("EGL_EXT_platform_device") ||
        !eglQueryDevicesEXT(MOST_DEVICES, devices, &count)) {
        return false;
    }
    for (EGLint index = 0; index < count; index++) {
        if (open_platform(offscreen, EGL_PLATFORM_DEVICE_EXT, devices[index])) {
            return true;
        }
    }
    return false;
}

flurry_status offscreen_create(Offscreen **offscreen, flurry_error *error) {
    *offscreen = array_new(1, sizeof **offscreen);
    if (!*offscreen) {
        return FAIL_MEMORY(error);
    }
    if (has_libraries() && (open_surfaceless(*offscreen) || open_any_device(*offscreen))) {
        return FLURRY_OK;
    }
    free(*offscreen);
    *offscreen = NULL;
    return FAIL(error, FLURRY_NO_RESOURCES,
                "cannot draw without a display: no EGL driver offers OpenGL 3.3. On Debian, "
                "install libegl1, libegl-mesa0, libgl1 and libgl1-mesa-dri");
}

void offscreen_destroy(Offscreen *offscreen) {
    if (!offscreen) {
        return;
    }
    eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(offscreen->display, offscreen->context);
    eglTerminate(offscreen->display);
    free(offscreen);
}
