/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/flow-picture.h"

#include "core/render/backward-map.h"
#include "core/render/sampler.h"
#include "core/system/simd.h"

/* The most pixels between two nodes of a map, and the least nodes along a side of a cell. */
#define MAX_STEP 8
#define NODES_PER_CELL 1.5f

/* Pixels drawn at a time: a multiple of any step, and few enough to stay in the cache. */
#define SPAN 128

/* A key fades out towards its edge over this share of its size, so that the edge leaves no seam. */
#define FEATHER 0.12f

/* The weight of a key beyond its edge, where it only repeats its last pixel. */
#define BEYOND_EDGE 1e-6f

typedef struct {
  const IbSprite *sprite;
  IbRect area;
  int step;
  IbBackwardMap *maps[2]; /* a puppet warp has no second */
  IbSampler samplers[2];
  float *shares; /* the second key's, at each node */
} Morph;

static int step_for(const IbSprite *sprite) {
  float cell = sprite->flow->lattices[0]->cell_size * ib_affine_zoom(sprite->sources[0].transform);
  int step = 1;
  while (step < MAX_STEP && 2 * step * NODES_PER_CELL <= cell)
    step *= 2;
  return step;
}

/* In a dissolve, both keys must reach the border, or it would be ragged. */
static float weight_at(const Morph *morph, int side, gsize node) {
  const IbBackwardMap *map = morph->maps[side];
  if (morph->sprite->flow->dissolves)
    return map->weights[node] > 0 ? map->weights[node] : 1;
  const IbTexture *texture = morph->samplers[side].texture;
  float feather = FEATHER * MIN(texture->pixels->rect.width, texture->pixels->rect.height),
        inside = ib_clamp01((ib_texture_depth(texture, map->sources[node]) + 1) / feather);
  return MAX(inside * map->weights[node], BEYOND_EDGE);
}

static float *shares_of(const Morph *morph) {
  gsize n = ib_rect_area(morph->maps[0]->nodes);
  float *shares = g_new0(float, n), t = ib_clamp01(morph->sprite->t);
  for (gsize i = 0; morph->maps[1] && i < n; i++) {
    float first = (1 - t) * weight_at(morph, 0, i), second = t * weight_at(morph, 1, i);
    shares[i] = second / (first + second);
  }
  return shares;
}

/* Samples one key along `n` steps from a node, `below` of the way to the next row of nodes. */
static void sample_span(const Morph *morph, int side, gsize node, float below, int n,
                        IbColor *colors) {
  const IbPoint *top = morph->maps[side]->sources + node,
                *bottom = top + morph->maps[side]->nodes.width;
  IbPoint points[SPAN + 1];
  points[0] = ib_lerp(*top, *bottom, below);
  for (int i = 1; i <= n; i++)
    points[i] = ib_lerp(top[i], bottom[i], below);
  ib_sample_polyline(&morph->samplers[side], points, n, morph->step, colors);
}

/* This form of interpolation is exact when the two colours are equal. */
IB_SIMD_FUNCTION(void, mix_span,
                 (const float *shares, int n, int step, const IbColor *second, IbColor *colors),
                 (shares, n, step, second, colors)) {
  for (int i = 0; i < n; i++) {
    float share = shares[i], change = (shares[i + 1] - share) / step;
    for (int k = 0; k < step; k++, share += change, colors++, second++)
      *(IbColorVector *)colors += (ib_color_vector(second) - ib_color_vector(colors)) * share;
  }
}

/* Gets the colours of `n` steps from a pixel of the area. A key that does not show is not read. */
static void draw_span(const Morph *morph, int x, int y, int n, IbColor *colors) {
  IbRect nodes = morph->maps[0]->nodes;
  gsize node = ib_rect_index(nodes, x / morph->step, y / morph->step);
  float below = (float)(y % morph->step) / morph->step, shares[SPAN + 1], least = 1, most = 0;
  for (int i = 0; i <= n; i++) {
    shares[i] = ib_mix(morph->shares[node + i], morph->shares[node + nodes.width + i], below);
    least = MIN(least, shares[i]);
    most = MAX(most, shares[i]);
  }
  sample_span(morph, least == 1, node, below, n, colors);
  if (least == 1 || most == 0)
    return;
  IbColor second[SPAN];
  sample_span(morph, 1, node, below, n, second);
  mix_span(shares, n, morph->step, second, colors);
}

static void draw_rows(const Morph *morph, IbCanvas *canvas) {
  const IbSprite *sprite = morph->sprite;
  IbRect area = morph->area;
  float opacity = sprite->sources[0].opacity + sprite->sources[1].opacity;
  for (int y = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x += SPAN) {
      int n = MIN(SPAN, area.width - x), steps = (n - 1) / morph->step + 1;
      if (n == steps * morph->step && ib_blend_is_plain(opacity, sprite->blend)) {
        draw_span(morph, x, y, steps, ib_canvas_overwrite(canvas, area.x + x, area.y + y, n));
        continue;
      }
      IbColor colors[SPAN];
      draw_span(morph, x, y, steps, colors);
      ib_blend_row(colors, opacity, sprite->blend, (IbRect){area.x + x, area.y + y, n, 1},
                   ib_canvas_touch(canvas, area.x + x, area.y + y, n));
    }
}

void ib_render_picture_flow(const IbSprite *sprite, IbCanvas *canvas) {
  Morph morph = {sprite, .step = step_for(sprite)};
  int sides = sprite->flow->lattices[1] ? 2 : 1;
  for (const IbSpriteSource *source = sprite->sources; source < sprite->sources + sides; source++)
    morph.area = ib_rect_union(
        morph.area, ib_affine_bounds(source->transform, source->texture->pixels->rect, 0));
  morph.area = ib_rect_intersect(morph.area, canvas->rect);
  if (ib_rect_is_empty(morph.area))
    return;

  for (int side = 0; side < sides; side++) {
    const IbSpriteSource *source = &sprite->sources[side];
    g_autoptr(IbPosedLattice) posed = ib_posed_lattice_new(sprite, side);
    morph.maps[side] =
        ib_backward_map_new(posed, ib_affine_invert(source->transform), morph.area, morph.step);
    morph.samplers[side] = ib_sampler_new(source->texture, source->transform, FALSE);
    morph.samplers[side].clamps_to_edge = TRUE;
  }
  g_autofree float *shares = morph.shares = shares_of(&morph);
  draw_rows(&morph, canvas);
  ib_backward_map_free(morph.maps[0]);
  ib_backward_map_free(morph.maps[1]);
}
