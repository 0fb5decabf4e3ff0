/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/touches.h"

/* Freehand ends miss by about this share of a typical stroke's length. At least this many pixels
 * are always allowed. */
#define TOUCH_SHARE 0.04
#define LEAST_TOUCH 1.5

/* Strokes in the longest limb: upper arm, forearm, hand and finger. */
#define LIMB_STROKES 4

float ib_touching_distance(const GPtrArray *strokes) {
  /* The mean of square roots, so that one long horizon does not set the scale of a face. */
  double roots = 0, widths = 0;
  for (guint i = 0; i < strokes->len; i++) {
    const IbStroke *stroke = strokes->pdata[i];
    roots += sqrt(stroke->measure->length) / strokes->len;
    widths += stroke->style.pen.width / strokes->len;
  }
  return fmax(LEAST_TOUCH, fmax(TOUCH_SHARE * roots * roots, widths));
}

static IbTouches find_touched(IbStrokeDescriptor *descriptors, const IbLineIndex *index, guint own,
                              IbPoint end, float reach) {
  IbTouches touches = {0};
  guint near[IB_MOST_NEAR_LINES];
  for (guint i = 0, n = ib_line_index_near(index, end, near); i < n; i++) {
    const IbMeasure *other = descriptors[near[i]].stroke->measure;
    if (near[i] != own &&
        ib_distance(end, ib_measure_point(other, ib_measure_nearest(other, end))) <= reach)
      touches.descriptors[touches.n++] = &descriptors[near[i]];
  }
  return touches;
}

static void find_touches(IbStrokeDescriptor *descriptors, guint n, float reach) {
  g_autofree const IbLine **lines = g_new(const IbLine *, n);
  for (guint i = 0; i < n; i++)
    lines[i] = descriptors[i].stroke->line;
  g_autoptr(IbLineIndex) index = ib_line_index_new(lines, n, reach);
  for (guint i = 0; i < n; i++)
    for (int end = 0; !descriptors[i].ring && end < 2; end++)
      descriptors[i].touches[end] =
          find_touched(descriptors, index, i, descriptors[i].ends[end], reach);
}

static void find_tips(IbStrokeDescriptor *descriptors, guint n) {
  g_autofree guint *touch_counts = g_new0(guint, n);
  for (guint i = 0; i < n; i++)
    for (const IbTouches *end = descriptors[i].touches; end < descriptors[i].touches + 2; end++)
      for (guint k = 0; k < end->n; k++) {
        IbStrokeDescriptor *tip = end->descriptors[k];
        gboolean is_ring = ib_distance(tip->ends[0], tip->ends[1]) <= tip->radius;
        tip->is_tip = ++touch_counts[tip - descriptors] == 1 && is_ring &&
                      tip->radius < descriptors[i].length / 2;
      }
}

/* Whether the end touches a stroke, other than a tip, that no earlier round has pruned. `pruned`
 * has the round for each descriptor, or 0. */
static gboolean is_held(const IbTouches *end, const IbStrokeDescriptor *descriptors,
                        const int *pruned, int round) {
  for (guint k = 0; k < end->n; k++) {
    int when = pruned[end->descriptors[k] - descriptors];
    if (!end->descriptors[k]->is_tip && (when == 0 || when == round))
      return TRUE;
  }
  return FALSE;
}

/* Finds limbs by repeatedly pruning the strokes that are attached at only one end. */
static void find_limbs(IbStrokeDescriptor *descriptors, guint n) {
  g_autofree int *pruned = g_new0(int, n);
  for (int round = 1; round <= LIMB_STROKES; round++)
    for (guint i = 0; i < n; i++) {
      gboolean head = is_held(&descriptors[i].touches[0], descriptors, pruned, round);
      gboolean tail = is_held(&descriptors[i].touches[1], descriptors, pruned, round);
      if (pruned[i] == 0 && head != tail) {
        pruned[i] = round;
        descriptors[i].hangs_by[tail] = TRUE;
      }
    }
}

GArray *ib_stroke_descriptors_new(const GPtrArray *strokes) {
  GArray *list =
      g_array_set_size(g_array_new(FALSE, FALSE, sizeof(IbStrokeDescriptor)), strokes->len);
  g_array_set_clear_func(list, (GDestroyNotify)ib_stroke_descriptor_clear);
  IbStrokeDescriptor *descriptors = (IbStrokeDescriptor *)list->data;
  for (guint i = 0; i < strokes->len; i++) {
    const IbStroke *stroke = strokes->pdata[i];
    ib_stroke_descriptor_init(&descriptors[i], stroke, stroke->measure);
  }
  find_touches(descriptors, strokes->len, ib_touching_distance(strokes));
  find_tips(descriptors, strokes->len);
  find_limbs(descriptors, strokes->len);
  return list;
}
