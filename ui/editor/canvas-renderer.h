/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/picking.h"
#include "ui/editor/session.h"

/* Renders what the canvas view shows: the frame on one worker thread, and the onion skins and trail
 * on another. */
typedef struct IbCanvasRenderer IbCanvasRenderer;

/* An image of the whole canvas. */
typedef struct {
  cairo_surface_t *surface; /* or NULL */
  int scale;                /* canvas pixels per surface pixel */
} IbScaledSurface;

typedef struct {
  IbPreparedScene *prepared; /* NULL at first; the list borrows from it */
  IbDrawList *list;
  const IbDrawing *drawing; /* the active track's, in that list; never NULL */
  IbScaledSurface frame;

  /* These are set for a tool that places the active track, except during play. */
  IbTransformState placement;
  IbRect bounds;             /* of the track as it is drawn */
  IbAffine shot;             /* from the camera's frame to the canvas */
  GArray *pivot_trail;       /* IbTrailPoint; or NULL */
  GArray *problem_boxes;     /* IbRect, in the pixels of the full frame; or NULL */
  guint number;              /* of frames made so far */
  IbScaledSurface skins[2];  /* the keys before and after, as masks */
  gboolean skins_lie_behind; /* the frame's own art is cut out of the masks */
  GArray *trail;             /* IbPoint: the selection's position on each frame; or NULL */
} IbCanvasContent;

/* `on_ready` is called from the main loop whenever the content has changed. */
IbCanvasRenderer *ib_canvas_renderer_new(IbSession *session, void (*on_ready)(gpointer data),
                                         gpointer data);
void ib_canvas_renderer_free(IbCanvasRenderer *self);

const IbCanvasContent *ib_canvas_renderer_content(const IbCanvasRenderer *self);

/* Requests whatever the session now needs rendered. `zoom` is screen pixels per canvas pixel.
 */
void ib_canvas_renderer_update(IbCanvasRenderer *self, double zoom);
