/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/reduce.h"
#include "core/model/draw-list.h"
#include "core/model/stills.h"

/* Renders frames exactly as they will be exported, and then reduces them for the screen. Only the
 * tiles in which something moves are redone. It keeps a reference to the stills, and is for one
 * thread. */
typedef struct IbPreviewRenderer IbPreviewRenderer;

/* No side of a frame will be longer than `longest` pixels. */
IbPreviewRenderer *ib_preview_renderer_new(IbStills *stills, int longest);
void ib_preview_renderer_free(IbPreviewRenderer *preview);

/* Whether it can be reused for a scene with those stills. */
gboolean ib_preview_renderer_suits(const IbPreviewRenderer *preview, const IbStills *stills);

cairo_surface_t *ib_preview_renderer_frame(IbPreviewRenderer *preview, const IbDrawList *list);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPreviewRenderer, ib_preview_renderer_free)
