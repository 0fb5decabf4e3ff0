/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "tests/core/fixture.h"

/* Checks how snapshots are read. */

IbClassification *classes_of(IbSnapshot *image, IbKeyChoice keys);

/* One letter a layer, from the bottom: Key, Still or Ignored. */
void assert_roles(IbSnapshot *image, IbKeyChoice keys, const char *wanted);

/* For each path, its layer's name or its own key's number or "-", then any part after a slash. */
void assert_owners(IbSnapshot *image, const char *wanted);

/* The cast's warnings match the pattern; with NULL, there are none. */
void assert_ambiguity(IbSnapshot *image, const char *pattern);

/* The image must be refused. Returns whether the error has that text. */
gboolean refusal_says(IbSnapshot *image, const char *text);

/* The art of the image's lead track, with nothing matched. It lasts until the test ends. Both must
 * succeed. For the second, NULL settings are the defaults. */
const IbTrackArt *derive_lead(IbSnapshot *image, const IbSettings *settings, IbWarnings *warnings);
const IbTrackArt *lead_art(IbSnapshot *image, const IbSettings *settings);

/* These paint over what the layer has, and return it. The man is lines 4 pixels wide. */
IbLayer *blot(IbLayer *layer, IbRect rect, IbColor color);
IbLayer *draw_man(IbLayer *layer, int x, int arms);

/* Adds a blob that is no rectangle, so that it is never taken for scenery. */
IbLayer *add_body(IbSnapshot *image, const char *name);
