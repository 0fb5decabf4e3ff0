/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/touches.h"

/* Hands miss by about this share of a stroke's length; never less than a pixel or so. */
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

static IbTouches find_touched(IbStrokeDescriptor *sketches, const IbLineIndex *index, guint own,
                              IbPoint end, float reach) {
  IbTouches touches = {0};
  guint near[IB_MOST_NEAR_LINES];
  for (guint i = 0, n = ib_line_index_near(index, end, near); i < n; i++) {
    const IbMeasure *other = sketches[near[i]].stroke->measure;
    if (near[i] != own &&
        ib_distance(end, ib_measure_point(other, ib_measure_nearest(other, end))) <= reach)
      touches.sketches[touches.n++] = &sketches[near[i]];
  }
  return touches;
}

static void find_touches(IbStrokeDescriptor *sketches, guint n, float reach) {
  g_autofree const IbLine **lines = g_new(const IbLine *, n);
  for (guint i = 0; i < n; i++)
    lines[i] = sketches[i].stroke->line;
  g_autoptr(IbLineIndex) index = ib_line_index_new(lines, n, reach);
  for (guint i = 0; i < n; i++)
    for (int end = 0; !sketches[i].ring && end < 2; end++)
      sketches[i].touches[end] = find_touched(sketches, index, i, sketches[i].ends[end], reach);
}

static void find_tips(IbStrokeDescriptor *sketches, guint n) {
  g_autofree guint *visits = g_new0(guint, n);
  for (guint i = 0; i < n; i++)
    for (const IbTouches *end = sketches[i].touches; end < sketches[i].touches + 2; end++)
      for (guint k = 0; k < end->n; k++) {
        IbStrokeDescriptor *tip = end->sketches[k];
        gboolean is_ring = ib_distance(tip->ends[0], tip->ends[1]) <= tip->radius;
        tip->is_tip =
            ++visits[tip - sketches] == 1 && is_ring && tip->radius < sketches[i].length / 2;
      }
}

/* `peeled` has, for each sketch, the round in which it was found to hang, or 0. */
static gboolean is_held(const IbTouches *end, const IbStrokeDescriptor *sketches, const int *peeled,
                        int round) {
  for (guint k = 0; k < end->n; k++) {
    int when = peeled[end->sketches[k] - sketches];
    if (!end->sketches[k]->is_tip && (when == 0 || when == round))
      return TRUE;
  }
  return FALSE;
}

/* Peels off, round by round, the strokes that only one end holds. */
static void find_limbs(IbStrokeDescriptor *sketches, guint n) {
  g_autofree int *peeled = g_new0(int, n);
  for (int round = 1; round <= LIMB_STROKES; round++)
    for (guint i = 0; i < n; i++) {
      gboolean head = is_held(&sketches[i].touches[0], sketches, peeled, round);
      gboolean tail = is_held(&sketches[i].touches[1], sketches, peeled, round);
      if (peeled[i] == 0 && head != tail) {
        peeled[i] = round;
        sketches[i].hangs_by[tail] = TRUE;
      }
    }
}

GArray *ib_stroke_descriptors_new(const GPtrArray *strokes) {
  GArray *list =
      g_array_set_size(g_array_new(FALSE, FALSE, sizeof(IbStrokeDescriptor)), strokes->len);
  g_array_set_clear_func(list, (GDestroyNotify)ib_stroke_descriptor_clear);
  IbStrokeDescriptor *sketches = (IbStrokeDescriptor *)list->data;
  for (guint i = 0; i < strokes->len; i++) {
    const IbStroke *stroke = strokes->pdata[i];
    ib_stroke_descriptor_init(&sketches[i], stroke, stroke->measure);
  }
  find_touches(sketches, strokes->len, ib_touching_distance(strokes));
  find_tips(sketches, strokes->len);
  find_limbs(sketches, strokes->len);
  return list;
}
