/* The window and its OpenGL context. Every call to GLFW is behind this header or gui.h. */
#ifndef VIEWER_WINDOW_H
#define VIEWER_WINDOW_H

#include "viewer/input.h"

typedef struct Window Window;

/* Makes a hidden window, with its context current. */
flurry_status window_create(int width, int height, Window **window, flurry_error *error);

/* Takes NULL. */
void window_destroy(Window *window);

void window_show(Window *window);
void window_set_title(Window *window, const char *title);

/* True once the user has closed it. */
bool window_is_closing(const Window *window);

/* The size of the framebuffer: at least one pixel each way, even while minimised. */
void window_get_pixels(const Window *window, int *width, int *height);

/* What the user has done since the last frame, less what the panel takes for itself. While the user
 * does nothing, it waits for up to `patience` seconds. */
Input window_begin_frame(Window *window, double patience);

/* Draws the frame's boxes over the picture, and shows it. */
void window_end_frame(Window *window);

#endif
