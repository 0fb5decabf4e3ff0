/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/paths.h"

/* GIMP gives each node as x and y of three points. */
#define NODE_VALUES 6

static IbCurve *read_stroke(GimpPath *path, int stroke) {
  gsize n = 0;
  gboolean closed = FALSE;
  g_autofree double *values = NULL;
  gimp_path_stroke_get_points(path, stroke, &n, &values, &closed);
  if (n < NODE_VALUES)
    return NULL;

  IbCurve *curve = ib_curve_new(NULL, n / NODE_VALUES, closed);
  const double *v = values;
  for (guint i = 0; i < curve->n; i++, v += NODE_VALUES)
    curve->nodes[i] = (IbNode){ib_point(v[0], v[1]), ib_point(v[2], v[3]), ib_point(v[4], v[5])};
  return curve;
}

void ib_path_read(GimpPath *path, GPtrArray *curves) {
  gsize n = 0;
  g_autofree int *strokes = gimp_path_get_strokes(path, &n);
  for (gsize i = 0; i < n; i++) {
    IbCurve *curve = read_stroke(path, strokes[i]);
    if (curve)
      g_ptr_array_add(curves, curve);
  }
}

void ib_path_add_curve(GimpPath *path, const IbCurve *curve) {
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
  for (const IbNode *node = curve->nodes; node < curve->nodes + curve->n; node++) {
    double v[NODE_VALUES] = {node->in.x,     node->in.y,  node->anchor.x,
                             node->anchor.y, node->out.x, node->out.y};
    g_array_append_vals(values, v, NODE_VALUES);
  }
  gimp_path_stroke_new_from_points(path, GIMP_PATH_STROKE_TYPE_BEZIER, values->len,
                                   (double *)values->data, curve->closed);
}
