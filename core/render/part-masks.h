/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/render/canvas.h"

/* A group's mask applies to its children as a whole, yet they can move apart. So each part takes
 * its share of the mask along, multiplied into its pixels. Drawn one by one, such parts would show
 * through each other wherever the mask is grey.
 *
 * The mask is therefore divided out again as each is drawn, and applied once to the group. Where
 * parts with unequal masks overlap, their coverage is taken to be nested: all of the pixel that the
 * fainter mask shows, the stronger shows too. A faded hand that passes over an opaque body thus
 * makes no hole in it. With equal masks the result is GIMP's. */

/* A group while its parts are added. The canvases are borrowed, and have one size. */
typedef struct {
  IbCanvas *layer;  /* the parts so far, without the mask, on a copy of `behind` */
  IbCanvas *shown;  /* its alpha is the mask wherever they have paint; NULL if there is no mask */
  IbCanvas *behind; /* NULL is transparent */
} IbMaskedGroup;

/* These draw a part's mask, moved with the part, as the alpha of a clear canvas. The first returns
 * what must be added to all of that, for the share of the sprite that has no mask. */
float ib_render_sprite_mask(const IbSprite *sprite, gboolean pixel_art, IbCanvas *canvas);
void ib_render_warp_mask(const IbWarp *warp, const IbTexture *mask, gboolean pixel_art,
                         IbCanvas *canvas);

/* Composites a part that has been drawn on a layer of its own, and changes that layer. Its mask is
 * `base` plus the alpha of `mask`, which may be NULL. */
void ib_masked_group_add(IbMaskedGroup group, IbCanvas *part, IbCanvas *mask, float base,
                         IbBlend blend);

/* Completes `shown` where no part has paint, as a filter or a mode may reach there, with the mask
 * as it moves with the drawing as a whole. `spare` is a clear canvas. */
void ib_render_mask_around_parts(const IbDrawing *drawing, IbCanvas *spare, IbCanvas *shown);
