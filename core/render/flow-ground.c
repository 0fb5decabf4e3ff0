/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/flow-ground.h"

#include "core/render/canvas.h"

/* Pixels worked on at a time. */
#define CHUNK 256

/* Pixels inside its edge over which a key takes over from the other. */
#define FEATHER 2

void ib_flow_ground_init(IbFlowGround *ground, const IbSprite *sprite, gboolean pixel_art) {
  const IbFlow *flow = sprite->flow;
  *ground = (IbFlowGround){.sprite = sprite,
                           .is_pixel_art = pixel_art,
                           .sides = flow->lattices[0] && !flow->lattices[1] ? 1 : 2};
  for (int side = 0; side < ground->sides; side++) {
    const IbFace *face = &sprite->faces[side];
    IbRect rect = face->texture->pixels->rect;
    gboolean nearest = pixel_art || ib_affine_keeps_grid(face->place, rect);
    ground->bounds = ib_rect_union(ground->bounds, ib_affine_bounds(face->place, rect, 0));
    ground->backs[side] = ib_affine_invert(face->place);
    ground->keys[side] = ib_sampler_new(face->texture, face->place, nearest);
    if (flow->patches[side])
      ground->patches[side] = ib_sampler_new(flow->patches[side], face->place, nearest);
  }
}

static IbPoint source_of(const IbFlowGround *ground, int side, int x, int y) {
  return ib_affine_apply(ground->backs[side], ib_point(x + 0.5f, y + 0.5f));
}

/* Beyond its edges, a key has the colour of its nearest pixel. */
static void sample_key(const IbFlowGround *ground, int side, int x, int y, int n, IbColor *colors) {
  const IbSampler *key = &ground->keys[side], *patch = &ground->patches[side];
  IbPoint start = source_of(ground, side, x, y), step = ground->backs[side].x;
  ib_sample_row(key, start, step, n, colors);
  for (int i = 0; i < n; i++)
    if (colors[i].a < 0.999f) {
      IbPoint point = glms_vec2_floor(ib_scale(ib_step(start, step, i), key->scale));
      colors[i] = ib_raster_nearest(key->level, (int)point.x, (int)point.y);
    }

  IbRect along = ib_rect_around((IbPoint[]){start, ib_step(start, step, n)}, 2, 2 / key->scale);
  if (patch->texture && !ib_rect_is_empty(ib_rect_intersect(along, patch->texture->pixels->rect))) {
    IbColor over[CHUNK];
    ib_sample_row(patch, start, step, n, over);
    ib_blend_row(over, 1, IB_BLEND_NORMAL, n, colors);
  }
}

static void mix_keys(const IbFlowGround *ground, int x, int y, int n, IbColor *colors) {
  IbColor second[CHUNK];
  sample_key(ground, 1, x, y, n, second);
  float t = ib_clamp01(ground->sprite->t);
  for (int i = 0; i < n; i++) {
    if (memcmp(&colors[i], &second[i], sizeof *second) == 0)
      continue;
    float depths[2];
    for (int side = 0; side < 2; side++)
      depths[side] =
          ib_texture_depth(ground->keys[side].texture, source_of(ground, side, x + i, y));
    float lead = (MIN(depths[1], FEATHER) - MIN(depths[0], FEATHER)) / FEATHER,
          share = MIN(depths[0], depths[1]) < 0 || (t > 0 && t < 1)
                      ? ib_mix(t, lead > 0, MIN(fabsf(lead), 1))
                      : t;
    colors[i] = ib_color_mix(colors[i], second[i], ground->is_pixel_art ? share >= 0.5f : share);
  }
}

void ib_flow_ground_row(const IbFlowGround *ground, int x, int y, int n, IbColor *colors) {
  for (int done = 0; done < n; done += CHUNK) {
    sample_key(ground, 0, x + done, y, MIN(n - done, CHUNK), colors + done);
    if (ground->sides == 2)
      mix_keys(ground, x + done, y, MIN(n - done, CHUNK), colors + done);
  }
}
