/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/rotation-search.h"

#include "core/geom/order.h"
#include "core/geom/strain.h"
#include "core/pixels/objects/patch.h"
#include "core/render/sampler.h"

#define SPOKES 120
#define RINGS 18

/* Standard deviations to the outermost ring. A filled square's corners are at 2.45. */
#define RADIUS 2.5f

/* As a share of the pictures' own squares: a guess that is further off is no copy. */
#define MOST_ERROR 0.2f

/* Guesses that are as good as the best, give or take this much error, are symmetries. */
#define SAME_ERROR 0.004f

/* The error that half a step between spokes can add to a true guess, for something thin. */
#define STEP_ERROR 0.05f

/* As many as a square has symmetries. */
#define MOST_GUESSES 8

typedef struct {
  IbColor cells[RINGS][SPOKES];
  float energy;
} Wheel;

typedef struct {
  IbAffine map;
  float error;
} Guess;

static float spoke_angle(int spoke) {
  return 2 * IB_PI * spoke / SPOKES;
}

static Wheel *sample_wheel(IbObject *object, gboolean tints) {
  IbAffine frame = ib_moments_frame(&object->moments),
           cell = ib_affine_of((IbSimilarity){.turn = ib_point(1.5f * RADIUS / RINGS, 0)});
  IbSampler sampler = ib_sampler_new(ib_object_texture(object),
                                     ib_affine_invert(ib_affine_then(cell, frame)), FALSE);
  Wheel *wheel = g_new0(Wheel, 1);
  for (int spoke = 0; spoke < SPOKES; spoke++) {
    IbPoint step = ib_affine_vector(frame, ib_polar(RADIUS / RINGS, spoke_angle(spoke)));
    IbColor colors[RINGS];
    ib_sample_row(&sampler, ib_step(frame.shift, step, 0.5f), step, RINGS, colors);
    for (int ring = 0; ring < RINGS; ring++) {
      IbColor seen = ib_texture_as_seen(sampler.texture, colors[ring]);
      /* Outer rings stand for more of the picture. */
      seen = ib_color_scale(tints ? (IbColor){.a = seen.a} : seen, sqrtf(ring + 0.5f));
      wheel->cells[ring][spoke] = seen;
      wheel->energy += ib_color_dot(seen, seen);
    }
  }
  return wheel;
}

/* One less the cosine between the two, which no fade changes. */
static float wheel_error(const Wheel *first, const Wheel *second, int turn, int way) {
  vec4s sum = glms_vec4_zero();
  for (int spoke = 0; spoke < SPOKES; spoke++) {
    int other = (turn + way * spoke + SPOKES) % SPOKES;
    for (int ring = 0; ring < RINGS; ring++)
      sum = glms_vec4_muladd(ib_color_load(&first->cells[ring][spoke]),
                             ib_color_load(&second->cells[ring][other]), sum);
  }
  return 1 - (sum.x + sum.y + sum.z + sum.w) / sqrtf(first->energy * second->energy + 1e-12f);
}

static IbAffine map_for(IbObject *const objects[2], int turn, int way) {
  IbPoint x = ib_polar(1, spoke_angle(turn));
  IbAffine spin = {.x = x, .y = ib_scale(ib_perpendicular(x), way)};
  return ib_affine_then(
      ib_affine_then(ib_affine_invert(ib_moments_frame(&objects[0]->moments)), spin),
      ib_moments_frame(&objects[1]->moments));
}

static int compare_errors(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const Guess *)a)->error, ((const Guess *)b)->error);
}

/* The plainest of the maps that fit as well as any. */
static IbAffine find_plainest(IbObject *const objects[2], const float *errors, float least) {
  IbAffine plainest = ib_affine_identity();
  float effort = G_MAXFLOAT;
  for (int i = 0; i < 2 * SPOKES; i++) {
    if (errors[i] > 1.5f * least + SAME_ERROR)
      continue;
    IbAffine map = map_for(objects, i % SPOKES, i < SPOKES ? 1 : -1);
    if (ib_affine_effort(map) < effort) {
      effort = ib_affine_effort(map);
      plainest = map;
    }
  }
  return plainest;
}

void ib_rotation_search(IbObject *const objects[2], gboolean tints, GArray *guesses) {
  g_autofree Wheel *first = sample_wheel(objects[0], tints);
  g_autofree Wheel *second = sample_wheel(objects[1], tints);
  float errors[2][SPOKES];
  g_autoptr(GArray) dips = g_array_new(FALSE, FALSE, sizeof(Guess));
  for (int flip = 0; flip < 2; flip++) {
    float *own = errors[flip];
    for (int turn = 0; turn < SPOKES; turn++)
      own[turn] = wheel_error(first, second, turn, 1 - 2 * flip);
    for (int turn = 0; turn < SPOKES; turn++)
      if (own[turn] < MOST_ERROR && own[turn] <= own[(turn + 1) % SPOKES] &&
          own[turn] <= own[(turn + SPOKES - 1) % SPOKES])
        g_array_append_val(dips, ((Guess){map_for(objects, turn, 1 - 2 * flip), own[turn]}));
  }
  if (dips->len == 0)
    return;

  g_array_sort(dips, compare_errors);
  float least = MAX(g_array_index(dips, Guess, 0).error, 0);
  IbAffine plainest = find_plainest(objects, (float *)errors, least);
  g_array_append_val(guesses, plainest);
  for (guint i = 0; i < MIN(dips->len, MOST_GUESSES); i++)
    if (g_array_index(dips, Guess, i).error <= 3 * least + STEP_ERROR)
      g_array_append_val(guesses, g_array_index(dips, Guess, i).map);
}
