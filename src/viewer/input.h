/* What the user did between two frames, free of any window system. */
#ifndef VIEWER_INPUT_H
#define VIEWER_INPUT_H

#include "render/camera.h"

typedef enum Button { BUTTON_LEFT, BUTTON_RIGHT, BUTTON_COUNT } Button;

enum { MOST_STROKE_POINTS = 64, MOST_KEY_PRESSES = 16 };

/* The path of the cursor while a button was down. A still, held button gives one point. */
typedef struct Stroke {
    ScreenPoint points[MOST_STROKE_POINTS];
    int count;
} Stroke;

/* Named as in flurry_feature. */
typedef struct KeyPress {
    char key[8];
    unsigned modifiers;
} KeyPress;

typedef struct Input {
    bool has_cursor; /* it is over the window */
    ScreenPoint cursor;
    Stroke strokes[BUTTON_COUNT];
    ScreenPoint drag;   /* of the camera */
    ScreenPoint arrows; /* the arrow keys that are or were down: -1, 0 or 1 each way */
    double wheel;       /* notches away from the user */
    KeyPress presses[MOST_KEY_PRESSES];
    int press_count;
} Input;

#endif
