/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/optical-flow.h"

/* How much a smooth slip matters against a good fit. */
#define SMOOTHNESS 1.2f

/* A slope, in colour a pixel, below which an edge is too faint to be followed fully. */
#define FAINT 0.1f

/* Pixels of misfit, and of slip from one pixel to the next, beyond which more matters less. */
#define MISFIT 0.2f
#define SHEAR 0.5f

/* Keeps the slip at nothing where the pictures do not ask for any. */
#define REST 0.001f

#define WARPS 5
#define SWEEPS 8
#define OVER_RELAXATION 1.7f

/* Pixels round the art within which the slip is worked out. */
#define FRINGE 2

/* One pixel's part of the linear system: its fit is least where (xx xy; xy yy) v = aim. */
typedef struct {
  float xx, xy, yy;
  IbPoint aim;
  float stiffness; /* towards its neighbours; 0 away from the art */
} Term;

typedef struct {
  IbRaster *const *pictures;
  IbOpticalFlow *slip;
  GArray *active;  /* the pixels near art, but not on the border */
  IbColor *sums;   /* of the slipped pictures */
  IbColor *misses; /* their difference */
  Term *terms;
} Level;

void ib_optical_flow_free(IbOpticalFlow *slip) {
  if (slip)
    g_free(slip->vectors);
  g_free(slip);
}

IbPoint ib_optical_flow_at(const IbOpticalFlow *slip, IbPoint point) {
  IbSquare at = ib_rect_square(slip->rect, point);
  const IbPoint *top = slip->vectors + at.index, *bottom = top + at.down;
  return ib_lerp(ib_lerp(top[0], top[at.right], at.across),
                 ib_lerp(bottom[0], bottom[at.right], at.across), at.below);
}

static GArray *pixels_near_art(IbRaster *const pictures[2]) {
  IbRect rect = pictures[0]->rect, inner = ib_rect_grow(rect, -1);
  g_autofree guint8 *near = g_new0(guint8, ib_rect_area(rect));
  for (int y = 0; y < rect.height; y++)
    for (int x = 0; x < rect.width; x++)
      if (ib_raster_at(pictures[0], x, y)->a + ib_raster_at(pictures[1], x, y)->a > 0) {
        IbRect round = ib_rect_intersect(ib_rect_grow((IbRect){x, y, 1, 1}, FRINGE), inner);
        for (int row = round.y; round.width > 0 && row < round.y + round.height; row++)
          memset(near + ib_rect_index(rect, round.x, row), TRUE, round.width);
      }
  GArray *pixels = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < ib_rect_area(rect); i++)
    if (near[i])
      g_array_append_val(pixels, i);
  return pixels;
}

static void compare(Level *level) {
  guint width = level->slip->rect.width;
  for (guint k = 0; k < level->active->len; k++) {
    guint i = g_array_index(level->active, guint, k), row = i / width;
    IbPoint centre = ib_point(i % width + 0.5f, row + 0.5f), v = level->slip->vectors[i];
    IbColor first = ib_raster_sample(level->pictures[0], ib_sub(centre, v)),
            second = ib_raster_sample(level->pictures[1], ib_add(centre, v));
    level->sums[i] = ib_color_add(first, second);
    level->misses[i] = ib_color_sub(second, first);
  }
}

static void linearise(Level *level) {
  guint width = level->slip->rect.width;
  for (guint k = 0; k < level->active->len; k++) {
    guint i = g_array_index(level->active, guint, k);
    const IbColor *sum = level->sums + i;
    const IbPoint *v = level->slip->vectors + i;
    IbColor dx = ib_color_scale(ib_color_sub(sum[1], sum[-1]), 0.5f),
            dy = ib_color_scale(ib_color_sub(sum[width], *(sum - width)), 0.5f),
            miss = level->misses[i];
    float xx = ib_color_dot(dx, dx), xy = ib_color_dot(dx, dy), yy = ib_color_dot(dy, dy),
          slope = xx + yy + FAINT * FAINT,
          weight = 1 / (slope * sqrtf(1 + ib_color_dot(miss, miss) / (slope * MISFIT * MISFIT))),
          shear = ib_distance2(v[1], v[-1]) + ib_distance2(v[width], *(v - width));
    IbPoint aim = ib_point(xx * v->x + xy * v->y - ib_color_dot(dx, miss),
                           xy * v->x + yy * v->y - ib_color_dot(dy, miss));
    level->terms[i] =
        (Term){weight * xx + REST, weight * xy, weight * yy + REST, ib_scale(aim, weight),
               SMOOTHNESS / sqrtf(1 + shear / (4 * SHEAR * SHEAR))};
  }
}

static void relax(Level *level) {
  gssize width = level->slip->rect.width, ways[] = {-width, width, 1, -1};
  for (guint k = 0; k < level->active->len; k++) {
    guint i = g_array_index(level->active, guint, k);
    const Term *term = level->terms + i;
    IbPoint *v = level->slip->vectors + i, aim = term->aim;
    float total = 0;
    for (int way = 0; way < 4; way++) {
      float stiffness = MIN(term->stiffness, term[ways[way]].stiffness);
      aim = ib_step(aim, v[ways[way]], stiffness);
      total += stiffness;
    }
    float xx = term->xx + total, yy = term->yy + total;
    IbPoint best = ib_point(yy * aim.x - term->xy * aim.y, xx * aim.y - term->xy * aim.x);
    *v = ib_lerp(*v, ib_scale(best, 1 / (xx * yy - term->xy * term->xy)), OVER_RELAXATION);
  }
}

static void refine(IbRaster *const pictures[2], IbOpticalFlow *slip) {
  gsize area = ib_rect_area(slip->rect);
  g_autoptr(GArray) active = pixels_near_art(pictures);
  g_autofree IbColor *colors = g_new0(IbColor, 2 * area);
  g_autofree Term *terms = g_new0(Term, area);
  Level level = {pictures, slip, active, colors, colors + area, terms};
  for (int warp = 0; warp < WARPS; warp++) {
    compare(&level);
    linearise(&level);
    for (int sweep = 0; sweep < SWEEPS; sweep++)
      relax(&level);
  }
}

/* Blurred a little more than by halving alone, so that thin lines still overlap. */
static IbRaster *reduced(const IbRaster *picture) {
  static const float taps[] = {1 / 8.0f, 3 / 8.0f, 3 / 8.0f, 1 / 8.0f};
  IbRaster *half =
      ib_raster_new((IbRect){0, 0, (picture->rect.width + 1) / 2, (picture->rect.height + 1) / 2});
  IbColor *color = half->colors;
  for (int y = 0; y < half->rect.height; y++)
    for (int x = 0; x < half->rect.width; x++, color++)
      for (int k = 0; k < 16; k++)
        *color = ib_color_add(
            *color, ib_color_scale(ib_raster_nearest(picture, 2 * x - 1 + k % 4, 2 * y - 1 + k / 4),
                                   taps[k % 4] * taps[k / 4]));
  return half;
}

IbOpticalFlow *ib_optical_flow_new(IbRaster *const pictures[2], float reach) {
  IbRect rect = pictures[0]->rect;
  IbOpticalFlow *slip = g_new(IbOpticalFlow, 1);
  *slip = (IbOpticalFlow){rect, g_new0(IbPoint, ib_rect_area(rect))};
  if (reach > 1) {
    g_autoptr(IbRaster) first = reduced(pictures[0]);
    g_autoptr(IbRaster) second = reduced(pictures[1]);
    g_autoptr(IbOpticalFlow) coarse = ib_optical_flow_new((IbRaster *[]){first, second}, reach / 2);
    for (int y = 0; y < rect.height; y++)
      for (int x = 0; x < rect.width; x++)
        slip->vectors[ib_rect_index(rect, x, y)] =
            ib_scale(ib_optical_flow_at(coarse, ib_point((x + 0.5f) / 2, (y + 0.5f) / 2)), 2);
  }
  refine(pictures, slip);
  return slip;
}
