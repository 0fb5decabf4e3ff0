/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/morph.h"

void ib_morph_free(IbMorph *morph) {
  g_free(morph->points);
  g_free(morph->along);
  g_free(morph);
}

IbFit ib_morph_fit(const IbMorph *morph) {
  /* Two-point Gaussian quadrature makes the sums exact, however the edges are subdivided. */
  static const float shares[] = {0.2113249f, 0.7886751f};
  IbFit fit = {0};
  for (guint i = 0; i + 1 < morph->n; i++) {
    const IbPoint *a = morph->points[i].at, *b = morph->points[i + 1].at;
    double weight = (morph->along[i + 1] - morph->along[i]) * (morph->length + 1) / 2;
    for (int k = 0; k < 2; k++)
      ib_fit_add(&fit, ib_lerp(a[0], b[0], shares[k]), ib_lerp(a[1], b[1], shares[k]), weight);
  }
  return fit;
}

IbMorphPoint ib_morph_point(const IbMorph *morph, double along) {
  guint i = ib_bracket(morph->along, morph->n, along);
  const IbMorphPoint *a = &morph->points[i], *b = a + 1;
  double span = morph->along[i + 1] - morph->along[i],
         share = span > 0 ? (along - morph->along[i]) / span : 0;
  IbMorphPoint point = {0};
  for (int side = 0; side < 2; side++) {
    point.at[side] = ib_lerp(a->at[side], b->at[side], share);
    point.u[side] = a->u[side] + share * (b->u[side] - a->u[side]);
  }
  return point;
}

float ib_morph_nearest(const IbMorph *morph, int side, IbPoint point, double *along) {
  float least = G_MAXFLOAT;
  for (guint i = 0; i + 1 < morph->n; i++) {
    IbPoint a = morph->points[i].at[side], b = morph->points[i + 1].at[side];
    float share = ib_project(point, a, b), distance = ib_distance2(point, ib_lerp(a, b, share));
    if (distance < least) {
      least = distance;
      *along = morph->along[i] + share * (morph->along[i + 1] - morph->along[i]);
    }
  }
  return sqrtf(least);
}

IbLine *ib_morph_line(const IbMorph *morph, int side) {
  IbLine *line = ib_line_new(NULL, morph->n, FALSE);
  for (guint i = 0; i < morph->n; i++)
    line->points[i] = morph->points[i].at[side];
  return line;
}

IbLineIndex *ib_morphs_index(const GPtrArray *morphs, int side, float reach) {
  g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func((GDestroyNotify)ib_line_free);
  for (guint i = 0; i < morphs->len; i++)
    g_ptr_array_add(lines, ib_morph_line(morphs->pdata[i], side));
  return ib_line_index_new((const IbLine **)lines->pdata, lines->len, reach);
}
