/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/draft.h"
#include "core/plan/plan.h"

/* Writes an SVG that is animated with SMIL, and has no script. Each attribute changes in discrete
 * steps, so that the file plays the same frames as the other formats. */

/* Receives the share that is done, from 0 to 1. Its result is not used. */
typedef gboolean (*IbProgressFunc)(double share);

/* Fails, naming a key, if any pixels need in-betweens. A picture can only be shown and placed
 * whole. */
gboolean ib_svg_check(const IbPlan *plan, GError **error);

gboolean ib_svg_write(const IbPlan *plan, gboolean repeats, IbProgressFunc progress, IbDraft *draft,
                      GError **error);
