/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/model/track-art.h"
#include "core/image/reduce.h"

/* Renders a scene's frames just as they will be written, then makes them small for the screen. A
 * frame costs what moves in it. It keeps what it needs of the scene, and is for one thread. */
typedef struct IbProjector IbProjector;

/* No side of a frame will be longer than `longest`. */
IbProjector *ib_projector_new(const IbScene *scene, int longest);
void ib_projector_free(IbProjector *projector);

/* Whether it will do for another scene of the same image too, as all that is still is the same. */
gboolean ib_projector_suits(const IbProjector *projector, const IbScene *scene);

cairo_surface_t *ib_projector_frame(IbProjector *projector, const IbDrawing *drawing);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbProjector, ib_projector_free)
