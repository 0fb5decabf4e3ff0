/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/morph-sample.h"

#include "core/strokes/morph/arcs.h"

IbMorphSample *ib_morph_sample_new(const IbMorph *morph, float t) {
  IbMorphSample *pose = g_new(IbMorphSample, 1);
  pose->points = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(IbPoint)), morph->n);
  pose->along =
      g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(double)), morph->along, morph->n);
  ib_morph_points_at(morph, t, (IbPoint *)pose->points->data);
  return pose;
}

void ib_morph_sample_free(IbMorphSample *pose) {
  g_array_unref(pose->points);
  g_array_unref(pose->along);
  g_free(pose);
}

IbPoint ib_morph_sample_point(const IbMorphSample *pose, double along) {
  const double *list = (double *)pose->along->data;
  const IbPoint *points = (IbPoint *)pose->points->data;
  guint i = ib_bracket(list, pose->along->len, along);
  return list[i + 1] > list[i]
             ? ib_lerp(points[i], points[i + 1], (along - list[i]) / (list[i + 1] - list[i]))
             : points[i];
}

guint ib_morph_sample_split(IbMorphSample *pose, double along) {
  const double *list = (double *)pose->along->data;
  guint i = ib_bracket(list, pose->along->len, along);
  if (along <= list[i] || along >= list[i + 1])
    return along <= list[i] ? i : i + 1;
  IbPoint point = ib_morph_sample_point(pose, along);
  g_array_insert_val(pose->points, i + 1, point);
  g_array_insert_val(pose->along, i + 1, along);
  return i + 1;
}

void ib_morph_sample_trim(IbMorphSample *pose, double from, double to) {
  guint first = ib_morph_sample_split(pose, from), last = ib_morph_sample_split(pose, to);
  g_array_remove_range(g_array_set_size(pose->points, last + 1), 0, first);
  g_array_remove_range(g_array_set_size(pose->along, last + 1), 0, first);
}
