/* An OpenCL layer that offers cl_khr_gl_sharing on any driver, by copying, and holds its user to
 * the extension's rules. Load it with OPENCL_LAYERS.
 *
 * An acquired buffer starts as rubbish, and OpenGL sees what kernels wrote only after a release and
 * a clFinish. A kernel that passes on what it reads in one that is CL_MEM_WRITE_ONLY is refused.
 * SHARING_FAULT names a call that is to fail as real drivers do: "extension", "device", "context",
 * "buffer", "acquire" or "release". */
#include "device/layers/layer.h"

#include <epoxy/egl.h>
#include <epoxy/glx.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OBJECTS = 64, MOST_BINDINGS = 256, MOST_DEVICES = 16 };

typedef struct Object {
    cl_mem memory; /* NULL for a free slot */
    size_t bytes;
    void *released; /* contents on their way to OpenGL */
    GLuint name;
    bool is_acquired;
    bool is_write_only;
} Object;

/* A kernel's argument that holds an object. */
typedef struct Binding {
    cl_kernel kernel;
    cl_uint index;
    const Object *object; /* NULL for a free slot */
} Binding;

static const cl_uint rubbish = 0x41414141;
static cl_context shared_context;
static Object objects[MOST_OBJECTS];
static Binding bindings[MOST_BINDINGS];

static bool is_faulty(const char *call) {
    const char *fault = getenv("SHARING_FAULT");
    return fault && strcmp(fault, call) == 0;
}

static Object *find_object(cl_mem memory) {
    for (Object *object = objects; object < objects + MOST_OBJECTS; object++) {
        if (object->memory == memory) {
            return object;
        }
    }
    return NULL;
}

static cl_context_properties property(const cl_context_properties *list,
                                      cl_context_properties key) {
    while (list && list[0] && list[0] != key) {
        list += 2;
    }
    return list && list[0] ? list[1] : 0;
}

/* The current context, with its own display and no other. */
static bool names_current_context(const cl_context_properties *list) {
    const cl_context_properties context = property(list, CL_GL_CONTEXT_KHR);
    const cl_context_properties egl = property(list, CL_EGL_DISPLAY_KHR);
    const cl_context_properties glx = property(list, CL_GLX_DISPLAY_KHR);
    if (!context || !egl == !glx) {
        return false;
    }
    return egl ? context == (intptr_t)eglGetCurrentContext() &&
                     egl == (intptr_t)eglGetCurrentDisplay()
               : context == (intptr_t)glXGetCurrentContext() &&
                     glx == (intptr_t)glXGetCurrentDisplay();
}

static cl_int get_device_info(cl_device_id id, cl_device_info what, size_t room, void *value,
                              size_t *needed) {
    static const char names[] = "cl_khr_byte_addressable_store cl_khr_gl_sharing";
    const char *offered = is_faulty("extension") ? "cl_khr_byte_addressable_store" : names;
    return what == CL_DEVICE_EXTENSIONS ? answer(offered, strlen(offered) + 1, room, value, needed)
                                        : driver->clGetDeviceInfo(id, what, room, value, needed);
}

static cl_int get_gl_context_info(const cl_context_properties *list, cl_gl_context_info what,
                                  size_t room, void *value, size_t *needed) {
    if (!names_current_context(list) || what != CL_DEVICES_FOR_GL_CONTEXT_KHR) {
        return CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR;
    }
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): properties hold handles as integers. */
    cl_platform_id platform = (cl_platform_id)property(list, CL_CONTEXT_PLATFORM);
    cl_device_id ids[MOST_DEVICES];
    cl_uint count = 0;
    driver->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MOST_DEVICES, ids, &count);
    return answer(ids, is_faulty("device") ? 0 : count * sizeof(cl_device_id), room, value, needed);
}

static void *get_function(cl_platform_id platform, const char *name) {
    return strcmp(name, "clGetGLContextInfoKHR") == 0
               ? (void *)get_gl_context_info
               : driver->clGetExtensionFunctionAddressForPlatform(platform, name);
}

static cl_context create_context(const cl_context_properties *list, cl_uint count,
                                 const cl_device_id *ids, ContextCallback *notify, void *user,
                                 cl_int *code) {
    if (!property(list, CL_GL_CONTEXT_KHR)) {
        shared_context = NULL;
        return driver->clCreateContext(list, count, ids, notify, user, code);
    }
    if (!names_current_context(list) || is_faulty("context")) {
        return refuse(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR, code);
    }
    const cl_context_properties plain[] = {CL_CONTEXT_PLATFORM, property(list, CL_CONTEXT_PLATFORM),
                                           0};
    return shared_context = driver->clCreateContext(plain, count, ids, notify, user, code);
}

static cl_mem create_from_buffer(cl_context context, cl_mem_flags flags, cl_GLuint name,
                                 cl_int *code) {
    Object *object = find_object(NULL);
    if (context != shared_context) {
        return refuse(CL_INVALID_CONTEXT, code);
    }
    if (!object || !glIsBuffer(name) || is_faulty("buffer")) {
        return refuse(CL_INVALID_GL_OBJECT, code);
    }
    GLint bytes = 0;
    glBindBuffer(GL_COPY_WRITE_BUFFER, name);
    glGetBufferParameteriv(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &bytes);
    *object = (Object){driver->clCreateBuffer(context, flags, bytes, NULL, code), bytes,
                       .name = name, .is_write_only = flags & CL_MEM_WRITE_ONLY};
    return object->memory;
}

static cl_int acquire(cl_command_queue queue, cl_uint count, const cl_mem *memories, cl_uint waits,
                      const cl_event *events, cl_event *done) {
    for (cl_uint index = 0; index < count; index++) {
        Object *object = find_object(memories[index]);
        if (!object || object->is_acquired || is_faulty("acquire")) {
            return CL_INVALID_GL_OBJECT;
        }
        object->is_acquired = true;
        driver->clEnqueueFillBuffer(queue, object->memory, &rubbish, sizeof rubbish, 0,
                                    object->bytes, 0, NULL, NULL);
    }
    return driver->clEnqueueMarkerWithWaitList(queue, waits, events, done);
}

static cl_int release(cl_command_queue queue, cl_uint count, const cl_mem *memories, cl_uint waits,
                      const cl_event *events, cl_event *done) {
    for (cl_uint index = 0; index < count; index++) {
        Object *object = find_object(memories[index]);
        if (!object || !object->is_acquired || is_faulty("release")) {
            return CL_INVALID_GL_OBJECT;
        }
        object->is_acquired = false;
        object->released = object->released ? object->released : malloc(object->bytes);
        driver->clEnqueueReadBuffer(queue, object->memory, CL_TRUE, 0, object->bytes,
                                    object->released, 0, NULL, NULL);
    }
    return driver->clEnqueueMarkerWithWaitList(queue, waits, events, done);
}

static cl_int finish(cl_command_queue queue) {
    for (Object *object = objects; object < objects + MOST_OBJECTS; object++) {
        if (object->released) {
            glBindBuffer(GL_COPY_WRITE_BUFFER, object->name);
            glBufferSubData(GL_COPY_WRITE_BUFFER, 0, object->bytes, object->released);
            free(object->released);
            object->released = NULL;
        }
    }
    return driver->clFinish(queue);
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t bytes, const void *value) {
    cl_mem memory = NULL;
    if (value && bytes == sizeof(cl_mem)) {
        memcpy(&memory, value, bytes); /* any other value of this size may be less aligned */
    }
    Binding *vacant = NULL;
    for (Binding *binding = bindings; binding < bindings + MOST_BINDINGS; binding++) {
        if (!binding->object || (binding->kernel == kernel && binding->index == index)) {
            binding->object = NULL;
            vacant = binding;
        }
    }
    if (memory && vacant) {
        *vacant = (Binding){kernel, index, find_object(memory)};
    }
    return driver->clSetKernelArg(kernel, index, bytes, value);
}

static cl_uint *read_words(cl_command_queue queue, const Object *object) {
    cl_uint *words = malloc(object->bytes);
    driver->clEnqueueReadBuffer(queue, object->memory, CL_TRUE, 0, object->bytes, words, 0, NULL,
                                NULL);
    return words;
}

/* A NaN that tells its place, and that keeps doing so through arithmetic. */
enum { POISON = 0x7FD00000, PLACES = 1 << 20 };

static cl_uint poison_at(size_t index) {
    return POISON | (cl_uint)(index % PLACES);
}

static void write_words(cl_command_queue queue, const Object *object, const cl_uint *words) {
    driver->clEnqueueWriteBuffer(queue, object->memory, CL_TRUE, 0, object->bytes, words, 0, NULL,
                                 NULL);
}

/* Fills it with those, and returns what it held. */
static cl_uint *hide(cl_command_queue queue, const Object *object) {
    cl_uint *hidden = read_words(queue, object);
    cl_uint *words = malloc(object->bytes);
    for (size_t index = 0; index < object->bytes / sizeof *words; index++) {
        words[index] = poison_at(index);
    }
    write_words(queue, object, words);
    free(words);
    return hidden;
}

/* Puts that back wherever the kernel has written nothing, and frees it. False if poison has moved.
 */
static bool restore(cl_command_queue queue, const Object *object, cl_uint *hidden) {
    cl_uint *words = read_words(queue, object);
    bool is_unread = true;
    for (size_t index = 0; index < object->bytes / sizeof *words; index++) {
        const bool is_unwritten = words[index] == poison_at(index);
        is_unread =
            is_unread && (is_unwritten || (words[index] & INT32_MAX) / PLACES != POISON / PLACES);
        words[index] = is_unwritten ? hidden[index] : words[index];
    }
    write_words(queue, object, words);
    free(words);
    free(hidden);
    return is_unread;
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *items, const size_t *group, cl_uint waits,
                     const cl_event *events, cl_event *done) {
    for (const Binding *binding = bindings; binding < bindings + MOST_BINDINGS; binding++) {
        if (binding->object && binding->kernel == kernel && !binding->object->is_acquired) {
            return CL_INVALID_OPERATION;
        }
    }
    cl_uint *hidden[MOST_BINDINGS] = {0};
    for (int index = 0; index < MOST_BINDINGS; index++) {
        const Object *object = bindings[index].object;
        if (object && bindings[index].kernel == kernel && object->is_write_only) {
            hidden[index] = hide(queue, object);
        }
    }
    cl_int code = driver->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items, group,
                                                 waits, events, done);
    for (int index = MOST_BINDINGS; index-- > 0;) {
        if (hidden[index] && !restore(queue, bindings[index].object, hidden[index])) {
            code = CL_INVALID_OPERATION;
        }
    }
    return code;
}

static cl_int release_memory(cl_mem memory) {
    Object *object = find_object(memory);
    if (object && !glIsBuffer(object->name)) {
        fputs("an OpenGL buffer was deleted before its OpenCL object\n", stderr);
        abort();
    }
    for (Binding *binding = bindings; object && binding < bindings + MOST_BINDINGS; binding++) {
        binding->object = binding->object == object ? NULL : binding->object;
    }
    if (object) {
        free(object->released);
        *object = (Object){0};
    }
    return driver->clReleaseMemObject(memory);
}

void layer_fill(cl_icd_dispatch *layer) {
    layer->clGetDeviceInfo = get_device_info;
    layer->clGetExtensionFunctionAddressForPlatform = get_function;
    layer->clCreateContext = create_context;
    layer->clCreateFromGLBuffer = create_from_buffer;
    layer->clEnqueueAcquireGLObjects = acquire;
    layer->clEnqueueReleaseGLObjects = release;
    layer->clFinish = finish;
    layer->clSetKernelArg = set_argument;
    layer->clEnqueueNDRangeKernel = launch;
    layer->clReleaseMemObject = release_memory;
}
