/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/holes.h"

/* Keeps a centre that lies on the outline from dividing by zero. */
#define TINY 1e-6

static int outline_index(GHashTable *indices, const IbMorph *hole) {
  int found = -1;
  for (int side = 0; side < 2; side++) {
    const IbStroke *stroke = hole->partners.strokes[side];
    if (!stroke)
      continue;
    int index = GPOINTER_TO_INT(g_hash_table_lookup(indices, stroke->outline)) - 1;
    if (index < 0 || (found >= 0 && index != found))
      return -1;
    found = index;
  }
  return found;
}

GArray *ib_holes_find(const GPtrArray *morphs) {
  g_autoptr(GHashTable) indices = g_hash_table_new(NULL, NULL); /* counted from 1 */
  GArray *holes = g_array_new(FALSE, FALSE, sizeof(IbHole));
  for (guint i = 0; i < morphs->len; i++) {
    const IbMorph *morph = morphs->pdata[i];
    int outline = outline_index(indices, morph);
    if (outline >= 0 && !morph->still)
      g_array_append_val(holes, ((IbHole){i, outline}));
    if (ib_morph_is_paired(morph) && ib_morph_is_closed(morph) && !morph->still &&
        !morph->partners.is_round)
      for (int side = 0; side < 2; side++)
        g_hash_table_insert(indices, (gpointer)morph->partners.strokes[side],
                            GUINT_TO_POINTER(i + 1));
  }
  return holes;
}

/* Maps a point inside the outline in one key to the sample, by mean value coordinates. */
static IbPoint map_point(const IbMorph *outline, const IbMorphSample *sample, int side,
                         IbPoint point) {
  double x = 0, y = 0, total = 0;
  IbPoint moved[2] = {ib_morph_sample_point(sample, 0)};
  for (guint i = 1; i < outline->n; i++) {
    IbPoint spokes[2] = {ib_sub(outline->points[i - 1].at[side], point),
                         ib_sub(outline->points[i].at[side], point)};
    double lengths[2] = {ib_norm(spokes[0]), ib_norm(spokes[1])};
    double half_tangent = ib_cross(spokes[0], spokes[1]) /
                          fmax(lengths[0] * lengths[1] + ib_dot(spokes[0], spokes[1]), TINY);
    moved[1] = ib_morph_sample_point(sample, outline->along[i]);
    for (int end = 0; end < 2; end++) {
      double weight = half_tangent / (lengths[end] + TINY);
      x += weight * moved[end].x;
      y += weight * moved[end].y;
      total += weight;
    }
    moved[0] = moved[1];
  }
  return total != 0 ? ib_point(x / total, y / total) : moved[0];
}

/* The mean by `along`, which is the same point of the hole at every moment. */
static IbPoint centre_of(const IbMorphSample *sample) {
  const IbPoint *points = (IbPoint *)sample->points->data;
  const double *along = (double *)sample->along->data;
  IbPoint centre = ib_point(0, 0);
  for (guint i = 1; i < sample->points->len; i++)
    centre = ib_step(centre, ib_add(points[i - 1], points[i]), (along[i] - along[i - 1]) / 2);
  return centre;
}

void ib_holes_carry(const GArray *holes, const GPtrArray *morphs, float t,
                    const GPtrArray *samples) {
  for (guint i = 0; i < holes->len; i++) {
    IbHole link = g_array_index(holes, IbHole, i);
    const IbMorph *hole = morphs->pdata[link.hole];
    IbFit fit = ib_morph_fit(hole);
    IbPoint positions[2];
    for (int side = 0; side < 2; side++) {
      int key = hole->partners.strokes[side] ? side : !side;
      positions[side] = map_point(morphs->pdata[link.outline], samples->pdata[link.outline], key,
                                  ib_fit_centre(&fit, key));
    }
    IbMorphSample *sample = samples->pdata[link.hole];
    IbPoint shift = ib_sub(ib_lerp(positions[0], positions[1], t), centre_of(sample));
    IbPoint *points = (IbPoint *)sample->points->data;
    for (guint p = 0; p < sample->points->len; p++)
      points[p] = ib_add(points[p], shift);
  }
}
