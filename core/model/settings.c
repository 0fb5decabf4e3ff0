/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/settings.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/model/limits.h"

/* In linear light. It is above the error of converting a colour between spaces, and a sixth of the
 * smallest step between two 8-bit colours. */
#define COLOR_TOLERANCE 5e-5f

IbSettings ib_settings_default(void) {
  return (IbSettings){
      .inbetweens = -1,
      .frame_rate = 25,
      .stroke_color = {0, 0, 0, 1},
      .stroke_width = 3,
      .detect_pixel_art = TRUE,
      .clock = &ib_clock_layers,
  };
}

const IbChoice ib_easing_choices[] = {
    {"linear", N_("Even")},         {"start-slow", N_("Start slow")},
    {"end-slow", N_("End slow")},   {"both-slow", N_("Start and end slow")},
    {"overshoot", N_("Overshoot")}, {"bounce", N_("Bounce")},
    {"hold", N_("Hold each key")},  {NULL, NULL},
};

const IbChoice ib_loop_choices[] = {
    {"once", N_("End on the last key")},
    {"cycle", N_("Go on to the first key")},
    {"ping-pong", N_("There and back")},
    {NULL, NULL},
};

const IbChoice ib_motion_choices[] = {
    {"arcs", N_("In arcs")},
    {"straight", N_("In straight lines")},
    {NULL, NULL},
};

const IbChoice ib_pairing_choices[] = {
    {"auto", N_("By place and shape")},
    {"order", N_("In drawing order")},
    {NULL, NULL},
};

const IbChoice ib_key_choices[] = {
    {"auto", N_("Found automatically")},
    {"selected", N_("Selected layers")},
    {"all", N_("All layers")},
    {NULL, NULL},
};

const IbChoice ib_draw_choices[] = {
    {"auto", N_("Whichever fits")},
    {"strokes", N_("Paths")},
    {"pixels", N_("Pixels")},
    {NULL, NULL},
};

const IbChoice ib_skinning_choices[] = {
    {"dual-quaternion", N_("Keep thickness")},
    {"linear", N_("Linear blend")},
    {NULL, NULL},
};

#define FIELD(name) G_STRUCT_OFFSET(IbSettings, name)

/* Scripts may rely on this order: new settings go at the end. For mnemonics, GIMP's own buttons
 * take C, H, L, O, R and S, and the dialog A, M, U, V and Y. */
const IbSetting ib_settings_table[] = {
    /* Translators: no two mnemonics that show at once may be the same, those of GIMP's buttons
     * included. Only one section of the dialog is open at a time. */
    {"inbetweens", IB_SETTING_INT, FIELD(inbetweens), N_("_In-betweens"),
     N_("Frames between two keys; -1 fills the time between them at the frame rate"), .least = -1,
     .most = IB_MAX_INBETWEENS},
    {"frame-rate", IB_SETTING_DOUBLE, FIELD(frame_rate), N_("_Frame rate"), N_("Frames a second"),
     .least = 0.1, .most = 1000, .is_always_stored = TRUE},
    {"easing", IB_SETTING_CHOICE, FIELD(easing), N_("_Easing"),
     N_("How the frames are spaced between two keys"), .choices = ib_easing_choices},
    {"loop", IB_SETTING_CHOICE, FIELD(loop), N_("Loo_p"), N_("What follows the last key"),
     .choices = ib_loop_choices, .is_always_stored = TRUE},
    {"motion", IB_SETTING_CHOICE, FIELD(motion), N_("_Travel"),
     N_("Turn and scale things, or move each point along a straight line"),
     .choices = ib_motion_choices},
    {"spline", IB_SETTING_BOOLEAN, FIELD(spline), N_("Smooth through keys"),
     .help = N_("Pass through keys without a sudden change of speed or direction"),
     .is_always_stored = TRUE},
    {"turns", IB_SETTING_INT, FIELD(turns), N_("E_xtra turns"),
     N_("Whole turns added between two keys; positive is clockwise"), .least = -IB_MAX_TURNS,
     .most = IB_MAX_TURNS},
    {"pairing", IB_SETTING_CHOICE, FIELD(pairing), N_("Stroke pairin_g"),
     N_("How a stroke finds its partner in the next key"), .choices = ib_pairing_choices},
    {"keys", IB_SETTING_CHOICE, FIELD(keys), N_("_Keys"), N_("Which layers are keys"),
     .choices = ib_key_choices},
    {"draw", IB_SETTING_CHOICE, FIELD(draw), N_("Dra_w"),
     N_("Whether a key's paths or its pixels are drawn"), .choices = ib_draw_choices},
    {"stroke-color", IB_SETTING_COLOR, FIELD(stroke_color), N_("Li_ne color"),
     .help = N_("The color of strokes that have none of their own")},
    {"stroke-width", IB_SETTING_DOUBLE, FIELD(stroke_width), N_("Line wi_dth"),
     N_("The width, in pixels, of strokes that have none of their own; 0 is no outline"),
     .least = 0, .most = IB_MAX_STROKE_WIDTH},
    {"fill-color", IB_SETTING_COLOR, FIELD(fill_color), N_("Fill"),
     .help = N_("The fill of closed strokes that have no style of their own")},
    {"background-color", IB_SETTING_COLOR, FIELD(background_color), N_("_Background"),
     .help = N_("A color behind everything")},
    {"pixel-art", IB_SETTING_BOOLEAN, FIELD(pixel_art), N_("Pixel art"),
     .help = N_("Keep to whole pixels and add no new colors")},
    {"skinning", IB_SETTING_CHOICE, FIELD(skinning), N_("_Joints"),
     N_("How bones blend at a joint"), .choices = ib_skinning_choices},
    {"strict", IB_SETTING_BOOLEAN, FIELD(strict), N_("Stop at any warning"),
     .help = N_("Make every warning an error, for batch runs"), .is_per_run = TRUE},
    {"detect-pixel-art", IB_SETTING_BOOLEAN, FIELD(detect_pixel_art), N_("Detect pixel art"),
     .help = N_("Keep to whole pixels and add no new colors if the keys look like pixel art")},
    {0},
};

static gsize size_of(const IbSetting *setting) {
  return setting->kind == IB_SETTING_COLOR    ? sizeof(IbColor)
         : setting->kind == IB_SETTING_DOUBLE ? sizeof(double)
                                              : sizeof(int);
}

gboolean ib_setting_is_equal(const IbSetting *setting, const IbSettings *a, const IbSettings *b) {
  gconstpointer one = G_STRUCT_MEMBER_P(a, setting->offset),
                other = G_STRUCT_MEMBER_P(b, setting->offset);
  if (setting->kind == IB_SETTING_COLOR)
    return ib_color_miss2(*(const IbColor *)one, *(const IbColor *)other) <
           COLOR_TOLERANCE * COLOR_TOLERANCE;
  return memcmp(one, other, size_of(setting)) == 0;
}

gboolean ib_settings_apply(IbSettings *settings, const IbSettingsChange *change) {
  gboolean differs = FALSE;
  for (const IbSetting *setting = ib_settings_table; setting->name; setting++) {
    if (setting->is_per_run || ib_setting_is_equal(setting, &change->before, &change->after) ||
        ib_setting_is_equal(setting, settings, &change->after))
      continue;
    memcpy(G_STRUCT_MEMBER_P(settings, setting->offset),
           G_STRUCT_MEMBER_P(&change->after, setting->offset), size_of(setting));
    differs = TRUE;
  }
  return differs;
}

double ib_settings_least_time(const IbSettings *settings) {
  return settings->clock->keeps_keys ? settings->clock->shortest : ib_clock_milliseconds.shortest;
}

double ib_settings_frame_time(const IbSettings *settings) {
  return MAX(1000 / settings->frame_rate, ib_settings_least_time(settings));
}

double ib_settings_default_gap(const IbSettings *settings, int inbetweens) {
  return inbetweens < 0 ? 1000 : (inbetweens + 1) * ib_settings_frame_time(settings);
}
