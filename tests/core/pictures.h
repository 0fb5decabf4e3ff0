/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "tests/core/scenes.h"

/* Scenes of plain layers, for the tests of the editor's tracks. */

/* White paper under a red "man" at (40, 200), a green "ball" at (100, 240) and a blue "robot" at
 * (300, 180). These are their middles: */
#define MAN P(60, 260)
#define BALL P(110, 250)
#define ROBOT P(340, 250)
IbSnapshot *three_things(void);

/* The id of the track with that label, which must exist. */
int track_id(const IbPreparedScene *prepared, const char *label);
void select_track(IbPreparedScene **prepared, const char *label);

/* Sets one channel of the active track, or its x and y. */
void set_channel(IbPreparedScene **prepared, double time, IbChannel channel, double value);
void move_to(IbPreparedScene **prepared, double time, IbPoint offset);

/* Where a point of the track, as it is drawn, shows on the canvas. */
IbPoint shown_at(const IbPreparedScene *prepared, const char *label, double time, IbPoint point);

/* They last as long and give the same frames, and `b` has no more warnings. */
void assert_plays_alike(const IbPreparedScene *a, const IbPreparedScene *b);

/* The image that is saved, and the animation's text pasted into `original`, both give the scene's
 * frames. It takes over `original`. */
void assert_survives(IbPreparedScene *prepared, IbSnapshot *original);
