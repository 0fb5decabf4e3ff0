/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/smoothing.h"

#include "core/motion/spline.h"
#include "core/strokes/morph/arcs.h"

/* A share of the gap, over which speeds are measured. */
#define INSTANT 0.005f

/* Places along a stroke that stand for its motion. */
#define SAMPLES 32

/* Turning that is slower than this share of a stroke's travel leaves its pace alone. */
#define LEAST_TURNING 0.01f

/* A cubic at this pace cannot overshoot. */
#define MOST_PACE 2

/* Places nearer than this are one. */
#define SAME_PLACE 1e-9

/* One morph at the key. */
typedef struct {
  IbMorph *morph;
  int side; /* the key's, within the morph */
  double duration;
  IbPoint *speeds; /* of each point, in pixels a millisecond */
} Flow;

/* A stroke's motion on one side of the key: that of its centre, and of its points about that. */
typedef struct {
  GPtrArray *flows;
  IbPoint centre;
  float spread; /* the root mean square speed about the centre */
} Motion;

struct IbSpline {
  GHashTable *strokes; /* IbStroke to two Motions, indexed by side: leaving, then arriving */
  gboolean stops;
};

static void free_flow(gpointer flow) {
  g_free(((Flow *)flow)->speeds);
  g_free(flow);
}

static void free_motions(gpointer data) {
  Motion *motions = data;
  g_ptr_array_unref(motions[0].flows);
  g_ptr_array_unref(motions[1].flows);
  g_free(motions);
}

static Flow *measure_flow(IbMorph *morph, int side, double duration) {
  Flow *flow = g_new(Flow, 1);
  *flow = (Flow){morph, side, duration, g_new(IbPoint, morph->n)};
  g_autofree IbPoint *before = g_new(IbPoint, morph->n);
  ib_morph_points_at(morph, side - INSTANT, before);
  ib_morph_points_at(morph, side + INSTANT, flow->speeds);
  for (guint i = 0; i < morph->n; i++)
    flow->speeds[i] = ib_scale(ib_sub(flow->speeds[i], before[i]), 1 / (2 * INSTANT * duration));
  return flow;
}

static void add_leg(IbSpline *spline, const IbSplineSpan *leg, int side) {
  for (guint i = 0; i < leg->tween->morphs->len; i++) {
    IbMorph *morph = leg->tween->morphs->pdata[i];
    const IbStroke *stroke = morph->partners.strokes[side];
    if (!stroke)
      continue;
    Motion *motions = g_hash_table_lookup(spline->strokes, stroke);
    if (!motions) {
      motions = g_new0(Motion, 2);
      for (int way = 0; way < 2; way++)
        motions[way].flows = g_ptr_array_new_with_free_func(free_flow);
      g_hash_table_insert(spline->strokes, (gpointer)stroke, motions);
    }
    g_ptr_array_add(motions[side].flows, measure_flow(morph, side, leg->duration));
  }
}

IbSpline *ib_spline_new(const GArray *arriving, const GArray *leaving, gboolean stops) {
  IbSpline *spline = g_new(IbSpline, 1);
  *spline = (IbSpline){g_hash_table_new_full(NULL, NULL, NULL, free_motions), stops};
  for (guint i = 0; i < arriving->len; i++)
    add_leg(spline, &g_array_index(arriving, IbSplineSpan, i), 1);
  for (guint i = 0; i < leaving->len; i++)
    add_leg(spline, &g_array_index(leaving, IbSplineSpan, i), 0);
  return spline;
}

/* Whether the flow has that place of its stroke, and if so, its speed there. */
static gboolean flow_speed(const Flow *flow, double place, IbPoint *speed) {
  const IbMorphPoint *points = flow->morph->points;
  guint low = 0, high = flow->morph->n - 1;
  int side = flow->side;
  double way = points[high].places[side] >= points[low].places[side] ? 1 : -1;
  double least = MIN(points[low].places[side], points[high].places[side]),
         most = MAX(points[low].places[side], points[high].places[side]);
  if (place < least - SAME_PLACE || place > most + SAME_PLACE)
    place -= floor(place - least);
  if (place > most + SAME_PLACE)
    return FALSE;

  while (high - low > 1) {
    guint middle = (low + high) / 2;
    if (way * points[middle].places[side] <= way * place)
      low = middle;
    else
      high = middle;
  }
  double span = points[high].places[side] - points[low].places[side];
  *speed = ib_lerp(flow->speeds[low], flow->speeds[high],
                   span != 0 ? (place - points[low].places[side]) / span : 0);
  return TRUE;
}

static IbPoint speed_at(const Motion *motion, double place) {
  IbPoint speed = motion->centre;
  for (guint i = 0; i < motion->flows->len; i++)
    if (flow_speed(motion->flows->pdata[i], place, &speed))
      break;
  return speed;
}

static IbPoint sample_about_centre(const Motion *motion, int i) {
  return ib_sub(speed_at(motion, (i + 0.5) / SAMPLES), motion->centre);
}

static void summarise(Motion *motion) {
  IbPoint centre = ib_point(0, 0);
  float squares = 0;
  for (int i = 0; i < SAMPLES; i++)
    centre = ib_step(centre, sample_about_centre(motion, i), 1.0f / SAMPLES);
  motion->centre = centre;
  for (int i = 0; i < SAMPLES; i++)
    squares += glms_vec2_norm2(sample_about_centre(motion, i)) / SAMPLES;
  motion->spread = sqrtf(squares);
}

/* The speed that a place of the stroke is to have at the key. One weight for all its points keeps a
 * rigid stroke rigid. */
static IbPoint shared_speed(const Motion motions[2], double place) {
  IbPoint speed = ib_blend_velocity(motions[1].centre, motions[0].centre);
  float total = motions[0].spread + motions[1].spread;
  for (int side = 0; total > 0 && side < 2; side++)
    speed = ib_step(speed, ib_sub(speed_at(&motions[side], place), motions[side].centre),
                    motions[!side].spread / total);
  return speed;
}

/* The factor on its own turning and bending that comes nearest to what is shared. */
static float pace_for(const Motion motions[2], int side) {
  IbPoint centre = ib_blend_velocity(motions[1].centre, motions[0].centre);
  IbPoint least = ib_scale(motions[side].centre, LEAST_TURNING);
  float slack = SAMPLES * ib_dot(least, least), overlap = slack, size = slack;
  for (int i = 0; i < SAMPLES; i++) {
    IbPoint own = sample_about_centre(&motions[side], i);
    overlap += ib_dot(own, ib_sub(shared_speed(motions, (i + 0.5) / SAMPLES), centre));
    size += ib_dot(own, own);
  }
  return size > 0 ? CLAMP(overlap / size, 0, MOST_PACE) : 1;
}

static void smooth_flow(const Flow *flow, const Motion motions[2], float pace) {
  IbMorph *morph = flow->morph;
  morph->pace[flow->side] = pace;
  for (guint i = 0; !morph->still && i < morph->n; i++) {
    IbPoint wanted = shared_speed(motions, morph->points[i].places[flow->side]);
    morph->points[i].drift[flow->side] =
        ib_scale(ib_step(wanted, flow->speeds[i], -pace), flow->duration);
  }
}

static void smooth_stroke(Motion motions[2], gboolean stops) {
  gboolean passes = motions[0].flows->len > 0 && motions[1].flows->len > 0;
  for (int side = 0; side < 2; side++)
    summarise(&motions[side]);
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < motions[side].flows->len; i++) {
      const Flow *flow = motions[side].flows->pdata[i];
      if (stops)
        flow->morph->pace[side] = 0;
      else if (passes)
        smooth_flow(flow, motions, pace_for(motions, side));
    }
}

void ib_spline_apply(IbSpline *spline) {
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, spline->strokes);
  for (gpointer motions; g_hash_table_iter_next(&iter, NULL, &motions);)
    smooth_stroke(motions, spline->stops);
  g_hash_table_unref(spline->strokes);
  g_free(spline);
}
