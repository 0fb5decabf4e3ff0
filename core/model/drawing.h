/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/sprite.h"
#include "core/model/stroke.h"
#include "core/model/textured-mesh.h"

/* A stroke at one moment. */
typedef struct {
  const IbStroke *from, *to; /* where it comes from and goes to; one may be NULL */
  IbLine *line;              /* owned */
  float *pressure;           /* owned: a factor on the width for each point; or NULL */
  IbStyle style;
  float opacity;
  gboolean still;  /* it is the same in both keys */
  gboolean hidden; /* the drawing's pictures show it, or it only steers them */

  double depth;        /* greater is in front */
  const IbPath *path;  /* among neighbours of one path, all fills go under all outlines */
  gconstpointer shape; /* marks with the same one fill together, even-odd */
} IbDrawnStroke;

/* A cloth, borrowed, with its mesh's vertices moved. */
typedef struct {
  const IbTexturedMesh *textured;
  IbPoint *vertices; /* owned */
  float opacity;
  IbBlend blend;
} IbWarp;

/* Bent pictures that are composited as one. */
typedef struct {
  GArray *warps; /* IbWarp, from the back */
  float opacity;
  gboolean passes_through; /* its warps are not in a group, and so multiply what lies behind */
} IbFigure;

typedef struct {
  IbPoint head, tail;
  int parent; /* -1 for a root */
} IbBone;

/* One track at one moment, as a group that is drawn in this order: its sprites, its figures and its
 * strokes. Coordinates are the canvas's. It borrows from the plan. */
typedef struct {
  int track;             /* its id */
  GArray *sprites;       /* IbSprite */
  IbFigure figures[2];   /* added together, as in a cross-fade; either may be empty */
  GArray *strokes;       /* IbDrawnStroke */
  float opacity;         /* of the strokes together, as of a layer */
  IbBlend blend;         /* of the figures, and of the strokes */
  GArray *bones;         /* IbBone: they are not drawn */
  gboolean is_pixel_art; /* it is drawn with no filter and no soft edge */
  GPtrArray *held;       /* GBytes: keeps what the sprites borrow, should the plan drop it */
} IbDrawing;

IbDrawing *ib_drawing_new(void);
void ib_drawing_free(IbDrawing *drawing);

static inline IbDrawnStroke *ib_drawing_stroke(const IbDrawing *drawing, guint index) {
  return &g_array_index(drawing->strokes, IbDrawnStroke, index);
}

/* Keeps the marks for those who ask, but out of the frame. */
void ib_drawing_hide_strokes(IbDrawing *drawing);

/* Orders the marks, and the sprites, by depth; equal ones stay in the order that they were added.
 */
void ib_drawing_sort(IbDrawing *drawing);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbDrawing, ib_drawing_free)
