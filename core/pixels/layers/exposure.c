/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/exposure.h"

#include "core/pixels/edges/edge-sample.h"

/* The radius of a place, as a share of the drawing's size. */
#define PLACE 0.1f

/* What a raw edge counts for over other paint, as against over nothing, if the colour distance
 * across it is CONTRAST or more. */
#define OVER_PAINT 0.4f
#define CONTRAST 0.3f

/* How far beyond a raw edge the paint behind is read, as a share of the drawing's size. */
#define BEYOND 0.006f

/* The most raw edges that are looked at in each size's length. */
#define DENSITY 200

/* One key's layers, posed at the middle of the gap. */
typedef struct {
  const IbLayeredDrawing *drawing;
  int side;
  IbSimilarity *poses, *backs; /* for each layer; the second are the inverses */
} Pose;

/* The composite of the layers from `first` up to `end`. */
static IbColor color_at(const Pose *pose, guint first, guint end, IbPoint point) {
  IbColor color = {0};
  for (guint i = first; i < end; i++) {
    IbPoint source = ib_similarity_apply(pose->backs[i], point);
    const IbPixels *picture = ib_drawing_layer(pose->drawing, i)->pictures[pose->side];
    if (picture)
      color = ib_color_over(ib_pixels_color(picture, (int)floorf(source.x), (int)floorf(source.y)),
                            color);
  }
  return color;
}

/* Adds samples of the layer's raw edges, weighted by how plainly they show. */
static void add_tears(const Pose *pose, guint layer, GArray *tears) {
  const IbLayeredDrawing *drawing = pose->drawing;
  const GArray *edges = ib_drawing_layer(drawing, layer)->raw_edges[pose->side];
  guint stride = 1 + (guint)(drawing->size / DENSITY), n = drawing->layers->len;
  for (guint i = 0; edges && i < edges->len; i += stride) {
    IbRawEdge edge = g_array_index(edges, IbRawEdge, i);
    IbPoint at = ib_similarity_apply(pose->poses[layer], edge.at),
            beyond = ib_similarity_apply(pose->poses[layer],
                                         ib_step(edge.at, edge.normal, 1 + BEYOND * drawing->size));
    if (color_at(pose, layer + 1, n, at).a > 0.5f || color_at(pose, layer + 1, n, beyond).a > 0.5f)
      continue;
    IbColor own = color_at(pose, 0, layer + 1, at), behind = color_at(pose, 0, layer + 1, beyond);
    float plainness =
        ib_mix(1, OVER_PAINT * MIN(ib_color_distance(own, behind) / CONTRAST, 1), behind.a);
    g_array_append_vals(tears, &(IbEdgeSample){at, plainness * stride / drawing->size}, 1);
  }
}

static float exposure_of(const IbLayeredDrawing *drawing, int side) {
  guint n = drawing->layers->len;
  g_autofree IbSimilarity *maps = g_new(IbSimilarity, (gsize)2 * n);
  Pose pose = {drawing, side, maps, maps + n};
  for (guint i = 0; i < n; i++) {
    pose.poses[i] = ib_drawing_layer_pose(drawing, i, side, 0.5f);
    pose.backs[i] = ib_similarity_invert(pose.poses[i]);
  }
  g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(IbEdgeSample));
  for (guint i = 0; i < n; i++)
    add_tears(&pose, i, found);
  return ib_edge_samples_densest(found, PLACE * drawing->size).length;
}

float ib_layered_drawing_exposure(const IbLayeredDrawing *drawing) {
  float first = exposure_of(drawing, 0), second = exposure_of(drawing, 1);
  return MAX(first, second);
}
