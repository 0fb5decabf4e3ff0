/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/draft.h"
#include "core/export/options.h"
#include "core/plan/animation.h"

/* Writes the animation to the draft as a GIF. Choosing the palette may add warnings, and so fail
 * under `strict`. */
gboolean ib_export_gif(IbAnimation *animation, const IbExportOptions *options, IbDraft *draft,
                       GError **error);
