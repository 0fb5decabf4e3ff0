/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/tool.h"

/* The handles with which the Move and Camera tools place a track, as the canvas view last showed
 * it. Points are on the canvas. */

typedef enum {
  IB_HANDLE_NONE,
  IB_HANDLE_BODY,
  IB_HANDLE_KNOB,   /* turns */
  IB_HANDLE_CORNER, /* scales in proportion */
  IB_HANDLE_SIDE,   /* stretches across */
  IB_HANDLE_END,    /* stretches up and down */
  IB_HANDLE_PIVOT,
  IB_HANDLE_TRAIL,
} IbHandle;

typedef struct {
  gboolean is_shown, is_camera;
  gboolean has_all;   /* it has handles on its sides and a pivot, besides its corners and knob */
  IbPoint corners[4]; /* clockwise from the top left, as the track is drawn */
  IbPoint knob, stem; /* the second is where the knob joins the box */
  IbPoint pivot;
} IbHandles;

IbHandles ib_handles_find(const IbToolContext *context);

/* The handle under the pointer. That is never the trail, nor the pivot, which lies just where one
 * takes hold of a thing to move it. */
IbHandle ib_handles_pick(const IbHandles *handles, const IbToolContext *context);

/* The point of the pivot's trail under the pointer, where a key's comes first; or NULL. */
const IbTrailPoint *ib_trail_pick(const IbToolContext *context);

void ib_handles_draw(const IbHandles *handles, const IbToolContext *context, cairo_t *cr);
void ib_draw_pivot(cairo_t *cr, const IbToolContext *context, IbPoint at);
