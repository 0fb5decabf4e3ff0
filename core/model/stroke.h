/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/measure.h"
#include "core/model/snapshot.h"
#include "core/model/style.h"

typedef struct IbStroke IbStroke;

/* One stroke of a key, flattened to a polyline in canvas pixels, with its final style. */
struct IbStroke {
  const IbPath *path;
  guint index; /* within the path */
  guint rank;  /* within the key, from the back */
  GQuark part; /* 0 for the unnamed part */
  IbLine *line;
  IbMeasure *measure;
  IbStyle style;
  GArray *pressure; /* float: factors on the width at even steps from end to end; or NULL */

  /* Filled strokes of one path that nest or overlap are one shape, and fill together. */
  const IbStroke *shape;   /* one stroke, the same for all in the shape; perhaps itself */
  const IbStroke *outline; /* the stroke that this lies directly inside, as a hole or an island */
};

/* Flattens the path's curve at `index`, and borrows the path. An open stroke gets no fill. */
IbStroke *ib_stroke_new(const IbPath *path, guint index, const IbStyle *style);
void ib_stroke_free(IbStroke *stroke);

/* Whether it is closed, or its ends meet under its pen, as those of an outline drawn by hand do. */
gboolean ib_stroke_is_loop(const IbStroke *stroke);

/* The curve that its line was flattened from. */
static inline const IbCurve *ib_stroke_source(const IbStroke *stroke) {
  return stroke->path->curves->pdata[stroke->index];
}

/* The factor on the width at `u`, a share of the arc length, which wraps round a closed stroke. It
 * is 1 for a stroke with no pressure. */
float ib_stroke_pressure(const IbStroke *stroke, double u);

/* Sets `shape` and `outline` of a key's strokes, once their styles are known. */
void ib_strokes_find_shapes(GPtrArray *strokes);
