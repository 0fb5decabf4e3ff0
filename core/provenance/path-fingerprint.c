/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/provenance/path-fingerprint.h"

/* For each stroke: whether it is closed, and the coordinates of its handles and anchors. */
#define STORED_TYPE G_VARIANT_TYPE("a(ba(dd))")

/* Pixels by which a point may miss its predicted position, without and with scaling. Registration
 * finds a scale only approximately. */
#define SHIFTED_ERROR 0.01f
#define SCALED_ERROR 1.0f

static IbPoint point_of(const IbCurve *curve, gsize index) {
  const IbNode *node = &curve->nodes[index / 3];
  return index % 3 == 0 ? node->in : index % 3 == 1 ? node->anchor : node->out;
}

GBytes *ib_path_fingerprint(const GPtrArray *curves) {
  GVariantBuilder strokes, points;
  g_variant_builder_init(&strokes, STORED_TYPE);
  for (guint i = 0; i < curves->len; i++) {
    const IbCurve *curve = curves->pdata[i];
    g_variant_builder_init(&points, G_VARIANT_TYPE("a(dd)"));
    for (gsize p = 0; p < 3 * curve->n; p++)
      g_variant_builder_add(&points, "(dd)", point_of(curve, p).x, point_of(curve, p).y);
    g_variant_builder_add(&strokes, "(ba(dd))", curve->closed, &points);
  }
  g_autoptr(GVariant) stored = g_variant_ref_sink(g_variant_builder_end(&strokes));
  return g_variant_get_data_as_bytes(stored);
}

static gboolean stroke_matches(GVariant *strokes, gsize index, const IbCurve *curve,
                               IbAffine transform) {
  gboolean closed;
  g_autoptr(GVariant) points = NULL;
  g_variant_get_child(strokes, index, "(b@a(dd))", &closed, &points);
  if (!closed != !curve->closed || g_variant_n_children(points) != 3 * curve->n)
    return FALSE;

  float zoom = MAX(ib_norm(transform.x), ib_norm(transform.y));
  float allowed = ib_affine_zoom(transform) == 1 ? SHIFTED_ERROR : SCALED_ERROR * MAX(zoom, 1);
  for (gsize p = 0; p < 3 * curve->n; p++) {
    double x, y;
    g_variant_get_child(points, p, "(dd)", &x, &y);
    if (!(ib_distance(ib_affine_apply(transform, ib_point(x, y)), point_of(curve, p)) <= allowed))
      return FALSE;
  }
  return TRUE;
}

gboolean ib_path_fingerprint_matches(GBytes *fingerprint, const GPtrArray *curves,
                                     const IbImageChange *change) {
  g_autoptr(GVariant) strokes =
      g_variant_ref_sink(g_variant_new_from_bytes(STORED_TYPE, fingerprint, FALSE));
  gboolean matches = g_variant_n_children(strokes) == curves->len;
  for (guint i = 0; matches && i < curves->len; i++)
    matches = stroke_matches(strokes, i, curves->pdata[i], change->transform);
  return matches;
}
