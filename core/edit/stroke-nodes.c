/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/stroke-nodes.h"

#include "core/edit/strokes.h"
#include "core/geom/curve-fit.h"

/* Pixels that a curve may stray from what is left of a stroke. */
#define FIT_TOLERANCE 0.2f

/* A stroke is tested against the eraser at every pixel of its length, or at this many places. */
#define MAX_SAMPLES 4096

/* The places along each segment that are tried for a new node. */
#define SEGMENT_STEPS 100

/* The sine of the angle within which a node's handles are in line. */
#define SMOOTH 0.05f

#define PRESSURE_STEPS 24

static IbKeyStroke *find_stroke(const IbEdit *edit, const IbKey *key, int chain) {
  for (guint p = 0; p < key->paths->len; p++)
    for (guint i = 0; i < ib_key_path(key, p)->strokes->len; i++)
      if (ib_edit_stroke_chain(edit, ib_path_stroke(ib_key_path(key, p), i)) == chain)
        return ib_path_stroke(ib_key_path(key, p), i);
  return NULL;
}

IbCurve *ib_edit_stroke_curve(const IbEdit *edit, int chain) {
  g_autoptr(IbEdit) scratch = ib_edit_new(edit->prepared, edit->playhead);
  g_autoptr(GArray) chains = g_array_append_val(ib_ids_new(), chain);
  const IbKeyStroke *stroke = find_stroke(scratch, ib_edit_open_key(scratch, chains), chain);
  const IbCurve *curve = stroke ? ib_stroke_curve(stroke) : NULL;
  return curve ? ib_curve_new(curve->nodes, curve->n, curve->closed) : NULL;
}

void ib_edit_reshape(IbEdit *edit, int chain, const IbCurve *curve) {
  g_autoptr(GArray) chains = g_array_append_val(ib_ids_new(), chain);
  const IbKey *key = ib_edit_open_key(edit, chains);
  IbKeyStroke *stroke = find_stroke(edit, key, chain);
  if (!stroke)
    return;
  ib_stroke_set_curve(stroke, curve);
  ib_edit_fix_pairs(edit, key, stroke);
}

void ib_curve_move_node(IbCurve *curve, guint node, IbNodePart part, IbPoint to, gboolean breaks) {
  IbNode *own = &curve->nodes[node];
  if (part == IB_NODE_ANCHOR && breaks) {
    *own = (IbNode){ib_lerp(to, own->anchor, 2), own->anchor, to};
    return;
  }
  if (part == IB_NODE_ANCHOR) {
    IbPoint by = ib_sub(to, own->anchor);
    *own = (IbNode){ib_add(own->in, by), to, ib_add(own->out, by)};
    return;
  }
  IbPoint *handle = part == IB_NODE_IN ? &own->in : &own->out,
          *other = part == IB_NODE_IN ? &own->out : &own->in;
  IbPoint along = ib_unit(ib_sub(*handle, own->anchor)), back = ib_sub(own->anchor, *other);
  if (!breaks && ib_dot(along, back) > 0 && fabsf(ib_cross(along, ib_unit(back))) < SMOOTH)
    *other = ib_step(own->anchor, ib_unit(ib_sub(own->anchor, to)), ib_norm(back));
  *handle = to;
}

/* De Casteljau's construction, which shortens the handles of the segment's two ends. */
static IbNode split_segment(IbNode *from, IbNode *to, float t) {
  IbPoint middle = ib_lerp(from->out, to->in, t);
  from->out = ib_lerp(from->anchor, from->out, t);
  to->in = ib_lerp(to->in, to->anchor, t);
  IbPoint in = ib_lerp(from->out, middle, t), out = ib_lerp(middle, to->in, t);
  return (IbNode){in, ib_lerp(in, out, t), out};
}

IbCurve *ib_curve_add_node(const IbCurve *curve, IbPoint near, guint *node) {
  float least = G_MAXFLOAT, share = 0.5f;
  guint segment = 0;
  for (guint i = 0; i < curve->n - !curve->closed; i++)
    for (int step = 1; step < SEGMENT_STEPS; step++) {
      IbNode from = curve->nodes[i], to = curve->nodes[(i + 1) % curve->n];
      float t = (float)step / SEGMENT_STEPS,
            distance = ib_distance(split_segment(&from, &to, t).anchor, near);
      if (distance < least) {
        least = distance;
        share = t;
        segment = i;
      }
    }
  *node = segment + 1;
  IbCurve *result = ib_curve_new(NULL, curve->n + 1, curve->closed);
  for (guint i = 0; i < curve->n; i++)
    result->nodes[i + (i >= *node)] = curve->nodes[i];
  result->nodes[*node] =
      split_segment(&result->nodes[segment], &result->nodes[(*node + 1) % result->n], share);
  return result;
}

IbCurve *ib_curve_remove_node(const IbCurve *curve, guint node) {
  if (curve->n <= 2)
    return NULL;
  IbCurve *result = ib_curve_new(NULL, curve->n - 1, curve->closed);
  for (guint i = 0; i < result->n; i++)
    result->nodes[i] = curve->nodes[i + (i >= node)];
  return result;
}

static gboolean is_erased(IbPoint point, const IbLine *eraser, float radius) {
  for (guint i = 0; i < MAX(ib_line_edges(eraser), 1); i++)
    if (ib_segment_distance(point, eraser->points[i], ib_line_point(eraser, i + 1)) < radius)
      return TRUE;
  return FALSE;
}

/* A new array of pairs of `u` (double) between which the line is left; NULL if none of it is
 * erased. On a closed line a pair may span the start. */
static GArray *find_remains(const IbMeasure *measure, const IbLine *eraser, float radius) {
  guint n = (guint)CLAMP(measure->length, 1, MAX_SAMPLES);
  g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(double));
  gboolean is_cut = FALSE;
  for (guint i = 0; i <= n; i++) {
    gboolean erased = is_erased(ib_measure_point(measure, (double)i / n), eraser, radius);
    is_cut |= erased;
    if (erased == (ends->len % 2 == 1))
      g_array_append_vals(ends, &(double){(double)(i - erased) / n}, 1);
  }
  if (ends->len % 2 == 1)
    g_array_append_vals(ends, &(double){1}, 1);
  double *u = (double *)ends->data;
  if (measure->line->closed && ends->len > 2 && u[0] == 0 && u[ends->len - 1] == 1) {
    u[ends->len - 1] = 1 + u[1];
    g_array_remove_range(ends, 0, 2);
  }
  return is_cut ? g_steal_pointer(&ends) : NULL;
}

static GArray *slice_pressure(const GArray *pressure, double from, double to) {
  GArray *slice = pressure ? g_array_new(FALSE, FALSE, sizeof(float)) : NULL;
  for (int i = 0; slice && i <= PRESSURE_STEPS; i++) {
    double u = from + (to - from) * i / PRESSURE_STEPS;
    g_array_append_val(
        slice, g_array_index(pressure, float, lround((u > 1 ? u - 1 : u) * (pressure->len - 1))));
  }
  return slice;
}

/* What is left of the stroke takes its place, in order. */
static void erase_from(IbKeyPath *path, guint index, const IbLine *eraser, float radius) {
  IbKeyStroke old = *ib_path_stroke(path, index);
  g_autoptr(IbLine) line = ib_curve_flatten(ib_stroke_curve(&old), IB_FLATNESS);
  g_autoptr(IbMeasure) measure = ib_measure_new(line);
  g_autoptr(GArray) ends = find_remains(measure, eraser, radius);
  if (!ends)
    return;
  g_autoptr(GArray) pressure = ib_stroke_get_pressure(&old);
  guint next = index + 1;
  for (guint i = 0; i < ends->len; i += 2) {
    double from = g_array_index(ends, double, i), to = g_array_index(ends, double, i + 1);
    if (to <= from)
      continue;
    g_autoptr(IbLine) part = ib_measure_slice(measure, from, to);
    g_autoptr(IbCurve) curve = ib_curve_fit(part, FIT_TOLERANCE);
    g_autoptr(GArray) own = slice_pressure(pressure, from, to);
    IbKeyStroke stroke = {ib_new_id(), .style = old.style, .given = old.given};
    ib_stroke_set_curve(&stroke, curve);
    ib_stroke_set_pressure(&stroke, own);
    g_array_insert_val(path->strokes, next++, stroke);
  }
  g_array_remove_index(path->strokes, index);
}

gboolean ib_edit_erase(IbEdit *edit, const IbLine *eraser, float radius) {
  g_autoptr(GArray) chains = ib_ids_new();
  for (guint i = 0; i < edit->drawing->strokes->len; i++) {
    const IbDrawnStroke *drawn = ib_drawing_stroke(edit->drawing, i);
    g_autoptr(IbMeasure) measure = ib_measure_new(drawn->line);
    g_autoptr(GArray) ends = find_remains(measure, eraser, radius);
    if (ends && ib_prepared_drawn_chain(edit->prepared, drawn))
      ib_ids_add(chains, ib_prepared_drawn_chain(edit->prepared, drawn));
  }
  if (chains->len == 0)
    return FALSE;
  IbKey *key = ib_edit_open_key(edit, chains);
  for (guint p = key->paths->len; p-- > 0;) {
    IbKeyPath *path = ib_key_path(key, p);
    for (guint i = path->strokes->len; i-- > 0;)
      if (ib_ids_have(chains, ib_edit_stroke_chain(edit, ib_path_stroke(path, i))))
        erase_from(path, i, eraser, radius);
    if (path->strokes->len == 0)
      g_ptr_array_remove_index(key->paths, p);
  }
  return TRUE;
}
