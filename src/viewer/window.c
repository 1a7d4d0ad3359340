#include "viewer/window.h"

#include "base/array.h"
#include "base/error.h"
#include "flurry/features.h"
#include "viewer/stroke.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>

/* What a mouse button does from its press to its release. */
typedef enum Role { ROLE_NONE, ROLE_BRUSH, ROLE_CAMERA } Role;

/* GLFW numbers the buttons left, right, middle, so the first two are Buttons as well. */
enum { MOUSE_BUTTON_COUNT = GLFW_MOUSE_BUTTON_MIDDLE + 1 };

struct Window {
    GLFWwindow *handle;
    Role roles[MOUSE_BUTTON_COUNT];
    double cursor_x, cursor_y; /* in the window's coordinates */
    Input input;
};

/* The cursor comes in the units of the window's size, which need not be pixels. */
static ScreenPoint cursor_point(const Window *window) {
    int width;
    int height;
    glfwGetWindowSize(window->handle, &width, &height);
    const double scale = 1.0 / max_int(height, 1);
    return (ScreenPoint){(window->cursor_x - width / 2.0) * scale,
                         (height / 2.0 - window->cursor_y) * scale};
}

static void on_cursor(GLFWwindow *handle, double x, double y) {
    Window *window = glfwGetWindowUserPointer(handle);
    Input *input = &window->input;
    const ScreenPoint before = input->cursor;
    window->cursor_x = x;
    window->cursor_y = y;
    input->cursor = cursor_point(window);

    bool moves_camera = false;
    for (int button = 0; button < MOUSE_BUTTON_COUNT; button++) {
        moves_camera |= window->roles[button] == ROLE_CAMERA;
        if (window->roles[button] == ROLE_BRUSH) {
            stroke_extend(&input->strokes[button], input->cursor);
        }
    }
    if (moves_camera) {
        input->drag.x += input->cursor.x - before.x;
        input->drag.y += input->cursor.y - before.y;
    }
}

static void on_enter(GLFWwindow *handle, int has_entered) {
    Window *window = glfwGetWindowUserPointer(handle);
    window->input.has_cursor = has_entered;
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
    Window *window = glfwGetWindowUserPointer(handle);
    if (button >= MOUSE_BUTTON_COUNT) {
        return;
    }
    if (action == GLFW_RELEASE) {
        window->roles[button] = ROLE_NONE;
    } else if (button == GLFW_MOUSE_BUTTON_MIDDLE || modifiers & GLFW_MOD_SHIFT) {
        window->roles[button] = ROLE_CAMERA;
    } else {
        window->roles[button] = ROLE_BRUSH;
        /* Of two strokes within one frame the later is kept: joining them would paint the gap. */
        window->input.strokes[button] = (Stroke){.points = {window->input.cursor}, .count = 1};
    }
}

static void on_wheel(GLFWwindow *handle, double sideways, double notches) {
    (void)sideways;
    Window *window = glfwGetWindowUserPointer(handle);
    window->input.wheel += notches;
}

/* False for a key that no feature can have. */
static bool name_key(int key, int scancode, KeyPress *press) {
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) {
        snprintf(press->key, sizeof press->key, "F%d", key - GLFW_KEY_F1 + 1);
        return true;
    }
    /* The key's code gives its place on a US keyboard; its name follows the user's layout. */
    const char *name = key == GLFW_KEY_SPACE ? " " : glfwGetKeyName(key, scancode);
    if (name) {
        snprintf(press->key, sizeof press->key, "%s", name);
    }
    return name != NULL;
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers) {
    Input *input = &((Window *)glfwGetWindowUserPointer(handle))->input;
    if (action != GLFW_PRESS) {
        return;
    }
    KeyPress press = {.modifiers = (modifiers & GLFW_MOD_CONTROL ? FLURRY_CTRL : 0) |
                                   (modifiers & GLFW_MOD_SHIFT ? FLURRY_SHIFT : 0) |
                                   (modifiers & GLFW_MOD_ALT ? FLURRY_ALT : 0)};
    if (key == GLFW_KEY_ESCAPE) {
        glfwSetWindowShouldClose(handle, true);
    } else if (input->press_count < MOST_KEY_PRESSES && name_key(key, scancode, &press)) {
        input->presses[input->press_count++] = press;
    }
}

static flurry_status fail_to_open(const char *cause, flurry_error *error) {
    const char *detail = NULL;
    glfwGetError(&detail);
    return FAIL(error, FLURRY_NO_RESOURCES,
                "cannot open a window: %s (%s). `flurry run` simulates a scene without one", cause,
                detail ? detail : "no reason given");
}

static flurry_status open_window(Window *window, int width, int height, flurry_error *error) {
    if (!glfwInit()) {
        return fail_to_open("there is no display", error);
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, true);
    glfwWindowHint(GLFW_VISIBLE, false);
    window->handle = glfwCreateWindow(width, height, "Flurry", NULL, NULL);
    if (!window->handle) {
        return fail_to_open("the display does not offer OpenGL 3.3", error);
    }
    glfwMakeContextCurrent(window->handle);
    glfwSwapInterval(1);
    /* A tap on an arrow key counts even if it is over within a frame. */
    glfwSetInputMode(window->handle, GLFW_STICKY_KEYS, true);
    glfwSetWindowUserPointer(window->handle, window);
    glfwSetCursorPosCallback(window->handle, on_cursor);
    glfwSetCursorEnterCallback(window->handle, on_enter);
    glfwSetMouseButtonCallback(window->handle, on_button);
    glfwSetScrollCallback(window->handle, on_wheel);
    glfwSetKeyCallback(window->handle, on_key);
    return FLURRY_OK;
}

flurry_status window_create(int width, int height, Window **window, flurry_error *error) {
    *window = array_new(1, sizeof **window);
    if (!*window) {
        return FAIL_MEMORY(error);
    }
    const flurry_status status = open_window(*window, width, height, error);
    if (status != FLURRY_OK) {
        window_destroy(*window);
        *window = NULL;
    }
    return status;
}

void window_destroy(Window *window) {
    if (window) {
        glfwTerminate();
        free(window);
    }
}

void window_show(Window *window) {
    glfwShowWindow(window->handle);
}

void window_set_title(Window *window, const char *title) {
    glfwSetWindowTitle(window->handle, title);
}

bool window_is_closing(const Window *window) {
    return glfwWindowShouldClose(window->handle);
}

void window_get_pixels(const Window *window, int *width, int *height) {
    glfwGetFramebufferSize(window->handle, width, height);
    *width = max_int(*width, 1);
    *height = max_int(*height, 1);
}

static int key_axis(const Window *window, int negative, int positive) {
    return glfwGetKey(window->handle, positive) - glfwGetKey(window->handle, negative);
}

Input window_take_input(Window *window) {
    /* The window may have been resized under a cursor that has not moved. */
    window->input = (Input){.has_cursor = window->input.has_cursor, .cursor = cursor_point(window)};
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        if (window->roles[button] == ROLE_BRUSH) {
            stroke_extend(&window->input.strokes[button], window->input.cursor);
        }
    }
    glfwPollEvents();
    window->input.arrows = (ScreenPoint){key_axis(window, GLFW_KEY_LEFT, GLFW_KEY_RIGHT),
                                         key_axis(window, GLFW_KEY_DOWN, GLFW_KEY_UP)};
    return window->input;
}

void window_present(Window *window) {
    glfwSwapBuffers(window->handle);
}
