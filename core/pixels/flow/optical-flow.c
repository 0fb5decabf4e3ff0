/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/optical-flow.h"

/* The weight of the smoothness term against the data term. */
#define SMOOTHNESS 1.2f

/* A gradient, in colour per pixel, below which an edge is too faint to be followed fully. */
#define MIN_GRADIENT 0.1f

/* The scales of the robust penalties, in pixels: of the data term's error, and of the change in
 * flow from one pixel to the next. Larger errors get less weight. */
#define DATA_SCALE 0.2f
#define SMOOTHNESS_SCALE 0.5f

/* Keeps the flow at zero where the pictures do not constrain it. */
#define DAMPING 0.001f

#define WARPS 5
#define SWEEPS 8
#define OVER_RELAXATION 1.7f

/* The flow is solved within this many pixels of the art. */
#define MARGIN 2

/* One pixel's part of the linear system. Its data term is least where (xx xy; xy yy) v = rhs. */
typedef struct {
  float xx, xy, yy;
  IbPoint rhs;
  float stiffness; /* the weight of the smoothness term; 0 away from the art */
} Term;

typedef struct {
  IbRaster *const *pictures;
  IbOpticalFlow *flow;
  GArray *active;       /* indices of the pixels near art, except those on the border */
  IbColor *sums;        /* of the two warped pictures */
  IbColor *differences; /* the second minus the first */
  Term *terms;
} Level;

void ib_optical_flow_free(IbOpticalFlow *flow) {
  if (flow)
    g_free(flow->vectors);
  g_free(flow);
}

IbPoint ib_optical_flow_at(const IbOpticalFlow *flow, IbPoint point) {
  IbSquare at = ib_rect_square(flow->rect, point);
  const IbPoint *top = flow->vectors + at.index, *bottom = top + at.down;
  return ib_lerp(ib_lerp(top[0], top[at.right], at.across),
                 ib_lerp(bottom[0], bottom[at.right], at.across), at.below);
}

static GArray *pixels_near_art(IbRaster *const pictures[2]) {
  IbRect rect = pictures[0]->rect, inner = ib_rect_grow(rect, -1);
  g_autofree guint8 *near = g_new0(guint8, ib_rect_area(rect));
  for (int y = 0; y < rect.height; y++)
    for (int x = 0; x < rect.width; x++)
      if (ib_raster_at(pictures[0], x, y)->a + ib_raster_at(pictures[1], x, y)->a > 0) {
        IbRect around = ib_rect_intersect(ib_rect_grow((IbRect){x, y, 1, 1}, MARGIN), inner);
        for (int row = around.y; around.width > 0 && row < around.y + around.height; row++)
          memset(near + ib_rect_index(rect, around.x, row), TRUE, around.width);
      }
  GArray *pixels = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < ib_rect_area(rect); i++)
    if (near[i])
      g_array_append_val(pixels, i);
  return pixels;
}

static void warp_pictures(Level *level) {
  guint width = level->flow->rect.width;
  for (guint k = 0; k < level->active->len; k++) {
    guint i = g_array_index(level->active, guint, k), row = i / width;
    IbPoint centre = ib_point(i % width + 0.5f, row + 0.5f), v = level->flow->vectors[i];
    IbColor first = ib_raster_sample(level->pictures[0], ib_sub(centre, v)),
            second = ib_raster_sample(level->pictures[1], ib_add(centre, v));
    level->sums[i] = ib_color_add(first, second);
    level->differences[i] = ib_color_sub(second, first);
  }
}

static void linearise(Level *level) {
  guint width = level->flow->rect.width;
  for (guint k = 0; k < level->active->len; k++) {
    guint i = g_array_index(level->active, guint, k);
    const IbColor *sum = level->sums + i;
    const IbPoint *v = level->flow->vectors + i;
    IbColor dx = ib_color_scale(ib_color_sub(sum[1], sum[-1]), 0.5f),
            dy = ib_color_scale(ib_color_sub(sum[width], *(sum - width)), 0.5f),
            difference = level->differences[i];
    float xx = ib_color_dot(dx, dx), xy = ib_color_dot(dx, dy), yy = ib_color_dot(dy, dy),
          gradient = xx + yy + MIN_GRADIENT * MIN_GRADIENT,
          weight = 1 / (gradient * sqrtf(1 + ib_color_dot(difference, difference) /
                                                 (gradient * DATA_SCALE * DATA_SCALE))),
          shear = ib_distance2(v[1], v[-1]) + ib_distance2(v[width], *(v - width));
    IbPoint rhs = ib_point(xx * v->x + xy * v->y - ib_color_dot(dx, difference),
                           xy * v->x + yy * v->y - ib_color_dot(dy, difference));
    level->terms[i] =
        (Term){weight * xx + DAMPING, weight * xy, weight * yy + DAMPING, ib_scale(rhs, weight),
               SMOOTHNESS / sqrtf(1 + shear / (4 * SMOOTHNESS_SCALE * SMOOTHNESS_SCALE))};
  }
}

/* One sweep of successive over-relaxation. */
static void relax(Level *level) {
  gssize width = level->flow->rect.width, offsets[] = {-width, width, 1, -1};
  for (guint k = 0; k < level->active->len; k++) {
    guint i = g_array_index(level->active, guint, k);
    const Term *term = level->terms + i;
    IbPoint *v = level->flow->vectors + i, rhs = term->rhs;
    float total = 0;
    for (int n = 0; n < 4; n++) {
      float stiffness = MIN(term->stiffness, term[offsets[n]].stiffness);
      rhs = ib_step(rhs, v[offsets[n]], stiffness);
      total += stiffness;
    }
    float xx = term->xx + total, yy = term->yy + total;
    IbPoint best = ib_point(yy * rhs.x - term->xy * rhs.y, xx * rhs.y - term->xy * rhs.x);
    *v = ib_lerp(*v, ib_scale(best, 1 / (xx * yy - term->xy * term->xy)), OVER_RELAXATION);
  }
}

static void refine(IbRaster *const pictures[2], IbOpticalFlow *flow) {
  gsize area = ib_rect_area(flow->rect);
  g_autoptr(GArray) active = pixels_near_art(pictures);
  g_autofree IbColor *colors = g_new0(IbColor, 2 * area);
  g_autofree Term *terms = g_new0(Term, area);
  Level level = {pictures, flow, active, colors, colors + area, terms};
  for (int warp = 0; warp < WARPS; warp++) {
    warp_pictures(&level);
    linearise(&level);
    for (int sweep = 0; sweep < SWEEPS; sweep++)
      relax(&level);
  }
}

/* Halves the size with a binomial filter, which blurs a little more than averaging would, so that
 * thin lines still overlap. */
static IbRaster *downsample(const IbRaster *picture) {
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
  IbOpticalFlow *flow = g_new(IbOpticalFlow, 1);
  *flow = (IbOpticalFlow){rect, g_new0(IbPoint, ib_rect_area(rect))};
  if (reach > 1) {
    g_autoptr(IbRaster) first = downsample(pictures[0]);
    g_autoptr(IbRaster) second = downsample(pictures[1]);
    g_autoptr(IbOpticalFlow) coarse = ib_optical_flow_new((IbRaster *[]){first, second}, reach / 2);
    for (int y = 0; y < rect.height; y++)
      for (int x = 0; x < rect.width; x++)
        flow->vectors[ib_rect_index(rect, x, y)] =
            ib_scale(ib_optical_flow_at(coarse, ib_point((x + 0.5f) / 2, (y + 0.5f) / 2)), 2);
  }
  refine(pictures, flow);
  return flow;
}
