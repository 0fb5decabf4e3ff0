/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/morph-sample.h"

#include "core/strokes/morph/blend.h"

IbMorphSample *ib_morph_sample_new(const IbMorph *morph, float t) {
  IbMorphSample *sample = g_new(IbMorphSample, 1);
  sample->points = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(IbPoint)), morph->n);
  sample->along =
      g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(double)), morph->along, morph->n);
  ib_morph_points_at(morph, t, (IbPoint *)sample->points->data);
  return sample;
}

void ib_morph_sample_free(IbMorphSample *sample) {
  g_array_unref(sample->points);
  g_array_unref(sample->along);
  g_free(sample);
}

IbPoint ib_morph_sample_point(const IbMorphSample *sample, double along) {
  const double *list = (double *)sample->along->data;
  const IbPoint *points = (IbPoint *)sample->points->data;
  guint i = ib_bracket(list, sample->along->len, along);
  return list[i + 1] > list[i]
             ? ib_lerp(points[i], points[i + 1], (along - list[i]) / (list[i + 1] - list[i]))
             : points[i];
}

/* Makes sure that there is a point at `along`, and returns its index. */
static guint split(IbMorphSample *sample, double along) {
  const double *list = (double *)sample->along->data;
  guint i = ib_bracket(list, sample->along->len, along);
  if (along <= list[i] || along >= list[i + 1])
    return along <= list[i] ? i : i + 1;
  IbPoint point = ib_morph_sample_point(sample, along);
  g_array_insert_val(sample->points, i + 1, point);
  g_array_insert_val(sample->along, i + 1, along);
  return i + 1;
}

void ib_morph_sample_trim(IbMorphSample *sample, double from, double to) {
  guint first = split(sample, from), last = split(sample, to);
  g_array_remove_range(g_array_set_size(sample->points, last + 1), 0, first);
  g_array_remove_range(g_array_set_size(sample->along, last + 1), 0, first);
}
