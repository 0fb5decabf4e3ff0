/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/object.h"
#include "core/plan/painted-span.h"

/* Each key was cut into cels on its own, which the pair may show to be wrong: its children moved as
 * one, or its paper and some of its marks are really scenery. So the keys' whole pictures are a
 * candidate too. If it wins, the span's matches are replaced by that one. All members are borrowed.
 */
typedef struct {
  const IbCelMatcher *matcher;
  IbPaintedSpan *span;
  const IbKeyArt *keys[2];
  IbSurface surface;      /* of the first match */
  const GPtrArray *lines; /* all the span's IbGuideLine */
} IbWholeKeys;

/* For a span that is not yet matched. Returns whether its paper is doubtful, as the sky of a
 * photograph is, and the whole pictures fitted. */
gboolean ib_whole_keys_match_photos(const IbWholeKeys *whole);

/* For a span whose cels are matched. */
void ib_whole_keys_try(const IbWholeKeys *whole);
