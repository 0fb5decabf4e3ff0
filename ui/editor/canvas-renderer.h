/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/session.h"

/* Makes what the easel shows, on threads of its own. */
typedef struct IbCanvasRenderer IbCanvasRenderer;

/* An image of the whole canvas. */
typedef struct {
  cairo_surface_t *surface; /* or NULL */
  int scale;                /* canvas pixels in each of its own */
} IbScaledSurface;

typedef struct {
  IbPreparedScene *prepared; /* or NULL; the drawing borrows from it */
  IbDrawList *list;
  const IbDrawing *drawing; /* the active track's, in that list */
  IbScaledSurface frame;
  guint number;              /* of frames made so far */
  IbScaledSurface skins[2];  /* the keys before and after, as masks */
  gboolean skins_lie_behind; /* they leave out the frame's own art */
  GArray *trail;             /* IbPoint: the selection's place on each frame; or NULL */
} IbCanvasContent;

/* `on_ready` is called whenever the sight has changed. */
IbCanvasRenderer *ib_canvas_renderer_new(IbSession *session, void (*on_ready)(gpointer data),
                                         gpointer data);
void ib_canvas_renderer_free(IbCanvasRenderer *self);

const IbCanvasContent *ib_canvas_renderer_content(const IbCanvasRenderer *self);

/* Catches up with the session. `zoom` is the screen's pixels in one of the canvas's. */
void ib_canvas_renderer_update(IbCanvasRenderer *self, double zoom);
