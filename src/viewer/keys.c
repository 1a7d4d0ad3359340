#include "viewer/keys.h"

#include "base/array.h"
#include "viewer/brush.h"
#include "viewer/tools.h"

#include <ctype.h>

static const double growth_per_notch = 1.25;

static void shift_speed(Player *player, int direction) {
    playback_shift(&player->playback, direction);
    player_announce(player, "time: x%.3g", player->playback.speed);
}

static void speed_up(Player *player) {
    shift_speed(player, 1);
}

static void slow_down(Player *player) {
    shift_speed(player, -1);
}

static void move_slice(Player *player, int turns, int cells) {
    const flurry_sim *sim = player_sim(player);
    const flurry_sim_info *info = flurry_sim_get_info(sim);
    if (info->dimensions == 2) {
        return;
    }
    flurry_slice slice = flurry_sim_slice(sim);
    slice.axis = (slice.axis + turns) % AXIS_COUNT;
    const double length = info->cells[slice.axis] * info->cell;
    slice.share = turns ? 0.5 : clamp(slice.share + cells * info->finest_cell / length, 0, 1);
    player_set_slice(player, slice);
    player_announce(player, "slice: %c = %.7g m", 'x' + slice.axis,
                    info->origin[slice.axis] + slice.share * length);
}

static void raise_slice(Player *player) {
    move_slice(player, 0, 1);
}

static void lower_slice(Player *player) {
    move_slice(player, 0, -1);
}

static void turn_slice(Player *player) {
    move_slice(player, 1, 0);
}

static void back_out(Player *player) {
    if (player_shows(player, "help")) {
        player_toggle(player, flurry_sim_feature(player_sim(player), "help"));
    } else if (*player->fault.message && !player->open_scene.run.has_failed) {
        player->fault = (flurry_error){0};
    } else {
        player->is_closing = true;
    }
}

static const Shortcut shortcuts[] = {
    {"Space", "Pause or go on", .act = player_toggle_pause},
    {"n", "Take one step", player_step_once, .repeats = true},
    {"+", "Faster", speed_up, .repeats = true},
    {"-", "Slower", slow_down, .repeats = true},
    {"r", "Reset the world", .act = player_reset},
    {"Home", "Reset the camera", .act = player_reset_camera},
    {"v", "The scene's next camera", .act = player_next_camera},
    {"Page Up", "Move the slice on", raise_slice, .repeats = true},
    {"Page Down", "Move the slice back", lower_slice, .repeats = true},
    {"x", "Turn the slice", .act = turn_slice},
    {"c", "Save a screenshot", .act = player_save_picture},
    {"s", "Save as a new scene", player_save_scene, .modifiers = FLURRY_CTRL},
    {"Escape", "Close this, or quit", .act = back_out},
};

const Shortcut *shortcut_at(size_t index) {
    return index < COUNT_OF(shortcuts) ? &shortcuts[index] : NULL;
}

const flurry_feature *key_owner(const flurry_sim *sim, const char *key, unsigned modifiers) {
    const flurry_feature *feature;
    for (size_t index = 0; *key && (feature = flurry_sim_feature_at(sim, index)); index++) {
        if (string_equal(feature->key, key) && feature->modifiers == modifiers) {
            return feature;
        }
    }
    return NULL;
}

Label key_label(const char *key, unsigned modifiers) {
    if (!*key) {
        return (Label){""};
    }
    return label_format(
        "%s%s%s%c%s", modifiers & FLURRY_CTRL ? "Ctrl+" : "", modifiers & FLURRY_ALT ? "Alt+" : "",
        modifiers & FLURRY_SHIFT ? "Shift+" : "", toupper((unsigned char)*key), key + 1);
}

static bool matches(const Shortcut *shortcut, const KeyPress *press) {
    /* Many layouts have the plus sign above the equals sign. */
    if (string_equal(press->key, "=") && !(press->modifiers & ~(unsigned)FLURRY_SHIFT)) {
        return string_equal(shortcut->key, "+");
    }
    return string_equal(shortcut->key, press->key) && shortcut->modifiers == press->modifiers;
}

static bool is_awaited(const Player *player, const KeyPress *press) {
    return flurry_sim_awaits(player_sim(player), "key",
                             key_label(press->key, press->modifiers).text);
}

static void pick_tool(Player *player, const KeyPress *press) {
    const flurry_sim_info *info = flurry_sim_get_info(player_sim(player));
    const Tool *tools = tools_numbered(info);
    if (tools && press->digit >= 1 && press->digit <= NUMBERED_TOOLS && !press->is_repeat &&
        !(press->modifiers & ~(unsigned)FLURRY_SHIFT)) {
        const flurry_button button = press->modifiers ? FLURRY_RIGHT : FLURRY_LEFT;
        flurry_brush brush = *flurry_sim_brush(player_sim(player), button);
        brush_swap(&brush, tools[press->digit - 1], info);
        player_set_brush(player, button, &brush);
        player_announce(player, "%s button: %s", button == FLURRY_LEFT ? "left" : "right",
                        brush_label(&brush).text);
    }
}

static void obey(Player *player, const KeyPress *press) {
    if (!press->is_repeat) {
        player_emit(player, "key", key_label(press->key, press->modifiers).text);
    }
    const flurry_feature *feature = key_owner(player_sim(player), press->key, press->modifiers);
    if (feature) {
        if (!press->is_repeat) {
            player_toggle(player, feature);
        }
        return;
    }
    if (is_awaited(player, press)) {
        return;
    }
    const Shortcut *shortcut;
    for (size_t index = 0; (shortcut = shortcut_at(index)); index++) {
        if (matches(shortcut, press)) {
            if (shortcut->repeats || !press->is_repeat) {
                shortcut->act(player);
            }
            return;
        }
    }
    pick_tool(player, press);
}

static void size_brushes(Player *player, double notches) {
    const flurry_sim_info *info = flurry_sim_get_info(player_sim(player));
    for (flurry_button button = FLURRY_LEFT; button <= FLURRY_RIGHT; button++) {
        flurry_brush brush = *flurry_sim_brush(player_sim(player), button);
        const double radius = brush_radius(&brush, &player->view.camera, info);
        brush.radius = clamp(radius * pow(growth_per_notch, notches), brush_finest(info),
                             brush_broadest(info));
        player_set_brush(player, button, &brush);
    }
}

void keys_obey(Player *player, Input *input) {
    for (int index = 0; index < input->press_count; index++) {
        obey(player, &input->presses[index]);
    }
    if (input->plain_wheel != 0 && tools_numbered(flurry_sim_get_info(player_sim(player)))) {
        size_brushes(player, input->plain_wheel);
        input->wheel -= input->plain_wheel;
    }
    for (KeyPress *press = input->flight; press < input->flight + FLIGHT_COUNT; press++) {
        if (key_owner(player_sim(player), press->key, press->modifiers) ||
            is_awaited(player, press)) {
            *press = (KeyPress){0};
        }
    }
}
