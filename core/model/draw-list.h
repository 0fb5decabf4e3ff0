/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"

/* Drawings that are kept as pixels: see core/render/raster-cache.h. */
typedef struct IbRasterCache IbRasterCache;

/* All that moves, at one moment: the camera's view, and a drawing for each track. */
typedef struct {
  IbAffine view;          /* from the canvas, where the drawings lie, to the frame */
  GPtrArray *drawings;    /* IbDrawing, from the back */
  IbRasterCache *rasters; /* borrowed, for the drawings that repeat; or NULL */
  const IbPicture *whole; /* borrowed: the finished frame, in place of all else; or NULL */
} IbDrawList;

/* The new list is empty, and its view is the whole canvas. */
IbDrawList *ib_draw_list_new(void);
void ib_draw_list_free(IbDrawList *list);

static inline IbDrawing *ib_draw_list_drawing(const IbDrawList *list, guint index) {
  return list->drawings->pdata[index];
}

/* The drawing of the track with that id, or NULL. */
IbDrawing *ib_draw_list_find(const IbDrawList *list, int track);

/* A new list whose drawings are this one's as they are placed and as `view` shows them, in the
 * frame's own pixels. It borrows from this one. */
IbDrawList *ib_draw_list_viewed(const IbDrawList *list, IbAffine view);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbDrawList, ib_draw_list_free)
