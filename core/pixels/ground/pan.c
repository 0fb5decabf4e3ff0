/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/ground/pan.h"

#include <cglm/struct/mat4.h>

#include "core/geom/affine.h"
#include "core/pixels/flow/proxy.h"

/* The most pixels in the proxies on which every shift is tried, and in the finest that are
 * compared. */
#define SEARCH_AREA 6000
#define FINEST_AREA 600000

/* About how many pixels of a proxy are sampled. */
#define SEARCH_SAMPLES 600
#define FIT_SAMPLES 8000

/* Colours this far apart are outliers: something is in front of the background. */
#define OUTLIER_DISTANCE 0.1f

/* Share of the picture that both keys must show. */
#define MIN_OVERLAP 0.3f

/* A motion must leave less than this share of the error that a simpler one leaves. */
#define MAX_ERROR_RATIO 0.8f

/* A motion within this many pixels of a whole-pixel shift is rounded to it. */
#define NEARLY_WHOLE 0.2f

/* The cost of a shift by the picture's size, so that the shortest shift wins along a repeating
 * pattern. */
#define SHIFT_COST 0.1f

/* With a greater mean error than this, the pictures have no background in common. */
#define MAX_ERROR 0.85f

#define FIT_STEPS 10

typedef struct {
  IbProxy *proxies[2];
  GArray *points; /* of the first key, spread evenly */
} Pair;

static Pair pair_of(const IbTexture *const textures[2], gsize area, guint samples) {
  Pair pair = {{ib_proxy_new(textures[0], area), ib_proxy_new(textures[1], area)},
               g_array_new(FALSE, FALSE, sizeof(IbPoint))};
  IbRect rect = pair.proxies[0]->raster->rect;
  int stride = MAX((int)sqrtf((float)ib_rect_area(rect) / samples), 1);
  for (int y = 0; y < rect.height; y += stride)
    for (int x = y / stride % stride; x < rect.width; x += stride) {
      IbPoint point = ib_proxy_point(pair.proxies[0], y * rect.width + x);
      if (ib_texture_depth(textures[0], point) > 0)
        g_array_append_val(pair.points, point);
    }
  return pair;
}

static void pair_clear(Pair *pair) {
  ib_proxy_free(pair->proxies[0]);
  ib_proxy_free(pair->proxies[1]);
  g_array_unref(pair->points);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pair, pair_clear)

static float error_between(const Pair *pair, IbPoint from, IbPoint to) {
  float difference = ib_color_miss2(ib_proxy_sample(pair->proxies[0], from),
                                    ib_proxy_sample(pair->proxies[1], to));
  return MIN(sqrtf(difference) / OUTLIER_DISTANCE, 1);
}

/* The mean error, 0 to 1, over the part that both keys show; G_MAXFLOAT if that is too small. */
static float mean_error(const Pair *pair, IbSimilarity pan) {
  float sum = 0;
  guint count = 0;
  for (guint i = 0; i < pair->points->len; i++) {
    IbPoint from = g_array_index(pair->points, IbPoint, i), to = ib_similarity_apply(pan, from);
    if (ib_texture_depth(pair->proxies[1]->texture, to) <= 0)
      continue;
    sum += error_between(pair, from, to);
    count++;
  }
  return count > MIN_OVERLAP * pair->points->len ? sum / count : G_MAXFLOAT;
}

static IbSimilarity best_shift(const IbTexture *const textures[2]) {
  g_auto(Pair) pair = pair_of(textures, SEARCH_AREA, SEARCH_SAMPLES);
  IbRect rect = pair.proxies[0]->raster->rect;
  IbSimilarity best = ib_similarity_identity();
  float least = mean_error(&pair, best);
  for (int y = -rect.height / 2; y <= rect.height / 2; y++)
    for (int x = -rect.width / 2; x <= rect.width / 2; x++) {
      IbSimilarity pan = {ib_point(1, 0), ib_scale(ib_point(x, y), pair.proxies[0]->pixel_size)};
      float cost =
          mean_error(&pair, pan) + SHIFT_COST * hypotf(x, y) / MAX(rect.width, rect.height);
      if (cost < least) {
        least = cost;
        best = pan;
      }
    }
  return best;
}

static IbColor gradient_at(const IbProxy *proxy, IbPoint point, IbPoint direction) {
  return ib_color_scale(
      ib_color_sub(ib_proxy_sample(proxy, ib_step(point, direction, proxy->pixel_size)),
                   ib_proxy_sample(proxy, ib_step(point, direction, -proxy->pixel_size))),
      0.5f);
}

/* The weights are robust: the worse a pixel fits, the less it counts. */
static IbSimilarity gauss_newton_step(const Pair *pair, IbSimilarity pan) {
  const IbProxy *proxy = pair->proxies[1];
  IbRect rect = proxy->texture->pixels->rect;
  IbPoint centre = ib_rect_centre(rect);
  float radius = MAX(rect.width, rect.height) / 2.0f;
  mat4s normal = glms_mat4_scale(glms_mat4_identity(), 1e-4f);
  vec4s rhs = glms_vec4_zero();
  for (guint i = 0; i < pair->points->len; i++) {
    IbPoint from = g_array_index(pair->points, IbPoint, i), to = ib_similarity_apply(pan, from),
            offset = ib_scale(ib_sub(to, centre), 1 / radius);
    if (ib_texture_depth(proxy->texture, to) < proxy->pixel_size)
      continue;
    IbColor difference =
                ib_color_sub(ib_proxy_sample(pair->proxies[0], from), ib_proxy_sample(proxy, to)),
            dx = gradient_at(proxy, to, ib_point(1, 0)),
            dy = gradient_at(proxy, to, ib_point(0, 1)),
            jacobian[] = {dx, dy,
                          ib_color_add(ib_color_scale(dx, offset.x), ib_color_scale(dy, offset.y)),
                          ib_color_sub(ib_color_scale(dy, offset.x), ib_color_scale(dx, offset.y))};
    float weight = 1 / glm_pow2(1 + ib_color_dot(difference, difference) /
                                        (OUTLIER_DISTANCE * OUTLIER_DISTANCE));
    for (int j = 0; j < 4; j++) {
      rhs.raw[j] += weight * ib_color_dot(jacobian[j], difference);
      for (int k = 0; k < 4; k++)
        normal.raw[j][k] += weight * ib_color_dot(jacobian[j], jacobian[k]);
    }
  }
  vec4s step = glms_mat4_mulv(glms_mat4_inv(normal), rhs);
  if (!isfinite(glms_vec4_norm(step)))
    return pan;
  step = glms_vec4_scale(glms_vec4_clamp(step, -1, 1), proxy->pixel_size);
  IbSimilarity update = ib_similarity_through(ib_point(1 + step.z / radius, step.w / radius),
                                              centre, ib_add(centre, ib_point(step.x, step.y)));
  return (IbSimilarity){ib_mul(update.turn, pan.turn), ib_similarity_apply(update, pan.shift)};
}

/* Along a plain horizon, a pan fits perfectly just by leaving a figure out of view. So the two are
 * compared only at points that the pan keeps in view from either key. */
static gboolean beats_identity(const Pair *pair, IbSimilarity pan) {
  IbSimilarity back = ib_similarity_invert(pan);
  float panned = 0, still = 0;
  for (guint i = 0; i < pair->points->len; i++) {
    IbPoint at = g_array_index(pair->points, IbPoint, i), to = ib_similarity_apply(pan, at),
            from = ib_similarity_apply(back, at);
    if (ib_texture_depth(pair->proxies[1]->texture, to) <= 0 ||
        ib_texture_depth(pair->proxies[0]->texture, from) <= 0)
      continue;
    panned += MAX(error_between(pair, at, to), error_between(pair, from, at));
    still += error_between(pair, at, at);
  }
  return panned < MAX_ERROR_RATIO * still;
}

/* Returns the identity, or a shift by whole pixels, if that fits about as well as `pan`. */
static IbSimilarity simplified(const Pair *pair, IbSimilarity pan) {
  IbRect rect = pair->proxies[0]->texture->pixels->rect;
  IbPoint shift = ib_sub(ib_similarity_apply(pan, ib_rect_centre(rect)), ib_rect_centre(rect));
  IbSimilarity whole = {ib_point(1, 0), ib_point(roundf(shift.x), roundf(shift.y))};
  if (ib_affine_distance(ib_affine_of(pan), ib_affine_of(whole), rect) < NEARLY_WHOLE ||
      mean_error(pair, pan) >= MAX_ERROR_RATIO * mean_error(pair, whole))
    pan = whole;
  return beats_identity(pair, pan) ? pan : ib_similarity_identity();
}

gboolean ib_estimate_pan(const IbTexture *const textures[2], IbSimilarity *found) {
  IbSimilarity pan = best_shift(textures);
  for (gsize area = SEARCH_AREA / 4;; area *= 4) {
    g_auto(Pair) pair = pair_of(textures, MIN(area, FINEST_AREA), FIT_SAMPLES);
    for (int step = 0; step < FIT_STEPS; step++)
      pan = gauss_newton_step(&pair, pan);
    if (area >= FINEST_AREA || pair.proxies[0]->pixel_size == 1) {
      *found = simplified(&pair, pan);
      return mean_error(&pair, *found) <= MAX_ERROR;
    }
  }
}
