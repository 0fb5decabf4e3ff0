/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/smoothing.h"

#include "core/motion/spline.h"
#include "core/strokes/morph/blend.h"

/* The step in `t` of the central difference that measures velocities. */
#define TIME_STEP 0.005f

/* Points along a stroke at which its velocity is sampled. */
#define SAMPLES 32

/* Motion about a stroke's centre that is slower than this share of the centre's speed has little
 * effect on its pace. */
#define LEAST_TURNING 0.01f

/* A cubic at up to this pace cannot overshoot. */
#define MOST_PACE 2

/* Values of `u` that are closer than this are equal. */
#define SAME_U 1e-9

/* The velocities of one morph's points at the key. */
typedef struct {
  IbMorph *morph;
  int side; /* which of the morph's two keys this is */
  double duration;
  IbPoint *values; /* one for each point, in pixels per millisecond */
} Velocities;

/* A stroke's motion on one side of the key: the velocity of its centre, and those of its points
 * about the centre. `morphs` has the Velocities of each of its pieces. */
typedef struct {
  GPtrArray *morphs;
  IbPoint centre;
  float spread; /* the root mean square speed about the centre */
} Motion;

struct IbSpline {
  GHashTable *strokes; /* IbStroke to two Motions, indexed by side: leaving, then arriving */
  gboolean stops;
};

static void free_velocities(gpointer velocities) {
  g_free(((Velocities *)velocities)->values);
  g_free(velocities);
}

static void free_motions(gpointer data) {
  Motion *motions = data;
  g_ptr_array_unref(motions[0].morphs);
  g_ptr_array_unref(motions[1].morphs);
  g_free(motions);
}

static Velocities *measure_velocities(IbMorph *morph, int side, double duration) {
  Velocities *velocities = g_new(Velocities, 1);
  *velocities = (Velocities){morph, side, duration, g_new(IbPoint, morph->n)};
  g_autofree IbPoint *before = g_new(IbPoint, morph->n);
  ib_morph_points_at(morph, side - TIME_STEP, before);
  ib_morph_points_at(morph, side + TIME_STEP, velocities->values);
  for (guint i = 0; i < morph->n; i++)
    velocities->values[i] =
        ib_scale(ib_sub(velocities->values[i], before[i]), 1 / (2 * TIME_STEP * duration));
  return velocities;
}

static void add_span(IbSpline *spline, const IbSplineSpan *span, int side) {
  for (guint i = 0; i < span->tween->morphs->len; i++) {
    IbMorph *morph = span->tween->morphs->pdata[i];
    const IbStroke *stroke = morph->partners.strokes[side];
    if (!stroke)
      continue;
    Motion *motions = g_hash_table_lookup(spline->strokes, stroke);
    if (!motions) {
      motions = g_new0(Motion, 2);
      for (int k = 0; k < 2; k++)
        motions[k].morphs = g_ptr_array_new_with_free_func(free_velocities);
      g_hash_table_insert(spline->strokes, (gpointer)stroke, motions);
    }
    g_ptr_array_add(motions[side].morphs, measure_velocities(morph, side, span->duration));
  }
}

IbSpline *ib_spline_new(const GArray *arriving, const GArray *leaving, gboolean stops) {
  IbSpline *spline = g_new(IbSpline, 1);
  *spline = (IbSpline){g_hash_table_new_full(NULL, NULL, NULL, free_motions), stops};
  for (guint i = 0; i < arriving->len; i++)
    add_span(spline, &g_array_index(arriving, IbSplineSpan, i), 1);
  for (guint i = 0; i < leaving->len; i++)
    add_span(spline, &g_array_index(leaving, IbSplineSpan, i), 0);
  return spline;
}

/* Sets the velocity at `u` on the stroke, or returns FALSE if this morph does not cover `u`. */
static gboolean find_velocity(const Velocities *velocities, double u, IbPoint *velocity) {
  const IbMorphPoint *points = velocities->morph->points;
  int side = velocities->side;
  /* Only in the part that shows does `u` keep to one direction. */
  guint low = 0, high = velocities->morph->n - 1;
  const double *along = velocities->morph->along, *shown = velocities->morph->shown[side];
  while (low + 1 < high && along[low] < shown[0])
    low++;
  while (low + 1 < high && along[high] > shown[1])
    high--;
  double sign = points[high].u[side] >= points[low].u[side] ? 1 : -1;
  double least = MIN(points[low].u[side], points[high].u[side]),
         most = MAX(points[low].u[side], points[high].u[side]);
  if (u < least - SAME_U || u > most + SAME_U)
    u -= floor(u - least);
  if (u > most + SAME_U)
    return FALSE;

  while (high - low > 1) {
    guint middle = (low + high) / 2;
    if (sign * points[middle].u[side] <= sign * u)
      low = middle;
    else
      high = middle;
  }
  double width = points[high].u[side] - points[low].u[side];
  *velocity = ib_lerp(velocities->values[low], velocities->values[high],
                      width != 0 ? (u - points[low].u[side]) / width : 0);
  return TRUE;
}

static IbPoint velocity_at(const Motion *motion, double u) {
  IbPoint velocity = motion->centre;
  for (guint i = 0; i < motion->morphs->len; i++)
    if (find_velocity(motion->morphs->pdata[i], u, &velocity))
      break;
  return velocity;
}

static IbPoint sample_about_centre(const Motion *motion, int i) {
  return ib_sub(velocity_at(motion, (i + 0.5) / SAMPLES), motion->centre);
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

/* The velocity that the point at `u` is to have at the key. All points are blended with the same
 * weights, which keeps a rigid stroke rigid. */
static IbPoint shared_velocity(const Motion motions[2], double u) {
  IbPoint velocity = ib_blend_velocity(motions[1].centre, motions[0].centre);
  float total = motions[0].spread + motions[1].spread;
  for (int side = 0; total > 0 && side < 2; side++)
    velocity = ib_step(velocity, ib_sub(velocity_at(&motions[side], u), motions[side].centre),
                       motions[!side].spread / total);
  return velocity;
}

/* The least-squares factor from the stroke's motion about its centre to the shared one. */
static float pace_for(const Motion motions[2], int side) {
  IbPoint centre = ib_blend_velocity(motions[1].centre, motions[0].centre);
  IbPoint least = ib_scale(motions[side].centre, LEAST_TURNING);
  float slack = SAMPLES * ib_dot(least, least), overlap = slack, size = slack;
  for (int i = 0; i < SAMPLES; i++) {
    IbPoint own = sample_about_centre(&motions[side], i);
    overlap += ib_dot(own, ib_sub(shared_velocity(motions, (i + 0.5) / SAMPLES), centre));
    size += ib_dot(own, own);
  }
  return size > 0 ? CLAMP(overlap / size, 0, MOST_PACE) : 1;
}

static void smooth_morph(const Velocities *velocities, const Motion motions[2], float pace) {
  IbMorph *morph = velocities->morph;
  morph->pace[velocities->side] = pace;
  for (guint i = 0; !morph->still && i < morph->n; i++) {
    IbPoint wanted = shared_velocity(motions, morph->points[i].u[velocities->side]);
    morph->points[i].drift[velocities->side] =
        ib_scale(ib_step(wanted, velocities->values[i], -pace), velocities->duration);
  }
}

static void smooth_stroke(Motion motions[2], gboolean stops) {
  gboolean passes = motions[0].morphs->len > 0 && motions[1].morphs->len > 0;
  for (int side = 0; side < 2; side++)
    summarise(&motions[side]);
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < motions[side].morphs->len; i++) {
      const Velocities *velocities = motions[side].morphs->pdata[i];
      if (stops)
        velocities->morph->pace[side] = 0;
      else if (passes)
        smooth_morph(velocities, motions, pace_for(motions, side));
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
