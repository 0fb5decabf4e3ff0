/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/warp.h"

#include "core/render/cubic.h"
#include "core/render/sprite.h"
#include "core/system/simd.h"

/* A mesh is sampled with no mipmap, which aliases once it is shrunk to less than this. */
#define LEAST_DIRECT_SCALE 0.85f

/* A pose may stretch the bounds of its art this many times in area, and still be filtered. */
#define MOST_STRETCH 16

/* Texture coordinates are fixed-point, with this many bits below a phase, so that rounding errors
 * do not build up along a run. */
#define FINE_BITS 8
#define UNIT (IB_PHASES << FINE_BITS)

/* The colours in one line of the processor's cache. */
#define CACHE_LINE 4

/* A point of the canvas, and its texture coordinates within a patch's square, in UNITs. */
typedef struct {
  IbPoint at, source;
} Corner;

/* An edge always starts at its top, so that the two patches that share it compute the same
 * values. */
typedef struct {
  Corner top;
  float bottom, slope;
  IbPoint source_slope;
} Edge;

typedef struct {
  const IbWarp *warp;
  const IbPatch *patch;
  const IbColor *square; /* the first pixel of its square in the texture */
  const IbPhase *phases;
  IbCanvas *canvas;
} Rasterizer;

/* `n` pixels in a row, from (u, v) of the square onwards, in UNITs. */
typedef struct {
  int u, v, du, dv, n;
} Run;

G_ALWAYS_INLINE static inline void draw_pixels(const Rasterizer *rasterizer, Run run,
                                               IbColor *pixels) {
  const IbWarp *warp = rasterizer->warp;
  const IbColor *square = rasterizer->square;
  const IbPhase *phases = rasterizer->phases;
  gssize stride = warp->textured->rect.width;
  float opacity = warp->opacity, paint = warp->erases ? 0 : 1;
  gboolean is_plain = opacity == 1 && paint == 1;

  /* Measure from the centre of the square's first pixel, and round to the nearest phase. */
  int bias = (1 << FINE_BITS) / 2 - UNIT / 2, u = run.u + bias, v = run.v + bias;
  for (IbColor *pixel = pixels; pixel < pixels + run.n; pixel++, u += run.du, v += run.dv) {
    vec4s color = ib_cubic_sample(square, stride, phases, u >> FINE_BITS, v >> FINE_BITS);
    if (!is_plain || color.w != 1) {
      color = glms_vec4_scale(color, opacity);
      vec4s under = ib_color_load(pixel), clear = glms_vec4_broadcast(1 - color.w);
      color = glms_vec4_add(glms_vec4_scale(color, paint), glms_vec4_mul(under, clear));
    }
    memcpy(pixel, &color, sizeof color);
  }
}

/* Where several patches share a square, each draws only the pixels that have its label. */
IB_SIMD_FUNCTION(void, draw_own_pixels, (const Rasterizer *rasterizer, Run run, IbColor *pixels),
                 (rasterizer, run, pixels)) {
  const IbMesh *mesh = rasterizer->warp->textured->mesh;
  const IbPatch *patch = rasterizer->patch;
  for (int i = 0; i < run.n; i++) {
    Run one = {run.u + i * run.du, run.v + i * run.dv, 0, 0, 1};
    int x = patch->x + MIN(one.u / UNIT, mesh->square - 1),
        y = patch->y + MIN(one.v / UNIT, mesh->square - 1);
    if (mesh->labels[ib_rect_index(mesh->rect, x, y)] == patch->label)
      draw_pixels(rasterizer, one, pixels + i);
  }
}

G_ALWAYS_INLINE static inline void draw_row(const Rasterizer *rasterizer, int y, const Edge *left,
                                            const Edge *right) {
  float down[2] = {y + 0.5f - left->top.at.y, y + 0.5f - right->top.at.y};
  float from = left->top.at.x + down[0] * left->slope,
        to = right->top.at.x + down[1] * right->slope;
  int x = ib_first_pixel(from, 0, rasterizer->canvas->rect.width),
      n = ib_first_pixel(to, 0, rasterizer->canvas->rect.width) - x;
  if (n <= 0)
    return;

  IbPoint start = ib_step(left->top.source, left->source_slope, down[0]);
  IbPoint step = ib_scale(ib_sub(ib_step(right->top.source, right->source_slope, down[1]), start),
                          1 / (to - from));
  start = ib_step(start, step, x + 0.5f - from);
  Run run = {(int)start.x, (int)start.y, n > 1 ? (int)step.x : 0, n > 1 ? (int)step.y : 0, n};
  IbColor *pixels = ib_canvas_touch(rasterizer->canvas, x, y, n);
  if (rasterizer->patch->shares)
    draw_own_pixels(rasterizer, run, pixels);
  else
    draw_pixels(rasterizer, run, pixels);
}

G_ALWAYS_INLINE static inline Edge edge_down(Corner top, Corner bottom) {
  float height = bottom.at.y - top.at.y, per_row = height > 1e-6f ? 1 / height : 0;
  return (Edge){top, bottom.at.y, (bottom.at.x - top.at.x) * per_row,
                ib_scale(ib_sub(bottom.source, top.source), per_row)};
}

/* Draws nothing and returns FALSE unless the corners run clockwise round a convex shape. */
IB_SIMD_FUNCTION(gboolean, draw_polygon,
                 (const Rasterizer *rasterizer, const Corner *corners, int n),
                 (rasterizer, corners, n)) {
  int top = 0, bottom = 0;
  for (int i = 0; i < n; i++) {
    IbPoint here = corners[i].at, next = corners[(i + 1) % n].at;
    if (!(ib_cross(ib_sub(next, here), ib_sub(corners[(i + 2) % n].at, next)) > 1e-4f))
      return FALSE;
    top = here.y < corners[top].at.y ? i : top;
    bottom = here.y > corners[bottom].at.y ? i : bottom;
  }

  int height = rasterizer->canvas->rect.height, ends[2] = {top, top};
  Edge edges[2] = {{.bottom = -G_MAXFLOAT}, {.bottom = -G_MAXFLOAT}};
  for (int y = ib_first_pixel(corners[top].at.y, 0, height),
           end = ib_first_pixel(corners[bottom].at.y, 0, height);
       y < end; y++) {
    for (int side = 0; side < 2; side++)
      while (edges[side].bottom <= y + 0.5f && ends[side] != bottom) {
        int next = (ends[side] + (side == 0 ? n - 1 : 1)) % n;
        edges[side] = edge_down(corners[ends[side]], corners[next]);
        ends[side] = next;
      }
    draw_row(rasterizer, y, &edges[0], &edges[1]);
  }
  return TRUE;
}

static void draw_patch(const Rasterizer *rasterizer) {
  static const int orders[][4] = {{0, 1, 3, 2}, {0, 2, 3, 1}};
  const int *clockwise = orders[ib_affine_area(rasterizer->warp->transform) < 0];
  const IbPoint *rest = (IbPoint *)rasterizer->warp->textured->mesh->vertices->data;
  Corner corners[4];
  for (int i = 0; i < 4; i++) {
    guint vertex = rasterizer->patch->corners[clockwise[i]];
    corners[i] = (Corner){
        ib_affine_apply(rasterizer->warp->transform, rasterizer->warp->vertices[vertex]),
        ib_scale(ib_sub(rest[vertex], ib_point(rasterizer->patch->x, rasterizer->patch->y)), UNIT)};
  }
  /* A patch can fold on the inside of a joint, and is then drawn as two triangles. One that is
   * inside out is skipped, as the art on both sides covers it. */
  if (!draw_polygon(rasterizer, corners, 4)) {
    draw_polygon(rasterizer, corners, 3);
    draw_polygon(rasterizer, (Corner[]){corners[2], corners[3], corners[0]}, 3);
  }
}

/* A patch reads and writes short pieces of many rows, which the processor does not foresee. */
static void prefetch_patch(const IbWarp *warp, const IbPatch *patch, const IbCanvas *canvas) {
  const IbTexturedMesh *textured = warp->textured;
  int side = textured->mesh->square;
  const IbColor *source = textured->colors + ib_rect_index(textured->rect, patch->x, patch->y - 1);
  for (int y = 0; y < side + 3; y++, source += textured->rect.width)
    for (int x = 2; x < side + 2; x += CACHE_LINE)
      __builtin_prefetch(source + x);
  IbPoint centre =
      ib_affine_apply(warp->transform, ib_lerp(warp->vertices[patch->corners[0]],
                                               warp->vertices[patch->corners[3]], 0.5f));
  int left = ib_first_pixel(centre.x - side / 2.0f, 0, canvas->rect.width),
      top = ib_first_pixel(centre.y - side / 2.0f, 0, canvas->rect.height);
  for (int y = top; y < MIN(top + side, canvas->rect.height); y++)
    for (int x = left; x < MIN(left + side + IB_CELL, canvas->rect.width); x += CACHE_LINE)
      __builtin_prefetch(canvas->colors + ib_rect_index(canvas->rect, x, y), 1);
}

static void draw_patches(const IbWarp *warp, gboolean pixel_art, IbCanvas *canvas) {
  const IbTexturedMesh *textured = warp->textured;
  const guint *order = (guint *)textured->order->data;
  Rasterizer rasterizer = {.warp = warp, .phases = ib_phases(pixel_art), .canvas = canvas};
  for (guint i = 0; i < textured->order->len; i++) {
    if (i + 1 < textured->order->len)
      prefetch_patch(warp, ib_mesh_patch(textured->mesh, order[i + 1]), canvas);
    rasterizer.patch = ib_mesh_patch(textured->mesh, order[i]);
    rasterizer.square =
        textured->colors + ib_rect_index(textured->rect, rasterizer.patch->x, rasterizer.patch->y);
    draw_patch(&rasterizer);
  }
}

/* Draws the mesh at its own size within `bounds`, and shrinks that as a sprite. */
static void draw_filtered(const IbWarp *warp, IbRect bounds, IbCanvas *canvas) {
  g_autoptr(IbCanvas) own = ib_canvas_new((IbRect){0, 0, bounds.width, bounds.height}, NULL);
  draw_patches(&(IbWarp){warp->textured, warp->vertices, 1,
                         .transform = ib_affine_shift(ib_point(-bounds.x, -bounds.y))},
               FALSE, own);
  g_autoptr(IbTexture) texture = ib_canvas_to_texture(own, bounds.x, bounds.y, 0);
  ib_render_sprite(&(IbSprite){.sources = {{texture, warp->transform, .opacity = warp->opacity}}},
                   FALSE, canvas);
}

void ib_render_warp(const IbWarp *warp, gboolean pixel_art, IbCanvas *canvas) {
  guint n = warp->textured->mesh->vertices->len;
  gboolean shrinks =
      !pixel_art && !warp->is_rough && !warp->erases && n > 0 &&
      MIN(ib_norm(warp->transform.x), ib_norm(warp->transform.y)) < LEAST_DIRECT_SCALE;
  IbRect bounds = shrinks ? ib_rect_around(warp->vertices, n, 1) : (IbRect){0};
  gsize side = MAX(warp->textured->rect.width, warp->textured->rect.height);
  if (shrinks && ib_rect_area(bounds) <= MOST_STRETCH * side * side)
    draw_filtered(warp, bounds, canvas);
  else
    draw_patches(warp, pixel_art, canvas);
}
