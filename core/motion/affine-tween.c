/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/motion/affine-tween.h"

#include "core/geom/strain.h"
#include "core/motion/spline.h"

/* The step in `t` of the finite difference that measures a velocity. */
#define TIME_STEP 0.005f

/* The share of its width that a flipping object keeps when edge on, so that it does not vanish. */
#define EDGE_ON 0.02f

IbAffineTween ib_affine_tween_new(IbAffine map, IbPoint centre, float radius,
                                  IbTweenManner manner) {
  IbStrain strain = ib_strain_of(map);
  return (IbAffineTween){
      .manner = manner,
      .map = map,
      .squash = strain.squash,
      .similarity = ib_similarity_tween_new(centre, ib_affine_apply(map, centre), strain.angle,
                                            strain.scale, radius),
      .turn_pace = {1, 1},
      .size_pace = {1, 1},
  };
}

static IbAffine mix_maps(IbAffine a, IbAffine b, float t) {
  return (IbAffine){ib_lerp(a.x, b.x, t), ib_lerp(a.y, b.y, t), ib_lerp(a.shift, b.shift, t)};
}

/* Linear, but geometric beyond the smaller end, so that an overshoot never reaches zero. */
static float size_at(float size, float t) {
  gboolean overshoots_shrinking = (t > 1 && size < 1) || (t < 0 && size > 1);
  return overshoots_shrinking ? powf(size, t) : ib_mix(1, size, t);
}

/* The centre's translation at `t`, with the rotation at `turn_t` and the scale at `scale_t`. */
static IbSimilarity similarity_at(const IbAffineTween *tween, float t, float turn_t,
                                  float scale_t) {
  const IbSimilarityTween *similarity = &tween->similarity;
  if (tween->manner != IB_TWEEN_ZOOMS && similarity->pivots)
    return ib_similarity_tween_at(similarity, turn_t);
  float scale = size_at(similarity->scale, scale_t), progress = t;
  if (tween->manner == IB_TWEEN_ZOOMS) {
    scale = powf(similarity->scale, scale_t);
    if (similarity->pivots)
      return ib_similarity_through(ib_polar(scale, turn_t * similarity->angle), similarity->pivot,
                                   similarity->pivot);
    /* The centre moves in step with the zoom, so that the fixed point stays fixed throughout. */
    if (fabsf(similarity->scale - 1) > 1e-3f)
      progress = (powf(similarity->scale, t) - 1) / (similarity->scale - 1);
  }
  return ib_similarity_through(ib_polar(scale, turn_t * similarity->angle), similarity->from,
                               ib_lerp(similarity->from, similarity->to, progress));
}

/* Keeps a scale factor away from zero. It may change sign only if its `last` value is negative. */
static float clamp_scale(float factor, float last) {
  return last < 0 ? copysignf(MAX(fabsf(factor), EDGE_ON), factor)
                  : MAX(factor, EDGE_ON * MIN(last, 1));
}

/* Width and height are interpolated, rather than their ratio, so that a ball squashed on a floor
 * stays on it. */
static IbAffine squash_at(const IbAffineTween *tween, float scale_t) {
  float scale = tween->similarity.scale, now = size_at(scale, scale_t);
  IbAffine squash = mix_maps(ib_affine_identity(), tween->squash, scale_t * scale / now);
  squash.x.x = clamp_scale(squash.x.x, tween->squash.x.x);
  squash.y.y = clamp_scale(squash.y.y, tween->squash.y.y);
  return ib_affine_through(squash, tween->similarity.from, tween->similarity.from);
}

IbAffine ib_affine_tween_at(const IbAffineTween *tween, float t) {
  if (t == 0 || t == 1)
    return t == 0 ? ib_affine_identity() : tween->map;
  IbPoint bends = ib_spline_bends(t);
  float turn_t = t + bends.x * (tween->turn_pace[0] - 1) + bends.y * (tween->turn_pace[1] - 1),
        scale_t = t + bends.x * (tween->size_pace[0] - 1) + bends.y * (tween->size_pace[1] - 1);
  IbAffine now = tween->manner == IB_TWEEN_STRAIGHT
                     ? mix_maps(ib_affine_identity(), tween->map, t)
                     : ib_affine_then(squash_at(tween, scale_t),
                                      ib_affine_of(similarity_at(tween, t, turn_t, scale_t)));
  now.shift = ib_step(ib_step(now.shift, tween->drift[0], bends.x), tween->drift[1], bends.y);
  return now;
}

/* The centre's velocity at one end, in pixels per unit of `t`, by a one-sided difference. */
static IbPoint velocity_at(const IbAffineTween *tween, int side) {
  IbPoint positions[3];
  float step = side ? -TIME_STEP : TIME_STEP;
  for (int i = 0; i < 3; i++)
    positions[i] =
        ib_affine_apply(ib_affine_tween_at(tween, side + i * step), tween->similarity.from);
  return ib_scale(ib_step(ib_scale(ib_sub(positions[1], positions[0]), 4),
                          ib_sub(positions[2], positions[0]), -1),
                  1 / (2 * step));
}

static void set_velocity(IbAffineTween *tween, int side, IbPoint velocity) {
  tween->drift[side] = ib_add(tween->drift[side], ib_sub(velocity, velocity_at(tween, side)));
}

/* The rate of change of width and height, relative to their values at that end. */
static IbPoint growth_at(const IbAffineTween *tween, int side) {
  IbPoint sizes = ib_scale(ib_point(tween->squash.x.x, tween->squash.y.y), tween->similarity.scale);
  if (tween->manner == IB_TWEEN_ZOOMS)
    return glms_vec2_fill(logf(tween->similarity.scale));
  return side ? ib_point(1 - 1 / sizes.x, 1 - 1 / sizes.y) : ib_point(sizes.x - 1, sizes.y - 1);
}

static float pace_for(IbPoint wanted, IbPoint own) {
  float size = ib_dot(own, own);
  return size > 0 ? ib_dot(wanted, own) / size : 1;
}

void ib_affine_tween_smooth(IbAffineTween *arriving, double before, IbAffineTween *leaving,
                            double after) {
  IbAffineTween *tweens[] = {leaving, arriving};
  float durations[] = {after, before};
  IbPoint turning[2], growing[2], moving[2];
  for (int side = 0; side < 2; side++) {
    turning[side] = ib_point(tweens[side]->similarity.angle / durations[side], 0);
    growing[side] = ib_scale(growth_at(tweens[side], side), 1 / durations[side]);
    moving[side] = ib_scale(velocity_at(tweens[side], side), 1 / durations[side]);
  }
  for (int side = 0; side < 2; side++) {
    IbAffineTween *tween = tweens[side];
    tween->turn_pace[side] = pace_for(ib_blend_velocity(turning[0], turning[1]), turning[side]);
    tween->size_pace[side] = pace_for(ib_blend_velocity(growing[0], growing[1]), growing[side]);
    set_velocity(tween, side, ib_scale(ib_blend_velocity(moving[0], moving[1]), durations[side]));
  }
}

void ib_affine_tween_stop(IbAffineTween *tween, int side) {
  tween->turn_pace[side] = tween->size_pace[side] = 0;
  set_velocity(tween, side, ib_point(0, 0));
}
