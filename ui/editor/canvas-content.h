/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/picking.h"
#include "ui/editor/session.h"

/* What the canvas view shows, as canvas-renderer.h last rendered it. */

/* An image of the whole canvas. */
typedef struct {
  cairo_surface_t *surface; /* or NULL */
  int scale;                /* canvas pixels per surface pixel */
} IbScaledSurface;

/* A coarse picture of the frame with all that lies outside it. */
typedef struct {
  IbRect reach;             /* see ib_scene_reach() */
  cairo_surface_t *surface; /* from the top left of that; NULL if it is just the frame */
  double scale;             /* the frame's pixels per surface pixel */
} IbSurround;

/* What a tool that places the active track shows besides the frame. */
typedef struct {
  IbTransformState state;
  IbRect bounds; /* of the track as it is drawn */
  IbAffine shot; /* from the camera's frame to the canvas */
  GArray *trail; /* IbTrailPoint, of the pivot; or NULL */
  IbSurround surround;
} IbPlacementContent;

typedef struct {
  IbPreparedScene *prepared; /* NULL at first; the list borrows from it */
  IbDrawList *list;
  const IbDrawing *drawing; /* the active track's, in that list; never NULL */
  IbScaledSurface frame;
  IbPlacementContent placement; /* all zeros for other tools, and during play */
  GArray *problem_boxes;        /* IbRect, in the pixels of the full frame; or NULL */
  guint number;                 /* of frames made so far */

  IbScaledSurface skins[2];  /* the keys before and after, as masks */
  gboolean skins_lie_behind; /* the frame's own art is cut out of the masks */
  GArray *trail;             /* IbPoint: the selection's position on each frame; or NULL */
} IbCanvasContent;
