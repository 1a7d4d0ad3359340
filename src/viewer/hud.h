/* All that is written over the picture but the panel: the clocks, legends, notices and faults. */
#ifndef VIEWER_HUD_H
#define VIEWER_HUD_H

#include "viewer/input.h"
#include "viewer/player.h"

/* `age` is the seconds that the window has been playing. */
void hud_show(const Player *player, const Input *input, double age);

#endif
