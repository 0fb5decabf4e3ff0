/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/canvas-content.h"

/* The pan and zoom of the canvas view. Points and sizes are in that widget's pixels. */
typedef struct {
  IbRect canvas;
  IbPoint size;   /* of the widget */
  IbPoint origin; /* where the canvas's top left is */
  double zoom;
  gboolean fits; /* the canvas is fitted again whenever the widget is resized */
} IbViewport;

void ib_viewport_resize(IbViewport *view, IbRect canvas, IbPoint size);

/* Fits an area, which is the canvas or more, into the widget. */
void ib_viewport_show(IbViewport *view, IbRect area);

/* Both keep part of the canvas in view. A zoom leaves the point `fixed` where it is. */
void ib_viewport_zoom(IbViewport *view, IbPoint fixed, double zoom);
void ib_viewport_pan(IbViewport *view, IbPoint by);

/* The canvas's rectangle in the widget. */
IbRect ib_viewport_rect(const IbViewport *view);

/* Paints the frame over a checkerboard, and what lies outside it faintly on a darker surround. */
void ib_viewport_paint(const IbViewport *view, const IbCanvasContent *content, gboolean with_skins,
                       cairo_t *cr);
