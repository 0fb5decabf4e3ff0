/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/motion/affine-tween.h"

#include "core/geom/strain.h"
#include "core/motion/spline.h"

/* A share of the gap, over which a speed is measured. */
#define INSTANT 0.005f

/* The share of its width that a flip leaves when edge on, so that it does not blink. */
#define EDGE_ON 0.02f

IbGlide ib_glide_new(IbAffine map, IbPoint centre, float radius, IbGlideManner manner) {
  IbStrain strain = ib_strain_of(map);
  return (IbGlide){
      .manner = manner,
      .map = map,
      .squash = strain.squash,
      .swing =
          ib_swing_new(centre, ib_affine_apply(map, centre), strain.angle, strain.scale, radius),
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
static IbSimilarity swing_at(const IbGlide *glide, float t, float turned, float sized) {
  const IbSwing *swing = &glide->swing;
  if (glide->manner != IB_GLIDE_ZOOMS && swing->pivots)
    return ib_swing_at(swing, turned);
  float scale = size_at(swing->scale, sized), way = t;
  if (glide->manner == IB_GLIDE_ZOOMS) {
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
static IbAffine squash_at(const IbGlide *glide, float sized) {
  float scale = glide->swing.scale, now = size_at(scale, sized);
  IbAffine squash = mix_maps(ib_affine_identity(), glide->squash, sized * scale / now);
  squash.x.x = keep_open(squash.x.x, glide->squash.x.x);
  squash.y.y = keep_open(squash.y.y, glide->squash.y.y);
  return ib_affine_through(squash, glide->swing.from, glide->swing.from);
}

IbAffine ib_glide_at(const IbGlide *glide, float t) {
  if (t == 0 || t == 1)
    return t == 0 ? ib_affine_identity() : glide->map;
  IbPoint bends = ib_spline_bends(t);
  float turned = t + bends.x * (glide->turn_pace[0] - 1) + bends.y * (glide->turn_pace[1] - 1),
        sized = t + bends.x * (glide->size_pace[0] - 1) + bends.y * (glide->size_pace[1] - 1);
  IbAffine now = glide->manner == IB_GLIDE_STRAIGHT
                     ? mix_maps(ib_affine_identity(), glide->map, t)
                     : ib_affine_then(squash_at(glide, sized),
                                      ib_affine_of(swing_at(glide, t, turned, sized)));
  now.shift = ib_step(ib_step(now.shift, glide->drift[0], bends.x), glide->drift[1], bends.y);
  return now;
}

/* Of its centre, in pixels a gap, just inside that end. */
static IbPoint velocity_at(const IbGlide *glide, int side) {
  IbPoint places[3];
  float step = side ? -INSTANT : INSTANT;
  for (int i = 0; i < 3; i++)
    places[i] = ib_affine_apply(ib_glide_at(glide, side + i * step), glide->swing.from);
  return ib_scale(
      ib_step(ib_scale(ib_sub(places[1], places[0]), 4), ib_sub(places[2], places[0]), -1),
      1 / (2 * step));
}

static void set_velocity(IbGlide *glide, int side, IbPoint velocity) {
  glide->drift[side] = ib_add(glide->drift[side], ib_sub(velocity, velocity_at(glide, side)));
}

/* The change in its width and height, as shares of those at that end. */
static IbPoint growth_at(const IbGlide *glide, int side) {
  IbPoint sizes = ib_scale(ib_point(glide->squash.x.x, glide->squash.y.y), glide->swing.scale);
  if (glide->manner == IB_GLIDE_ZOOMS)
    return glms_vec2_fill(logf(glide->swing.scale));
  return side ? ib_point(1 - 1 / sizes.x, 1 - 1 / sizes.y) : ib_point(sizes.x - 1, sizes.y - 1);
}

static float pace_for(IbPoint wanted, IbPoint own) {
  float size = ib_dot(own, own);
  return size > 0 ? ib_dot(wanted, own) / size : 1;
}

void ib_glide_smooth(IbGlide *arriving, double before, IbGlide *leaving, double after) {
  IbGlide *glides[] = {leaving, arriving};
  float durations[] = {after, before};
  IbPoint turning[2], growing[2], moving[2];
  for (int side = 0; side < 2; side++) {
    turning[side] = ib_point(glides[side]->swing.angle / durations[side], 0);
    growing[side] = ib_scale(growth_at(glides[side], side), 1 / durations[side]);
    moving[side] = ib_scale(velocity_at(glides[side], side), 1 / durations[side]);
  }
  for (int side = 0; side < 2; side++) {
    IbGlide *glide = glides[side];
    glide->turn_pace[side] = pace_for(ib_blend_velocity(turning[0], turning[1]), turning[side]);
    glide->size_pace[side] = pace_for(ib_blend_velocity(growing[0], growing[1]), growing[side]);
    set_velocity(glide, side, ib_scale(ib_blend_velocity(moving[0], moving[1]), durations[side]));
  }
}

void ib_glide_stop(IbGlide *glide, int side) {
  glide->turn_pace[side] = glide->size_pace[side] = 0;
  set_velocity(glide, side, ib_point(0, 0));
}
