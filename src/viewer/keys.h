/* What the keyboard does: the features' keys, and the window's own. */
#ifndef VIEWER_KEYS_H
#define VIEWER_KEYS_H

#include "base/text.h"
#include "viewer/input.h"
#include "viewer/player.h"

typedef struct Shortcut {
    const char *key;
    const char *help;
    void (*act)(Player *player);
    unsigned modifiers;
    bool repeats; /* while the key is held */
} Shortcut;

/* NULL past the last. */
const Shortcut *shortcut_at(size_t index);

/* The feature that has a key, and so wins it from a shortcut or from flight; else NULL. */
const flurry_feature *key_owner(const flurry_sim *sim, const char *key, unsigned modifiers);

/* Such as "Ctrl+S". */
Label key_label(const char *key, unsigned modifiers);

/* Acts on the presses, and takes out of the flight keys those that features own. */
void keys_obey(Player *player, Input *input);

#endif
