#include "viewer/player.h"

#include "base/file.h"
#include "base/png_file.h"
#include "render/export/image.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void player_report(Player *player, const flurry_error *error, const char *consequence) {
    if (!string_equal(player->fault.message, error->message)) {
        fprintf(stderr, "error: %s\n", error->message);
    }
    player->fault = *error;
    player->consequence = consequence;
}

void player_emit(Player *player, const char *name, const char *subject) {
    flurry_error error;
    if (flurry_sim_emit(player_sim(player), name, subject, 0, &error) != FLURRY_OK) {
        player_report(player, &error, "Not all of the scene's events were played.");
    }
}

void player_announce(Player *player, const char *format, ...) {
    char text[sizeof(Notice)];
    FORMAT_INTO(text, format);
    player_emit(player, "notice", text);
}

void player_listen(Player *player) {
    flurry_error error;
    if (flurry_sim_subscribe(player_sim(player), NULL, notices_hear, &player->notices, NULL,
                             &error)) {
        player_report(player, &error, "No notices will be shown.");
    }
}

static void forget_run(Player *player) {
    player->fault = (flurry_error){0};
    player->ledger = NULL;
    player->owes_step = !player->is_paused;
    player_listen(player);
    if (player->options->recording) {
        player_announce(player, "recording: starts again");
    }
}

/* The user is in the middle of using these, so a new scene does not close them. */
static flurry_status keep_boxes_open(const Player *player, OpenScene *open_scene,
                                     flurry_error *error) {
    if (player_shows(player, "panel")) {
        TRY(flurry_sim_set_feature(open_scene->run.sim, "panel", true, error));
    }
    return player_shows(player, "help")
               ? flurry_sim_set_feature(open_scene->run.sim, "help", true, error)
               : FLURRY_OK;
}

static flurry_status prepare(const Player *player, const char *path, OpenScene *open_scene,
                             flurry_error *error) {
    TRY(open_scene_read(open_scene, path, player->options, error));
    TRY(open_scene_start(open_scene, &player->open_scene, player->options, error));
    return keep_boxes_open(player, open_scene, error);
}

void player_open(Player *player, const char *path) {
    /* Taken before reading, so that a save during the seconds of building is not missed. */
    const FileStamp stamp = file_stamp(path);
    const bool is_reload = string_equal(path_name(path), path_name(player->open_scene.path));
    OpenScene open_scene;
    flurry_error error;
    if (prepare(player, path, &open_scene, &error) != FLURRY_OK) {
        open_scene_release(&open_scene);
        player->stamp = is_reload ? stamp : player->stamp;
        player_report(player, &error, "The scene that was open carries on.");
        return;
    }
    const bool keeps_camera = is_reload && scenes_share_domain(&open_scene, &player->open_scene);
    open_scene_release(&player->open_scene);
    player->open_scene = open_scene;
    player->stamp = stamp;
    forget_run(player);
    if (!keeps_camera) {
        player_reset_camera(player);
    }
    player_announce(player, "%s: %s", is_reload ? "reloaded" : "opened",
                    path_name(open_scene.path));
}

void player_watch_file(Player *player) {
    const FileStamp stamp = file_stamp(player->open_scene.path);
    /* Editors empty or remove a file for a moment while they save it. */
    if (stamp.bytes > 0 && !file_stamps_equal(stamp, player->stamp)) {
        player_open(player, player->open_scene.path);
    }
}

void player_reset(Player *player) {
    flurry_error error;
    if (open_scene_start(&player->open_scene, &player->open_scene, player->options, &error) !=
        FLURRY_OK) {
        player_report(player, &error, "The world was not reset.");
        return;
    }
    forget_run(player);
    player_announce(player, "reset");
}

void player_reset_camera(Player *player) {
    View *view = &player->view;
    view->camera =
        camera_framing(&player->open_scene.run.layout, (double)view->width / view->height);
    view->is_mounted = true;
    view->viewpoint = 0;
}

void player_next_camera(Player *player) {
    View *view = &player->view;
    const size_t next = view->viewpoint + view->is_mounted;
    view->viewpoint = flurry_sim_viewpoint(player_sim(player), next) ? next : 0;
    view->is_mounted = true;
    const flurry_viewpoint *viewpoint = flurry_sim_viewpoint(player_sim(player), view->viewpoint);
    player_announce(player, "camera: %s", viewpoint ? viewpoint->name : "the scene has none");
}

void player_toggle(Player *player, const flurry_feature *feature) {
    flurry_error error;
    if (flurry_sim_set_feature(player_sim(player), feature->name, !feature->on, &error)) {
        player_report(player, &error, "Nothing was changed.");
    }
}

void player_toggle_pause(Player *player) {
    player->is_paused = !player->is_paused;
    player_announce(player, "pause: %s", player->is_paused ? "on" : "off");
}

void player_step_once(Player *player) {
    player->is_paused = true;
    player->owes_step = true;
    player_announce(player, "step: %llu",
                    (unsigned long long)flurry_sim_get_info(player_sim(player))->steps + 1);
}

void player_set_brush(Player *player, flurry_button button, const flurry_brush *brush) {
    flurry_error error;
    if (flurry_sim_set_brush(player_sim(player), button, brush, &error)) {
        player_report(player, &error, "The brush is as it was.");
    }
}

void player_set_slice(Player *player, flurry_slice slice) {
    flurry_error error;
    if (flurry_sim_set_slice(player_sim(player), slice.axis, slice.share, &error)) {
        player_report(player, &error, "Nothing was changed.");
    }
}

typedef flurry_status Writer(const Player *player, const char *path, flurry_error *error);

static flurry_status write_picture(const Player *player, const char *path, flurry_error *error) {
    const Run *run = &player->open_scene.run;
    View view = player->view;
    view.ring = (Ring){0};
    view_follow(&view, run->sim);
    Image image;
    flurry_status status = image_render(run->renderer, run->frame, &view, &image, error);
    if (status == FLURRY_OK) {
        status =
            png_file_write(path, image.pixels, image.width, image.height, BOTTOM_ROW_FIRST, error);
    }
    image_release(&image);
    return status;
}

static flurry_status write_scene(const Player *player, const char *path, flurry_error *error) {
    return flurry_sim_save_scene(player_sim(player), path, error);
}

/* Writes a file that is named as `model` is, but with a number and its own extension. */
static void save(Player *player, const char *model, const char *extension, Writer *write) {
    const char *dot = strrchr(path_name(model), '.');
    char *stem = string_format("%.*s", (int)(dot ? (size_t)(dot - model) : strlen(model)), model);
    char *path = NULL;
    flurry_error error;
    if (stem ? file_claim(stem, extension, &path, &error) : FAIL_MEMORY(&error)) {
        player_report(player, &error, "Nothing was saved.");
    } else if (write(player, path, &error)) {
        remove(path);
        player_report(player, &error, "Nothing was saved.");
    } else {
        player_announce(player, "saved: %s", path);
    }
    free(path);
    free(stem);
}

void player_save_picture(Player *player) {
    save(player, path_name(player->open_scene.path), "png", write_picture);
}

void player_save_scene(Player *player) {
    save(player, player->open_scene.path, "json", write_scene);
}
