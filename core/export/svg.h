/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/draft.h"
#include "core/plan/plan.h"

/* Animated SVG, in SMIL, with no script. Each attribute steps from frame to frame, so that the file
 * plays the very frames of the other formats. */

/* Told the share of the work that is done. Its result is not used. */
typedef gboolean (*IbProgressFunc)(double share);

/* Fails, naming a key, if pixels move: only strokes can. */
gboolean ib_svg_check(const IbPlan *plan, GError **error);

gboolean ib_svg_write(const IbPlan *plan, gboolean repeats, IbProgressFunc progress, IbDraft *draft,
                      GError **error);
