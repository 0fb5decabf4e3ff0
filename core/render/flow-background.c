/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/flow-background.h"

#include "core/render/canvas.h"

/* Pixels beyond its edge over which a key gives way to the other. */
#define FEATHER 0.5f

void ib_flow_background_init(IbFlowBackground *background, const IbSprite *sprite,
                             gboolean pixel_art) {
  const IbFlow *flow = sprite->flow;
  *background = (IbFlowBackground){.sprite = sprite, .is_pixel_art = pixel_art};
  for (int side = 0; side < 2; side++) {
    const IbSpriteSource *source = &sprite->sources[side];
    IbRect rect = source->texture->pixels->rect;
    background->keeps_grid[side] = ib_affine_keeps_grid(source->transform, rect);
    gboolean nearest = pixel_art || background->keeps_grid[side];
    background->bounds =
        ib_rect_union(background->bounds, ib_affine_bounds(source->transform, rect, 0));
    background->inverses[side] = ib_affine_invert(source->transform);
    background->keys[side] = ib_sampler_new(source->texture, source->transform, nearest);
    background->keys[side].clamps_to_edge = TRUE;
    if (flow->infills[side])
      background->infills[side] = ib_sampler_new(flow->infills[side], source->transform, nearest);
  }
}

static IbPoint source_of(const IbFlowBackground *background, int side, int x, int y) {
  return ib_affine_apply(background->inverses[side], ib_point(x + 0.5f, y + 0.5f));
}

/* Beyond its edges, a key has the colour of its nearest pixel. */
static void sample_key(const IbFlowBackground *background, int side, int x, int y, int n,
                       IbColor *colors) {
  const IbSampler *key = &background->keys[side], *infill = &background->infills[side];
  IbPoint start = source_of(background, side, x, y), step = background->inverses[side].x;
  IbRect row = background->keeps_grid[side]
                   ? (IbRect){(int)floorf(start.x), (int)floorf(start.y), n, 1}
                   : (IbRect){0};
  if (row.width > 0 && ib_rect_covers(key->level->rect, row))
    memcpy(colors, ib_raster_at(key->level, row.x, row.y), n * sizeof *colors);
  else
    ib_sample_row(key, start, step, n, colors);

  IbRect along = ib_rect_around((IbPoint[]){start, ib_step(start, step, n)}, 2, 2 / key->scale);
  if (infill->texture &&
      !ib_rect_is_empty(ib_rect_intersect(along, infill->texture->pixels->rect))) {
    IbColor over[IB_FLOW_BACKGROUND_SPAN];
    ib_sample_row(infill, start, step, n, over);
    ib_blend_row(over, 1, IB_BLEND_NORMAL, n, colors);
  }
}

/* The second key's weight at a pixel. It is 0 or 1 where only one key reaches. */
static float share_at(const IbFlowBackground *background, int x, int y) {
  float depths[2];
  for (int side = 0; side < 2; side++)
    depths[side] =
        MIN(ib_texture_depth(background->keys[side].texture, source_of(background, side, x, y)), 0);
  float lead = glm_clamp((depths[1] - depths[0]) / FEATHER, -1, 1),
        share = ib_mix(ib_clamp01(background->sprite->t), lead > 0, fabsf(lead));
  return background->is_pixel_art ? roundf(share) : share;
}

static gboolean both_reach(const IbFlowBackground *background, int x, int y) {
  return ib_texture_depth(background->keys[0].texture, source_of(background, 0, x, y)) >= 0 &&
         ib_texture_depth(background->keys[1].texture, source_of(background, 1, x, y)) >= 0;
}

static void mix_keys(const IbFlowBackground *background, int x, int y, int n, IbColor *colors) {
  IbColor second[IB_FLOW_BACKGROUND_SPAN];
  sample_key(background, 1, x, y, n, second);
  gboolean is_even = both_reach(background, x, y) && both_reach(background, x + n - 1, y);
  float share = share_at(background, x, y);
  /* This form of interpolation is exact when the two colours are equal. */
  for (int i = 0; i < n; i++)
    colors[i] =
        ib_color_add(colors[i], ib_color_scale(ib_color_sub(second[i], colors[i]),
                                               is_even ? share : share_at(background, x + i, y)));
}

void ib_flow_background_row(const IbFlowBackground *background, int x, int y, int n,
                            IbColor *colors) {
  sample_key(background, 0, x, y, n, colors);
  mix_keys(background, x, y, n, colors);
}
