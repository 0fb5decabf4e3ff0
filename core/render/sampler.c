/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/sampler.h"

#include "core/system/simd.h"

/* The most taps along one side of a pixel. Beyond that a coarser level is used, which blurs the
 * other direction. */
#define MOST_TAPS 64

/* Pixels of a level that a pixel of the frame may span and still take one tap. */
#define ONE_TAP 1.02f

/* Bytes. */
#define CACHE_LINE 64

IbSampler ib_sampler_new(const IbTexture *texture, IbAffine transform, gboolean nearest) {
  IbAffine inverse = ib_affine_invert(transform);
  IbPoint sides[2] = {inverse.x, inverse.y};
  float shorter = MIN(ib_norm(inverse.x), ib_norm(inverse.y)),
        longer = MAX(ib_norm(inverse.x), ib_norm(inverse.y));
  guint level = 0, count = ib_texture_count_levels(texture);
  float scale = 1;
  for (; !nearest && level + 1 < count && (shorter * scale >= 2 || longer * scale > MOST_TAPS);
       level++)
    scale /= 2;

  IbSampler sampler = {.texture = texture,
                       .level = ib_texture_level(texture, level),
                       .phases = ib_phases(FALSE),
                       .scale = scale,
                       .zoom = ib_affine_zoom(transform),
                       .nearest = nearest,
                       .turned = MIN(fabsf(inverse.x.x), fabsf(inverse.x.y)) > 1e-3f * longer};
  for (int axis = 0; axis < 2; axis++) {
    float span = MIN(ib_norm(sides[axis]) * scale, MOST_TAPS);
    int taps = sampler.taps[axis] = span > ONE_TAP ? (int)ceilf(span) : 1;
    /* The taps have the variance of a box filter that wide, so that sharpness never jumps in a
     * zoom. */
    float spacing = taps > 1 ? sqrtf((span * span - 1) / (taps * taps - 1)) : 0;
    sampler.steps[axis] = ib_scale(ib_unit(sides[axis]), spacing);
  }
  return sampler;
}

/* `point` counts from the centre of the level's first pixel. */
__attribute__((always_inline)) static inline vec4s tap(const IbSampler *sampler, IbPoint point) {
  IbRect rect = sampler->level->rect;
  float x = CLAMP(point.x, 1, rect.width - 3), y = CLAMP(point.y, 1, rect.height - 3);
  return ib_cubic_sample(sampler->level->colors, rect.width, sampler->phases,
                         (int)(x * IB_PHASES + 0.5f), (int)(y * IB_PHASES + 0.5f));
}

static inline gboolean is_clear_of_edges(IbRect rect, IbPoint point) {
  return point.x > 1 && point.y > 1 && point.x < rect.width - 3 && point.y < rect.height - 3;
}

/* The common case: one tap for each pixel, and none that needs clamping. */
__attribute__((always_inline)) static inline void
interpolate_row(const IbSampler *sampler, IbPoint point, IbPoint step, int n, IbColor *colors) {
  const IbColor *source = sampler->level->colors;
  const IbPhase *phases = sampler->phases;
  gssize width = sampler->level->rect.width;
  /* The position counts phases, with 32 further bits of fraction. */
  const float one = (float)((gint64)IB_PHASES << 32);
  gint64 x = (gint64)(point.x * one) + G_MAXINT32, y = (gint64)(point.y * one) + G_MAXINT32,
         across = n > 1 ? (gint64)(step.x * one) : 0, down = n > 1 ? (gint64)(step.y * one) : 0;
  for (int i = 0; i < n; i++, x += across, y += down) {
    vec4s color = ib_cubic_sample(source, width, phases, (int)(x >> 32), (int)(y >> 32));
    memcpy(colors + i, &color, sizeof color);
  }
}

IB_SIMD_FUNCTION(void, filter_row,
                 (const IbSampler *sampler, IbPoint point, IbPoint step, int n, IbColor *colors),
                 (sampler, point, step, n, colors)) {
  IbRect rect = sampler->level->rect;
  IbPoint first = ib_sub(ib_scale(point, sampler->scale), ib_point(rect.x + 0.5f, rect.y + 0.5f));
  for (int axis = 0; axis < 2; axis++)
    first = ib_step(first, sampler->steps[axis], (1 - sampler->taps[axis]) / 2.0f);
  step = ib_scale(step, sampler->scale);
  IbPoint last = ib_step(first, step, n - 1);
  if (sampler->taps[0] * sampler->taps[1] == 1 && is_clear_of_edges(rect, first) &&
      is_clear_of_edges(rect, last)) {
    interpolate_row(sampler, first, step, n, colors);
    return;
  }
  float share = 1.0f / (sampler->taps[0] * sampler->taps[1]);
  for (int i = 0; i < n; i++) {
    vec4s sum = glms_vec4_zero();
    for (int down = 0; down < sampler->taps[1]; down++) {
      IbPoint start = ib_step(ib_step(first, step, i), sampler->steps[1], down);
      for (int across = 0; across < sampler->taps[0]; across++)
        sum = glms_vec4_add(sum, tap(sampler, ib_step(start, sampler->steps[0], across)));
    }
    sum = glms_vec4_scale(sum, share);
    memcpy(colors + i, &sum, sizeof sum);
  }
}

static gboolean are_same(const IbColor *a, const IbColor *b) {
  return a->r == b->r && a->g == b->g && a->b == b->b && a->a == b->a;
}

/* When the picture is rotated, the corner of a pixel takes the colour of the two neighbours that
 * meet there, if they agree. This rule from Scale2x keeps thin diagonal lines unbroken. */
static IbColor sample_nearest(const IbSampler *sampler, IbPoint point) {
  IbRect rect = ib_rect_grow(sampler->texture->pixels->rect, 1);
  if (!sampler->clamps_to_edge && ib_texture_depth(sampler->texture, point) < 0)
    return (IbColor){0};
  int x = (int)floorf(CLAMP(point.x, rect.x, rect.x + rect.width - 0.5f)),
      y = (int)floorf(CLAMP(point.y, rect.y, rect.y + rect.height - 0.5f));
  const IbColor *own = ib_raster_at(sampler->level, x, y);
  IbPoint off = ib_sub(point, ib_point(x + 0.5f, y + 0.5f));
  if (!sampler->turned || fabsf(off.x) + fabsf(off.y) <= 0.5f)
    return *own;
  gssize across = off.x > 0 ? 1 : -1,
         down = (off.y > 0 ? 1 : -1) * (gssize)sampler->level->rect.width;
  gboolean is_corner = are_same(own + across, own + down) && !are_same(own + across, own - down) &&
                       !are_same(own + down, own - across);
  return own[is_corner ? across : 0];
}

void ib_sample_row(const IbSampler *sampler, IbPoint point, IbPoint step, int n, IbColor *colors) {
  if (sampler->nearest) {
    for (int i = 0; i < n; i++)
      colors[i] = sample_nearest(sampler, ib_step(point, step, i));
    return;
  }
  filter_row(sampler, point, step, n, colors);
  /* The depth is concave, so along a row it is least at one end. */
  if (!sampler->texture->cuts || sampler->clamps_to_edge ||
      sampler->zoom * MIN(ib_texture_depth(sampler->texture, point),
                          ib_texture_depth(sampler->texture, ib_step(point, step, n - 1))) >
          0.5f)
    return;
  for (int i = 0; i < n; i++) {
    float inside = ib_texture_depth(sampler->texture, ib_step(point, step, i)) * sampler->zoom;
    colors[i] = ib_color_scale(colors[i], ib_clamp01(inside + 0.501f));
  }
}

IB_SIMD_FUNCTION(void, filter_polyline,
                 (const IbSampler *sampler, const IbPoint *points, int n, int count,
                  IbColor *colors),
                 (sampler, points, n, count, colors)) {
  IbRect rect = sampler->level->rect;
  IbPoint origin = ib_point(rect.x + 0.5f, rect.y + 0.5f);
  gboolean takes_one_tap = sampler->taps[0] * sampler->taps[1] == 1;
  float share = 1.0f / count;
  for (int i = 0; i < n; i++, colors += count) {
    IbPoint start = ib_sub(ib_scale(points[i], sampler->scale), origin),
            end = ib_sub(ib_scale(points[i + 1], sampler->scale), origin);
    if (!takes_one_tap || !is_clear_of_edges(rect, start) || !is_clear_of_edges(rect, end)) {
      ib_sample_row(sampler, points[i], ib_scale(ib_sub(points[i + 1], points[i]), share), count,
                    colors);
      continue;
    }
    /* The next rows of the frame will need this part of the picture. */
    const IbColor *ahead = sampler->level->colors +
                           MIN((int)start.y + 4, rect.height - 1) * (gsize)rect.width +
                           (int)start.x;
    __builtin_prefetch(ahead);
    __builtin_prefetch(ahead + CACHE_LINE / sizeof *ahead);
    interpolate_row(sampler, start, ib_scale(ib_sub(end, start), share), count, colors);
  }
}

void ib_sample_polyline(const IbSampler *sampler, const IbPoint *points, int n, int count,
                        IbColor *colors) {
  filter_polyline(sampler, points, n, count, colors);
}

void ib_sampler_prefetch(const IbSampler *sampler, IbPoint corner, float size) {
  IbRect square = {(int)(corner.x * sampler->scale), (int)(corner.y * sampler->scale),
                   (int)(size * sampler->scale), (int)(size * sampler->scale)};
  square = ib_rect_intersect(ib_rect_grow(square, 2), sampler->level->rect);
  for (int y = square.y; y < square.y + square.height; y++)
    for (int x = square.x; x < square.x + square.width; x += CACHE_LINE / sizeof(IbColor))
      __builtin_prefetch(ib_raster_at(sampler->level, x, y));
}
