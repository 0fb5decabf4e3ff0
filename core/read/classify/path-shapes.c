/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/path-shapes.h"

#include "core/names/names.h"

/* One grouping of the paths is clearly better than another if its mean difference is under
 * CLEAR_RATIO times the other's, and the other's is over MIN_DIFFERENCE. */
#define CLEAR_RATIO 0.4
#define MIN_DIFFERENCE 0.2

/* The difference within which two paths are one part drawn twice. */
#define SAME_SHAPE 0.5

/* The properties of a path that change least when it is posed. */
typedef struct {
  guint strokes, loops, anchors;
  double length; /* of its control polygons */
} ShapeDescriptor;

static ShapeDescriptor describe(const IbClassifiedPath *path) {
  ShapeDescriptor shape = {path->path->curves->len, .length = 1};
  for (guint i = 0; i < shape.strokes; i++) {
    const IbCurve *curve = path->path->curves->pdata[i];
    shape.loops += curve->closed;
    shape.anchors += curve->n;
    for (guint n = 0; n < curve->n - !curve->closed; n++) {
      const IbNode *from = &curve->nodes[n], *to = &curve->nodes[(n + 1) % curve->n];
      shape.length += ib_distance(from->anchor, from->out) + ib_distance(from->out, to->in) +
                      ib_distance(to->in, to->anchor);
    }
  }
  return shape;
}

double ib_path_difference(const IbClassifiedPath *first, const IbClassifiedPath *second) {
  ShapeDescriptor a = describe(first), b = describe(second);
  return (a.loops != b.loops) + (a.strokes != b.strokes) / 2.0 + (a.anchors != b.anchors) / 3.0 +
         2 * fabs(a.length - b.length) / (a.length + b.length);
}

/* Leaves out the pairs whose paths are in different blocks of `block` consecutive paths. */
static double mean_difference(const GPtrArray *paths, guint step, guint block) {
  double sum = 0;
  guint count = 0;
  for (guint i = 0; i + step < paths->len; i++)
    if (i / block == (i + step) / block) {
      sum += ib_path_difference(paths->pdata[i], paths->pdata[i + step]);
      count++;
    }
  return sum / MAX(count, 1);
}

double ib_paths_difference(const GPtrArray *paths, guint step) {
  return mean_difference(paths, step, paths->len);
}

static gboolean is_clearly_less(double own, double other) {
  return other > MIN_DIFFERENCE && own < CLEAR_RATIO * other;
}

guint ib_paths_period(const GPtrArray *paths) {
  double least = ib_paths_difference(paths, 1);
  guint best = 0;
  for (guint period = 2; 2 * period <= paths->len; period++) {
    double own = paths->len % period == 0 ? ib_paths_difference(paths, period) : least;
    if (is_clearly_less(own, least)) {
      least = own;
      best = period;
    }
  }
  return best;
}

guint *ib_paths_split_at_first_shape(const GPtrArray *paths, guint drawings) {
  g_autofree guint *owners = g_new0(guint, paths->len);
  for (guint i = 1; i < paths->len; i++)
    owners[i] = owners[i - 1] + (ib_path_difference(paths->pdata[0], paths->pdata[i]) < SAME_SHAPE);
  return owners[paths->len - 1] + 1 == drawings ? g_steal_pointer(&owners) : NULL;
}

/* Duplicate puts "arm copy" just above "arm". */
static gboolean starts_with_a_copy(const GPtrArray *paths) {
  const IbClassifiedPath *first = paths->pdata[0], *second = paths->pdata[1];
  g_autofree char *stem = ib_name_stem(second->folded);
  return ib_name_is_copy(second->folded) && g_str_equal(stem, first->folded);
}

guint *ib_paths_split_equally(const GPtrArray *paths, guint drawings) {
  guint each = paths->len / drawings, *owners = g_new(guint, paths->len);
  double by_drawing = ib_paths_difference(paths, each),
         by_part = mean_difference(paths, 1, drawings);
  gboolean is_by_part = is_clearly_less(by_part, by_drawing) ||
                        (starts_with_a_copy(paths) && !is_clearly_less(by_drawing, by_part));
  for (guint i = 0; i < paths->len; i++)
    owners[i] = is_by_part ? i % drawings : i / each;
  return owners;
}
