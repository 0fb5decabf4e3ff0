/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/dash-cut.h"
#include "core/image/filter.h"
#include "core/model/sprite.h"
#include "core/model/stroke.h"
#include "core/model/textured-mesh.h"

/* A stroke at one moment. */
typedef struct {
  const IbStroke *from, *to; /* the strokes of the two keys; one may be NULL */
  IbLine *line;              /* owned */
  float *pressure;           /* owned: a factor on the width for each point; or NULL */
  IbStyle style;
  IbDashBreaks dash_breaks; /* see dash-tween.h */
  float opacity;
  gboolean still;  /* it is the same in both keys */
  gboolean hidden; /* a sprite already shows it, or it is only a guide */

  double depth;        /* greater is in front */
  const IbPath *path;  /* among neighbours of one path, all fills go under all outlines */
  gconstpointer shape; /* strokes that share it are filled together, and inked in one coat */
} IbDrawnStroke;

/* A borrowed textured mesh, with new positions for its vertices. */
typedef struct {
  const IbTexturedMesh *textured;
  IbPoint *vertices; /* owned */
  float opacity;
  IbBlend blend;
  IbAffine transform; /* applies to the vertices */
  gboolean is_rough;  /* it is for a draft, and is not filtered when that shrinks it */
  gboolean erases;    /* it takes its alpha away from the warps behind it in its figure */
} IbWarp;

/* The deformed pieces of a figure, which are composited as one group. */
typedef struct {
  GArray *warps; /* IbWarp, from the back */
  float opacity;
  const IbTexture *mask; /* its group's, by which its pixels have been multiplied; or NULL */
} IbFigure;

typedef struct {
  IbPoint head, tail;
  int parent; /* -1 for a root */
} IbBone;

/* One track at one moment, as a group that is drawn in this order: its sprites, its figures, its
 * strokes and its children. The group is then filtered, masked and blended, as a layer group is.
 * Coordinates are the canvas's, as the track is drawn. It borrows from the plan. */
typedef struct IbDrawing {
  int track;             /* its id */
  IbAffine transform;    /* from where it is drawn to where it is placed */
  float fade;            /* the opacity of the whole */
  IbDigest repeat;       /* is the same for equal drawings on other frames; 0 if it is not cached */
  GArray *sprites;       /* IbSprite */
  IbFigure figures[2];   /* added together, as in a cross-fade; either may be empty */
  GArray *strokes;       /* IbDrawnStroke */
  float opacity;         /* of the strokes together, as of a layer */
  GArray *bones;         /* IbBone: they are not drawn */
  gboolean is_pixel_art; /* it is drawn with no filter and no soft edge */
  GPtrArray *held;       /* GBytes: keeps what the sprites borrow, should the plan drop it */

  IbBlend blend;           /* of the whole */
  gboolean passes_through; /* its parts blend with what lies behind, and its filters change that */
  GPtrArray *children;     /* IbDrawing: the layers of a still group; or NULL */
  const GArray *filters;   /* IbFilter; or NULL */
  IbAffine filter_view;    /* by which it has been moved since those were set */
  struct IbDrawing *mask;  /* owned: its alpha says where the whole shows; or NULL */
  gboolean inverts_mask;
} IbDrawing;

IbDrawing *ib_drawing_new(void);
void ib_drawing_free(IbDrawing *drawing);

static inline IbDrawnStroke *ib_drawing_stroke(const IbDrawing *drawing, guint index) {
  return &g_array_index(drawing->strokes, IbDrawnStroke, index);
}

/* A new drawing with its own transform and then `view` applied to all that is in it. It borrows
 * from this one. */
IbDrawing *ib_drawing_viewed(const IbDrawing *drawing, IbAffine view);

/* Takes over the child, which goes in front. */
void ib_drawing_add_child(IbDrawing *drawing, IbDrawing *child);

/* Whether what it does to a pixel depends on what lies behind, beyond hiding that. */
gboolean ib_drawing_needs_backdrop(const IbDrawing *drawing);

/* Whether any of its warps, or any of its parts at all, is not in plain Normal mode. */
gboolean ib_figure_has_blending_warps(const IbFigure *figure);
gboolean ib_drawing_has_blending_parts(const IbDrawing *drawing);

/* Whether all of its parts let the backdrop show where they are transparent. */
gboolean ib_drawing_parts_keep_backdrop(const IbDrawing *drawing);

/* Whether any of its sprites or figures has a mask. */
gboolean ib_drawing_has_masked_parts(const IbDrawing *drawing);

/* Makes it look as it does by itself, as art in most modes shows nothing over transparency. */
void ib_drawing_isolate(IbDrawing *drawing);

/* Hides the strokes from rendering. They stay in the drawing for callers that need their
 * geometry. */
void ib_drawing_hide_strokes(IbDrawing *drawing);

/* Sorts the strokes and the sprites by depth. The sort is stable. */
void ib_drawing_sort(IbDrawing *drawing);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbDrawing, ib_drawing_free)
