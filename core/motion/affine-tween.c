/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/motion/affine-tween.h"

#include "core/geom/strain.h"
#include "core/motion/spline.h"

/* A share of the gap, over which a speed is measured. */
#define INSTANT 0.005f

/* The share of its width that a flip leaves when edge on, so that it does not blink. */
#define EDGE_ON 0.02f

IbAffineTween ib_affine_tween_new(IbAffine map, IbPoint centre, float radius,
                                  IbTweenManner manner) {
  IbStrain strain = ib_strain_of(map);
  return (IbAffineTween){
      .manner = manner,
      .map = map,
      .squash = strain.squash,
      .swing = ib_similarity_tween_new(centre, ib_affine_apply(map, centre), strain.angle,
                                       strain.scale, radius),
      .turn_pace = {1, 1},
      .size_pace = {1, 1},
  };
}

static IbAffine mix_maps(IbAffine a, IbAffine b, float t) {
  return (IbAffine){ib_lerp(a.x, b.x, t), ib_lerp(a.y, b.y, t), ib_lerp(a.shift, b.shift, t)};
}

/* Even, except that what overshoots a shrinking never comes to nothing. */
static float size_at(float size, float t) {
  gboolean dwindles = (t > 1 && size < 1) || (t < 0 && size > 1);
  return dwindles ? powf(size, t) : ib_mix(1, size, t);
}

/* Where the centre goes, and the turn and scale about it. */
static IbSimilarity swing_at(const IbAffineTween *tween, float t, float turned, float sized) {
  const IbSimilarityTween *swing = &tween->swing;
  if (tween->manner != IB_TWEEN_ZOOMS && swing->pivots)
    return ib_similarity_tween_at(swing, turned);
  float scale = size_at(swing->scale, sized), way = t;
  if (tween->manner == IB_TWEEN_ZOOMS) {
    scale = powf(swing->scale, sized);
    if (swing->pivots)
      return ib_similarity_through(ib_polar(scale, turned * swing->angle), swing->pivot,
                                   swing->pivot);
    /* In step with the zoom, so that the point which stays put does so all the way. */
    if (fabsf(swing->scale - 1) > 1e-3f)
      way = (powf(swing->scale, t) - 1) / (swing->scale - 1);
  }
  return ib_similarity_through(ib_polar(scale, turned * swing->angle), swing->from,
                               ib_lerp(swing->from, swing->to, way));
}

/* Only a flip passes through flat. */
static float keep_open(float factor, float last) {
  return last < 0 ? copysignf(MAX(fabsf(factor), EDGE_ON), factor)
                  : MAX(factor, EDGE_ON * MIN(last, 1));
}

/* Width and height blend, and not their ratio, so that a ball squashed on a floor stays on it. */
static IbAffine squash_at(const IbAffineTween *tween, float sized) {
  float scale = tween->swing.scale, now = size_at(scale, sized);
  IbAffine squash = mix_maps(ib_affine_identity(), tween->squash, sized * scale / now);
  squash.x.x = keep_open(squash.x.x, tween->squash.x.x);
  squash.y.y = keep_open(squash.y.y, tween->squash.y.y);
  return ib_affine_through(squash, tween->swing.from, tween->swing.from);
}

IbAffine ib_affine_tween_at(const IbAffineTween *tween, float t) {
  if (t == 0 || t == 1)
    return t == 0 ? ib_affine_identity() : tween->map;
  IbPoint bends = ib_spline_bends(t);
  float turned = t + bends.x * (tween->turn_pace[0] - 1) + bends.y * (tween->turn_pace[1] - 1),
        sized = t + bends.x * (tween->size_pace[0] - 1) + bends.y * (tween->size_pace[1] - 1);
  IbAffine now = tween->manner == IB_TWEEN_STRAIGHT
                     ? mix_maps(ib_affine_identity(), tween->map, t)
                     : ib_affine_then(squash_at(tween, sized),
                                      ib_affine_of(swing_at(tween, t, turned, sized)));
  now.shift = ib_step(ib_step(now.shift, tween->drift[0], bends.x), tween->drift[1], bends.y);
  return now;
}

/* Of its centre, in pixels a gap, just inside that end. */
static IbPoint velocity_at(const IbAffineTween *tween, int side) {
  IbPoint places[3];
  float step = side ? -INSTANT : INSTANT;
  for (int i = 0; i < 3; i++)
    places[i] = ib_affine_apply(ib_affine_tween_at(tween, side + i * step), tween->swing.from);
  return ib_scale(
      ib_step(ib_scale(ib_sub(places[1], places[0]), 4), ib_sub(places[2], places[0]), -1),
      1 / (2 * step));
}

static void set_velocity(IbAffineTween *tween, int side, IbPoint velocity) {
  tween->drift[side] = ib_add(tween->drift[side], ib_sub(velocity, velocity_at(tween, side)));
}

/* The change in its width and height, as shares of those at that end. */
static IbPoint growth_at(const IbAffineTween *tween, int side) {
  IbPoint sizes = ib_scale(ib_point(tween->squash.x.x, tween->squash.y.y), tween->swing.scale);
  if (tween->manner == IB_TWEEN_ZOOMS)
    return glms_vec2_fill(logf(tween->swing.scale));
  return side ? ib_point(1 - 1 / sizes.x, 1 - 1 / sizes.y) : ib_point(sizes.x - 1, sizes.y - 1);
}

static float pace_for(IbPoint wanted, IbPoint own) {
  float size = ib_dot(own, own);
  return size > 0 ? ib_dot(wanted, own) / size : 1;
}

void ib_affine_tween_smooth(IbAffineTween *arriving, double before, IbAffineTween *leaving,
                            double after) {
  IbAffineTween *glides[] = {leaving, arriving};
  float durations[] = {after, before};
  IbPoint turning[2], growing[2], moving[2];
  for (int side = 0; side < 2; side++) {
    turning[side] = ib_point(glides[side]->swing.angle / durations[side], 0);
    growing[side] = ib_scale(growth_at(glides[side], side), 1 / durations[side]);
    moving[side] = ib_scale(velocity_at(glides[side], side), 1 / durations[side]);
  }
  for (int side = 0; side < 2; side++) {
    IbAffineTween *tween = glides[side];
    tween->turn_pace[side] = pace_for(ib_blend_velocity(turning[0], turning[1]), turning[side]);
    tween->size_pace[side] = pace_for(ib_blend_velocity(growing[0], growing[1]), growing[side]);
    set_velocity(tween, side, ib_scale(ib_blend_velocity(moving[0], moving[1]), durations[side]));
  }
}

void ib_affine_tween_stop(IbAffineTween *tween, int side) {
  tween->turn_pace[side] = tween->size_pace[side] = 0;
  set_velocity(tween, side, ib_point(0, 0));
}
