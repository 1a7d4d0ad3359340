#include "device/sharing.h"

#include "device/opencl.h"

#include <CL/cl_gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* CL_CONTEXT_PROPERTY_USE_CGL_SHAREGROUP_APPLE, which only Apple's headers define. */
enum { APPLE_SHARE_GROUP = 0x10000000 };

enum { MOST_PROPERTIES = 7, MOST_GL_DEVICES = 16 };

typedef struct GlSystem {
    const char *name;
    const char *extension;
    cl_context_properties context_key;
    cl_context_properties display_key; /* 0 where the context stands alone */
} GlSystem;

static const GlSystem systems[] = {
    [FLURRY_GL_GLX] = {"GLX", "cl_khr_gl_sharing", CL_GL_CONTEXT_KHR, CL_GLX_DISPLAY_KHR},
    [FLURRY_GL_EGL] = {"EGL", "cl_khr_gl_sharing", CL_GL_CONTEXT_KHR, CL_EGL_DISPLAY_KHR},
    [FLURRY_GL_WGL] = {"WGL", "cl_khr_gl_sharing", CL_GL_CONTEXT_KHR, CL_WGL_HDC_KHR},
    [FLURRY_GL_CGL] = {"CGL", "cl_APPLE_gl_sharing", APPLE_SHARE_GROUP, 0},
};

typedef struct SharedBuffer {
    Buffer buffer;
    unsigned gl_name;
} SharedBuffer;

typedef cl_int(CL_API_CALL *GetGlContextInfo)(const cl_context_properties *, cl_gl_context_info,
                                              size_t, void *, size_t *);

static void stop(Device *device, const char *reason) {
    Sharing *sharing = &device->sharing;
    sharing->is_on = false;
    snprintf(sharing->description, sizeof sharing->description, "pinned copies, because %.400s",
             reason);
    if (sharing->request.interop == FLURRY_INTEROP_ON) {
        device_fail(device, FLURRY_NO_RESOURCES,
                    "cannot share buffers with OpenGL, because %s; with interop auto or off, they "
                    "are copied instead",
                    reason);
    }
}

/* Stops sharing unless `code` is CL_SUCCESS, which is when it returns true. */
static bool survives(Device *device, cl_int code, const char *doing) {
    if (code != CL_SUCCESS) {
        flurry_error reason;
        error_set(&reason, "%s failed while %s: %s", device->facts.name, doing,
                  opencl_error_name(code).text);
        stop(device, reason.message);
    }
    return code == CL_SUCCESS;
}

static bool has_extension(cl_device_id id, const char *name) {
    size_t bytes = 0;
    clGetDeviceInfo(id, CL_DEVICE_EXTENSIONS, 0, NULL, &bytes);
    char *names = calloc(bytes + 1, 1);
    const bool has = names &&
                     clGetDeviceInfo(id, CL_DEVICE_EXTENSIONS, bytes, names, NULL) == CL_SUCCESS &&
                     strstr(names, name);
    free(names);
    return has;
}

/* A laptop may draw on one GPU and compute on another. Some drivers crash if asked to share then.
 */
static bool can_reach_context(cl_device_id id, cl_platform_id platform,
                              const cl_context_properties *properties) {
    void *address = clGetExtensionFunctionAddressForPlatform(platform, "clGetGLContextInfoKHR");
    GetGlContextInfo get_info;
    memcpy(&get_info, &address, sizeof get_info);
    cl_device_id ids[MOST_GL_DEVICES] = {0};
    if (!get_info ||
        get_info(properties, CL_DEVICES_FOR_GL_CONTEXT_KHR, sizeof ids, ids, NULL) != CL_SUCCESS) {
        return false;
    }
    for (int index = 0; index < MOST_GL_DEVICES; index++) {
        if (ids[index] == id) {
            return true;
        }
    }
    return false;
}

static bool is_lent(const flurry_gl *gl) {
    return gl->system >= FLURRY_GL_GLX && gl->system <= FLURRY_GL_CGL && gl->context &&
           gl->make_buffer && gl->delete_buffer && gl->finish;
}

static cl_context join(Device *device, cl_platform_id platform, const flurry_gl *gl) {
    const GlSystem *system = &systems[gl->system];
    const cl_context_properties properties[MOST_PROPERTIES] = {
        CL_CONTEXT_PLATFORM, (cl_context_properties)platform,
        system->context_key, (cl_context_properties)gl->context,
        system->display_key, (cl_context_properties)gl->display};
    flurry_error reason;
    if (!has_extension(device->id, system->extension)) {
        error_set(&reason, "%s lacks %s", device->facts.name, system->extension);
    } else if (system->display_key && !can_reach_context(device->id, platform, properties)) {
        error_set(&reason, "OpenGL does not draw on %s", device->facts.name);
    } else {
        cl_int code = CL_SUCCESS;
        cl_context context = clCreateContext(properties, 1, &device->id, NULL, NULL, &code);
        snprintf(device->sharing.description, sizeof device->sharing.description,
                 "buffers shared with OpenGL, through %s and %s", system->extension, system->name);
        device->sharing.is_on = true;
        return survives(device, code, "making a shared context") ? context : NULL;
    }
    stop(device, reason.message);
    return NULL;
}

cl_context sharing_make_context(Device *device, cl_platform_id platform) {
    const SharingRequest *request = &device->sharing.request;
    if (request->interop == FLURRY_INTEROP_OFF) {
        stop(device, "sharing is switched off");
        return NULL;
    }
    if (!is_lent(&request->gl)) {
        stop(device, "there is no OpenGL context");
        return NULL;
    }
    return join(device, platform, &request->gl);
}

flurry_display_path sharing_path(const Device *device) {
    return (flurry_display_path){device->sharing.is_on, device->sharing.description};
}

static void release_shared(void *item) {
    const SharedBuffer *shared = item;
    if (shared->buffer.memory) {
        clReleaseMemObject(shared->buffer.memory);
    }
    if (shared->gl_name) {
        shared->buffer.device->sharing.request.gl.delete_buffer(shared->gl_name);
    }
}

Buffer *sharing_make_buffer(Device *device, size_t bytes, unsigned *gl_name) {
    SharedBuffer *shared =
        device->sharing.is_on ? device_own(device, sizeof *shared, release_shared) : NULL;
    if (!shared) {
        return NULL;
    }
    const flurry_gl *gl = &device->sharing.request.gl;
    *shared = (SharedBuffer){{.device = device, .bytes = bytes}, gl->make_buffer(bytes)};
    gl->finish();
    cl_int code = CL_SUCCESS;
    shared->buffer.memory =
        clCreateFromGLBuffer(device->context, CL_MEM_READ_WRITE, shared->gl_name, &code);
    *gl_name = shared->gl_name;
    return survives(device, code, "adopting an OpenGL buffer") ? &shared->buffer : NULL;
}

bool sharing_acquire(Buffer *buffer) {
    if (!buffer || !buffer->device->sharing.is_on || buffer->device->status) {
        return false;
    }
    Device *device = buffer->device;
    if (!device->sharing.has_turn) {
        device->sharing.request.gl.finish();
        device->sharing.has_turn = true;
    }
    const cl_int code = clEnqueueAcquireGLObjects(device->queue, 1, &buffer->memory, 0, NULL, NULL);
    return survives(device, code, "acquiring an OpenGL buffer");
}

void sharing_release(Buffer *buffer) {
    Device *device = buffer->device;
    const cl_int code = clEnqueueReleaseGLObjects(device->queue, 1, &buffer->memory, 0, NULL, NULL);
    survives(device, code, "releasing an OpenGL buffer");
}

void sharing_hand_back(Device *device) {
    if (device->sharing.has_turn) {
        device_finish(device, NULL);
        device->sharing.has_turn = false;
    }
}
