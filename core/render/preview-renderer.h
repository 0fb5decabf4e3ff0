/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/reduce.h"
#include "core/model/draw-list.h"
#include "core/model/stills.h"

/* Renders a scene's frames just as they will be written, then makes them small for the screen. A
 * frame costs what moves in it. It keeps what it needs of the scene, and is for one thread. */
typedef struct IbPreviewRenderer IbPreviewRenderer;

/* No side of a frame will be longer than `longest`. */
IbPreviewRenderer *ib_preview_renderer_new(IbStills *stills, int longest);
void ib_preview_renderer_free(IbPreviewRenderer *preview);

/* Whether it will do for another scene of the same image too, as all that is still is the same. */
gboolean ib_preview_renderer_suits(const IbPreviewRenderer *preview, const IbStills *stills);

cairo_surface_t *ib_preview_renderer_frame(IbPreviewRenderer *preview, const IbDrawList *list);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPreviewRenderer, ib_preview_renderer_free)
