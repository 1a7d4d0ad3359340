/* The part of the panel that sets a button's brush. */
#ifndef VIEWER_PALETTE_H
#define VIEWER_PALETTE_H

#include "viewer/player.h"

void palette_show(Player *player, flurry_button button);

#endif
