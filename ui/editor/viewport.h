/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/canvas-renderer.h"

/* Where the canvas lies in the easel, and how large. Sizes are in the easel's pixels. */
typedef struct {
  IbRect canvas;
  IbPoint size;   /* of the easel */
  IbPoint origin; /* where the canvas's top left is */
  double zoom;
  gboolean fits; /* it follows the easel's size */
} IbViewport;

void ib_viewport_resize(IbViewport *view, IbRect canvas, IbPoint size);
void ib_viewport_fit(IbViewport *view);

/* Neither lets the canvas leave the easel. */
void ib_viewport_zoom(IbViewport *view, IbPoint fixed, double zoom);
void ib_viewport_pan(IbViewport *view, IbPoint by);

/* The canvas's place in the easel. */
IbRect ib_viewport_rect(const IbViewport *view);

/* The sight's frame over a checkerboard, on a darker surround. */
void ib_viewport_paint(const IbViewport *view, const IbCanvasContent *content, gboolean with_skins,
                       cairo_t *cr);
