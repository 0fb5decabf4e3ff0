/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/model/sprite.h"
#include "core/render/canvas.h"

/* The still layers as a camera films them, with all that they have off the canvas. It borrows the
 * scene, costs nothing until it is drawn, and any number of threads may draw it. */
typedef struct IbSet IbSet;

IbSet *ib_set_new(const IbScene *scene);
void ib_set_free(IbSet *set);

/* The colour that has no edge: the background, under the lowest `n_blank` still layers. */
IbColor ib_set_ground(const IbScene *scene, guint *n_blank);

/* The first covers the whole canvas. A blank backdrop has no edge. */
void ib_set_draw_behind(const IbSet *set, IbAffine view, IbCanvas *canvas);
void ib_set_draw_front(const IbSet *set, IbAffine view, IbCanvas *canvas);
