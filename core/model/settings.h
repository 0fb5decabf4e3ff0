/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/clock.h"
#include "core/model/easing.h"
#include "core/model/style.h"

typedef enum {
  IB_LOOP_ONCE,
  IB_LOOP_CYCLE,
  IB_LOOP_PING_PONG,
  IB_LOOP_ADVANCE, /* for a track only: each lap starts where the last ended */
} IbLoop;

typedef enum {
  IB_MOTION_ARCS,
  IB_MOTION_STRAIGHT,
} IbMotion;

typedef enum {
  IB_PAIRING_AUTO,
  IB_PAIRING_ORDER,
} IbPairing;

typedef enum {
  IB_KEYS_AUTO,
  IB_KEYS_SELECTED,
  IB_KEYS_ALL,
} IbKeyChoice;

typedef enum {
  IB_DRAW_AUTO,
  IB_DRAW_STROKES,
  IB_DRAW_PIXELS,
} IbDrawChoice;

typedef enum {
  IB_SKINNING_DUAL_QUATERNION,
  IB_SKINNING_LINEAR,
} IbSkinning;

/* The arguments that all the animating procedures share. docs/reference.md describes each. */
typedef struct {
  int inbetweens; /* -1 fills each gap at the frame rate */
  double frame_rate;
  IbEasing easing;
  IbLoop loop;
  IbMotion motion;
  gboolean spline;
  int turns;
  IbPairing pairing;
  IbKeyChoice keys;
  IbDrawChoice draw;
  IbColor stroke_color;
  double stroke_width;
  IbColor fill_color;
  IbColor background_color;
  gboolean pixel_art; /* in a track's art, it is also set if pixel art was detected */
  IbSkinning skinning;
  gboolean strict;
  gboolean detect_pixel_art;
  const IbClock *clock; /* not an argument: it follows from where the frames go */
} IbSettings;

IbSettings ib_settings_default(void);

/* These give milliseconds: the shortest gap or frame that can be asked for, which is the same for
 * every file format; the length of one frame; and the length of an untimed gap that has that many
 * in-betweens, where -1 gives a second. */
double ib_settings_least_time(const IbSettings *settings);
double ib_settings_frame_time(const IbSettings *settings);
double ib_settings_default_gap(const IbSettings *settings, int inbetweens);

/* One value of an enum: its name in scripts and documents, and its untranslated label. A list of
 * them is in the enum's order, so the default is first, and ends with a NULL name. */
typedef struct {
  const char *name;
  const char *label;
} IbChoice;

extern const IbChoice ib_easing_choices[], ib_loop_choices[], ib_motion_choices[],
    ib_pairing_choices[], ib_key_choices[], ib_draw_choices[], ib_skinning_choices[];

typedef enum {
  IB_SETTING_INT,
  IB_SETTING_DOUBLE,
  IB_SETTING_BOOLEAN,
  IB_SETTING_CHOICE,
  IB_SETTING_COLOR,
} IbSettingKind;

/* Describes one field of a struct of options. A table of these ends with a NULL name. */
typedef struct {
  const char *name; /* of the procedure's argument, and of the member that stores it */
  IbSettingKind kind;
  gsize offset;
  const char *label, *help; /* untranslated */
  double least, most;
  const IbChoice *choices;
  gboolean is_per_run;       /* an image does not keep it */
  gboolean is_always_stored; /* even at its default, as scripts may look for it */
  guint formats;             /* a bit for each IbFormat that an export's option is for */
} IbSetting;

/* The fields of IbSettings. Both the procedures' arguments and the stored form come from this. */
extern const IbSetting ib_settings_table[];

/* Colours are equal if they differ by no more than converting them could cause. */
gboolean ib_setting_is_equal(const IbSetting *setting, const IbSettings *a, const IbSettings *b);

/* What one window did to an image's settings. */
typedef struct {
  IbSettings before, after;
} IbSettingsChange;

/* A three-way merge: sets only the settings that the change altered, so that what another window
 * did meanwhile to the others is kept. Returns whether `settings` is now different. */
gboolean ib_settings_apply(IbSettings *settings, const IbSettingsChange *change);
