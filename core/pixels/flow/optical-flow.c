/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/optical-flow.h"

#include "core/pixels/flow/mask.h"
#include "core/system/simd.h"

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

/* Pixels that follow each other in a row. */
typedef struct {
  int x, y, n;
} Run;

/* The two components of the flow. */
typedef struct {
  float *x, *y;
} Field;

/* The linear system, with an array for each coefficient so that a sweep is vectorised. A pixel's
 * best flow, given its neighbours', is (xx xy; xy yy) times the sum of `rhs` and of their flows,
 * each weighted by the stiffness of the edge to it. */
typedef struct {
  float *xx, *xy, *yy;
  Field rhs;
  float *stiffness; /* 0 away from the art; an edge has the lesser of its two pixels' */
} System;

typedef struct {
  IbRaster *const *pictures;
  gssize width;
  GArray *runs;         /* Run: the pixels near art, except those on the border */
  IbColor *sums;        /* of the two warped pictures */
  IbColor *differences; /* the second minus the first */
  System system;
  Field flow, scratch;
} Level;

void ib_optical_flow_free(IbOpticalFlow *flow) {
  if (flow)
    g_free(flow->vectors);
  g_free(flow);
}

static GArray *runs_near_art(IbRaster *const pictures[2]) {
  IbRect rect = pictures[0]->rect;
  g_autoptr(IbMask) near = ib_mask_new(rect);
  for (gsize i = 0; i < ib_rect_area(rect); i++)
    near->values[i] = IB_MASK_FULL * (pictures[0]->colors[i].a + pictures[1]->colors[i].a > 0);
  ib_mask_dilate(near, MARGIN);
  GArray *runs = g_array_new(FALSE, FALSE, sizeof(Run));
  for (int y = 1; y < rect.height - 1; y++)
    for (Run run = {1, y, 0}; run.x < rect.width - 1; run = (Run){run.x + run.n + 1, y, 0}) {
      while (run.x + run.n < rect.width - 1 &&
             ib_mask_has(near, ib_rect_index(rect, run.x + run.n, y)))
        run.n++;
      if (run.n > 0)
        g_array_append_val(runs, run);
    }
  return runs;
}

IB_SIMD_FUNCTION(void, warp_pictures, (Level * level, Run run), (level, run)) {
  gssize i = run.y * level->width + run.x;
  for (int x = run.x; x < run.x + run.n; x++, i++) {
    IbPoint centre = ib_point(x + 0.5f, run.y + 0.5f),
            v = ib_point(level->flow.x[i], level->flow.y[i]);
    IbColor first = ib_raster_sample(level->pictures[0], ib_sub(centre, v)),
            second = ib_raster_sample(level->pictures[1], ib_add(centre, v));
    level->sums[i] = ib_color_add(first, second);
    level->differences[i] = ib_color_sub(second, first);
  }
}

IB_SIMD_FUNCTION(void, set_stiffness, (Level * level, Run run), (level, run)) {
  gssize width = level->width, first = run.y * width + run.x;
  const float *u = level->flow.x, *v = level->flow.y;
  float *stiffness = level->system.stiffness;
  IB_INDEPENDENT
  for (gssize i = first; i < first + run.n; i++) {
    float shear = glm_pow2(u[i + 1] - u[i - 1]) + glm_pow2(u[i + width] - u[i - width]) +
                  glm_pow2(v[i + 1] - v[i - 1]) + glm_pow2(v[i + width] - v[i - width]);
    stiffness[i] = SMOOTHNESS / sqrtf(1 + shear / (4 * SMOOTHNESS_SCALE * SMOOTHNESS_SCALE));
  }
}

IB_SIMD_FUNCTION(void, linearise, (Level * level, Run run), (level, run)) {
  gssize width = level->width, first = run.y * width + run.x;
  const IbColor *sums = level->sums, *differences = level->differences;
  System system = level->system;
  Field flow = level->flow;
  IB_INDEPENDENT
  for (gssize i = first; i < first + run.n; i++) {
    IbColor dx = ib_color_scale(ib_color_sub(sums[i + 1], sums[i - 1]), 0.5f),
            dy = ib_color_scale(ib_color_sub(sums[i + width], sums[i - width]), 0.5f),
            difference = differences[i];
    float xx = ib_color_dot(dx, dx), xy = ib_color_dot(dx, dy), yy = ib_color_dot(dy, dy),
          gradient = xx + yy + MIN_GRADIENT * MIN_GRADIENT,
          weight = 1 / (gradient * sqrtf(1 + ib_color_dot(difference, difference) /
                                                 (gradient * DATA_SCALE * DATA_SCALE)));
    system.rhs.x[i] = weight * (xx * flow.x[i] + xy * flow.y[i] - ib_color_dot(dx, difference));
    system.rhs.y[i] = weight * (xy * flow.x[i] + yy * flow.y[i] - ib_color_dot(dy, difference));

    const float *own = system.stiffness + i;
    float diagonal = DAMPING + MIN(*own, own[-1]) + MIN(*own, own[1]) + MIN(*own, own[-width]) +
                     MIN(*own, own[width]);
    xx = weight * xx + diagonal;
    xy = weight * xy;
    yy = weight * yy + diagonal;
    float inverse = 1 / (xx * yy - xy * xy);
    system.xx[i] = inverse * yy;
    system.xy[i] = -inverse * xy;
    system.yy[i] = inverse * xx;
  }
}

/* Half a sweep of red-black successive over-relaxation: it improves the pixels of one colour of a
 * checkerboard, and copies the others. */
IB_SIMD_FUNCTION(void, relax, (const Level *level, Run run, int color, Field from, Field to),
                 (level, run, color, from, to)) {
  gssize width = level->width, first = run.y * width + run.x;
  System system = level->system;
  int parity = run.x + run.y + color;
  IB_INDEPENDENT
  for (int k = 0; k < run.n; k++) {
    gssize i = first + k;
    const float *own = system.stiffness + i, *u = from.x + i, *v = from.y + i;
    float left = MIN(*own, own[-1]), right = MIN(*own, own[1]), up = MIN(*own, own[-width]),
          down = MIN(*own, own[width]), rate = OVER_RELAXATION * (float)((parity + k) & 1);
    float x = system.rhs.x[i] + left * u[-1] + right * u[1] + up * u[-width] + down * u[width],
          y = system.rhs.y[i] + left * v[-1] + right * v[1] + up * v[-width] + down * v[width];
    to.x[i] = *u + rate * (system.xx[i] * x + system.xy[i] * y - *u);
    to.y[i] = *v + rate * (system.xy[i] * x + system.yy[i] * y - *v);
  }
}

static void improve(Level *level) {
  const Run *runs = (Run *)level->runs->data, *end = runs + level->runs->len;
  for (const Run *run = runs; run < end; run++) {
    warp_pictures(level, *run);
    set_stiffness(level, *run);
  }
  for (const Run *run = runs; run < end; run++)
    linearise(level, *run);
  for (int sweep = 0; sweep < SWEEPS; sweep++) {
    for (const Run *run = runs; run < end; run++)
      relax(level, *run, 0, level->flow, level->scratch);
    for (const Run *run = runs; run < end; run++)
      relax(level, *run, 1, level->scratch, level->flow);
  }
}

static void refine(IbRaster *const pictures[2], IbOpticalFlow *flow) {
  gsize area = ib_rect_area(flow->rect);
  g_autoptr(GArray) runs = runs_near_art(pictures);
  g_autofree IbColor *colors = g_new0(IbColor, 2 * area);
  g_autofree float *planes = g_new0(float, 10 * area);
  Level level = {pictures,
                 flow->rect.width,
                 runs,
                 colors,
                 colors + area,
                 {planes,
                  planes + area,
                  planes + 2 * area,
                  {planes + 3 * area, planes + 4 * area},
                  planes + 5 * area},
                 {planes + 6 * area, planes + 7 * area},
                 {planes + 8 * area, planes + 9 * area}};
  for (gsize i = 0; i < area; i++) {
    level.flow.x[i] = flow->vectors[i].x;
    level.flow.y[i] = flow->vectors[i].y;
  }
  for (int warp = 0; warp < WARPS; warp++)
    improve(&level);
  for (gsize i = 0; i < area; i++)
    flow->vectors[i] = ib_point(level.flow.x[i], level.flow.y[i]);
}

static IbColor binomial(const IbColor *a, const IbColor *b, const IbColor *c, const IbColor *d) {
  return ib_vector_color(
      (ib_color_vector(a) + 3 * (ib_color_vector(b) + ib_color_vector(c)) + ib_color_vector(d)) /
      8);
}

/* Halves the size with a binomial filter, which blurs a little more than averaging would, so that
 * thin lines still overlap. */
static IbRaster *downsample(const IbRaster *picture) {
  int width = picture->rect.width, height = picture->rect.height;
  IbRaster *half = ib_raster_new((IbRect){0, 0, (width + 1) / 2, (height + 1) / 2});
  g_autofree IbColor *row = g_new(IbColor, width);
  for (int y = 0; y < half->rect.height; y++) {
    const IbColor *rows[4];
    for (int k = 0; k < 4; k++)
      rows[k] = ib_raster_at(picture, 0, CLAMP(2 * y - 1 + k, 0, height - 1));
    for (int x = 0; x < width; x++)
      row[x] = binomial(rows[0] + x, rows[1] + x, rows[2] + x, rows[3] + x);
    for (int x = 0; x < width; x += 2)
      *ib_raster_at(half, x / 2, y) = binomial(
          row + MAX(x - 1, 0), row + x, row + MIN(x + 1, width - 1), row + MIN(x + 2, width - 1));
  }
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
