/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/rotation-search.h"

#include "core/geom/order.h"
#include "core/geom/strain.h"
#include "core/pixels/objects/patch.h"
#include "core/render/sampler.h"

#define ANGLES 120
#define RINGS 18

/* The radius of the outermost ring, in standard deviations. A filled square's corners are at
 * 2.45. */
#define RADIUS 2.5f

/* A guess with a greater polar_error() is not a copy. */
#define MAX_ERROR 0.2f

/* Guesses that are as good as the best, give or take this much error, are symmetries. */
#define SAME_ERROR 0.004f

/* The error that being half an angular step off can add to a true guess for a thin shape. */
#define STEP_ERROR 0.05f

/* As many as a square has symmetries. */
#define MAX_GUESSES 8

typedef struct {
  IbColor cells[RINGS][ANGLES];
  float energy;
} PolarImage;

typedef struct {
  IbAffine map;
  float error;
} Guess;

static float radians_of(int angle) {
  return 2 * IB_PI * angle / ANGLES;
}

static PolarImage *sample_polar(IbObject *object, gboolean may_tint) {
  IbAffine frame = ib_moments_frame(&object->moments),
           cell = ib_affine_of((IbSimilarity){.turn = ib_point(1.5f * RADIUS / RINGS, 0)});
  IbSampler sampler = ib_sampler_new(ib_object_texture(object),
                                     ib_affine_invert(ib_affine_then(cell, frame)), FALSE);
  PolarImage *polar = g_new0(PolarImage, 1);
  for (int angle = 0; angle < ANGLES; angle++) {
    IbPoint step = ib_affine_vector(frame, ib_polar(RADIUS / RINGS, radians_of(angle)));
    IbColor colors[RINGS];
    ib_sample_row(&sampler, ib_step(frame.shift, step, 0.5f), step, RINGS, colors);
    for (int ring = 0; ring < RINGS; ring++) {
      IbColor seen = ib_image_patch_color(sampler.texture, colors[ring]);
      /* Outer rings stand for more of the picture. */
      seen = ib_color_scale(may_tint ? (IbColor){.a = seen.a} : seen, sqrtf(ring + 0.5f));
      polar->cells[ring][angle] = seen;
      polar->energy += ib_color_dot(seen, seen);
    }
  }
  return polar;
}

/* One minus the normalised correlation, which a fade does not change. `turn` is in angular steps,
 * and `direction` is -1 for a flip. */
static float polar_error(const PolarImage *first, const PolarImage *second, int turn,
                         int direction) {
  vec4s sum = glms_vec4_zero();
  for (int angle = 0; angle < ANGLES; angle++) {
    int other = (turn + direction * angle + ANGLES) % ANGLES;
    for (int ring = 0; ring < RINGS; ring++)
      sum = glms_vec4_muladd(ib_color_load(&first->cells[ring][angle]),
                             ib_color_load(&second->cells[ring][other]), sum);
  }
  return 1 - (sum.x + sum.y + sum.z + sum.w) / sqrtf(first->energy * second->energy + 1e-12f);
}

static IbAffine map_for(IbObject *const objects[2], int turn, int direction) {
  IbPoint x = ib_polar(1, radians_of(turn));
  IbAffine rotation = {.x = x, .y = ib_scale(ib_perpendicular(x), direction)};
  return ib_affine_then(
      ib_affine_then(ib_affine_invert(ib_moments_frame(&objects[0]->moments)), rotation),
      ib_moments_frame(&objects[1]->moments));
}

static int compare_errors(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const Guess *)a)->error, ((const Guess *)b)->error);
}

/* Of the maps that fit about as well as any, the one with the least ib_affine_effort(). */
static IbAffine find_simplest(IbObject *const objects[2], const float *errors, float least) {
  IbAffine simplest = ib_affine_identity();
  float effort = G_MAXFLOAT;
  for (int i = 0; i < 2 * ANGLES; i++) {
    if (errors[i] > 1.5f * least + SAME_ERROR)
      continue;
    IbAffine map = map_for(objects, i % ANGLES, i < ANGLES ? 1 : -1);
    if (ib_affine_effort(map) < effort) {
      effort = ib_affine_effort(map);
      simplest = map;
    }
  }
  return simplest;
}

void ib_rotation_search(IbObject *const objects[2], gboolean may_tint, GArray *guesses) {
  g_autofree PolarImage *first = sample_polar(objects[0], may_tint);
  g_autofree PolarImage *second = sample_polar(objects[1], may_tint);
  float errors[2][ANGLES];
  g_autoptr(GArray) minima = g_array_new(FALSE, FALSE, sizeof(Guess));
  for (int flip = 0; flip < 2; flip++) {
    float *own = errors[flip];
    for (int turn = 0; turn < ANGLES; turn++)
      own[turn] = polar_error(first, second, turn, 1 - 2 * flip);
    for (int turn = 0; turn < ANGLES; turn++)
      if (own[turn] < MAX_ERROR && own[turn] <= own[(turn + 1) % ANGLES] &&
          own[turn] <= own[(turn + ANGLES - 1) % ANGLES])
        g_array_append_val(minima, ((Guess){map_for(objects, turn, 1 - 2 * flip), own[turn]}));
  }
  if (minima->len == 0)
    return;

  g_array_sort(minima, compare_errors);
  float least = MAX(g_array_index(minima, Guess, 0).error, 0);
  IbAffine simplest = find_simplest(objects, (float *)errors, least);
  g_array_append_val(guesses, simplest);
  for (guint i = 0; i < MIN(minima->len, MAX_GUESSES); i++)
    if (g_array_index(minima, Guess, i).error <= 3 * least + STEP_ERROR)
      g_array_append_val(guesses, g_array_index(minima, Guess, i).map);
}
