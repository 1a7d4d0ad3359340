/* The state of play, and what keys and the panel can do to it.
 *
 * Nothing here can fail its caller: a fault is shown and printed, and play goes on. */
#ifndef VIEWER_PLAYER_H
#define VIEWER_PLAYER_H

#include "base/file.h"
#include "base/folder.h"
#include "flurry/controls.h"
#include "flurry/features.h"
#include "viewer/meter.h"
#include "viewer/notices.h"
#include "viewer/open_scene.h"
#include "viewer/playback_rate.h"

typedef struct Player {
    const ViewerOptions *options;
    OpenScene open_scene;
    FileStamp stamp; /* of the scene's file when it was last read, well or not */
    Listing scenes;  /* beside it */
    View view;

    PlaybackRate playback;
    bool is_paused;
    bool owes_step;
    bool is_closing;

    Meter meter;
    const flurry_ledger *ledger; /* NULL until the snow has been counted */
    Notices notices;
    flurry_error fault;      /* the one on show; empty for none */
    const char *consequence; /* what the fault means for the user */
} Player;

/* Shows and prints a fault, until it is dismissed or a world starts. */
void player_report(Player *player, const flurry_error *error, const char *consequence);

/* Has the notices hear a new world's events. */
void player_listen(Player *player);

/* Emit an event; and a notice, which comes back as one. */
void player_emit(Player *player, const char *name, const char *subject);
void player_announce(Player *player, const char *format, ...) PRINTF_LIKE(2, 3);

/* Replaces the world with that of a scene file, unless that is broken. */
void player_open(Player *player, const char *path);

/* Opens the scene again if its file has changed. */
void player_watch_file(Player *player);

void player_reset(Player *player);
void player_reset_camera(Player *player);
void player_next_camera(Player *player);
void player_toggle(Player *player, const flurry_feature *feature);
void player_toggle_pause(Player *player);
void player_step_once(Player *player);
void player_set_brush(Player *player, flurry_button button, const flurry_brush *brush);
void player_set_slice(Player *player, flurry_slice slice);

/* These write to a new file: a picture in the working folder, a scene beside the open one. */
void player_save_picture(Player *player);
void player_save_scene(Player *player);

static inline flurry_sim *player_sim(const Player *player) {
    return player->open_scene.run.sim;
}

static inline bool player_shows(const Player *player, const char *feature) {
    return flurry_sim_feature(player_sim(player), feature)->on;
}

#endif
