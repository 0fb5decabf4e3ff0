/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/sprites.h"

/* The depth of one step in a link's rank. It is far less than the depth between two cels. Within
 * a rank, what moves passes in front of scenery. */
#define RANK_DEPTH 1e-6

/* The second key must have this many times the detail to be preferred, as the first is usually the
 * original. */
#define DETAIL_RATIO 1.03f

/* Whether `other`, once `inverse` has mapped it onto `texture`, extends past a cropped side of
 * that. */
static gboolean reaches_past(const IbTexture *texture, const IbTexture *other, IbAffine inverse) {
  IbRect rect = ib_affine_bounds(inverse, other->pixels->rect, 0);
  return MIN(ib_texture_depth(texture, ib_point(rect.x, rect.y)),
             ib_texture_depth(texture, ib_point(rect.x + rect.width, rect.y + rect.height))) <
         -1.5f;
}

static IbSourceJoin choose_join(const IbLink *link, int side) {
  const IbTexture *better = link->ends[side].texture, *other = link->ends[!side].texture;
  if (link->ends[0].fills_canvas && link->ends[1].fills_canvas && better->cuts == IB_CUT_ALL &&
      !ib_link_stays(link))
    return IB_SOURCES_FILL;
  return reaches_past(better, other, side ? link->copy.map : ib_affine_invert(link->copy.map))
             ? IB_SOURCES_PATCH
             : IB_SOURCES_ONE;
}

/* Chooses the more opaque key, or else the sharper. Rotating pixel art adds jagged edges, which are
 * measured as detail, so there the smoother key is the original. */
static int better_side(const IbCopy *copy, gboolean pixel_art) {
  if (copy->gain != 1)
    return copy->gain > 1;
  gboolean only_turns = fabsf(ib_affine_zoom(copy->map) - 1) < 0.1f;
  return (pixel_art && only_turns ? 1 / copy->detail : copy->detail) > DETAIL_RATIO;
}

/* A copy is drawn from one key alone, as a blend of two would be softer than either. */
static void keep_source(const IbLink *link, int side, IbSprite *sprite) {
  const IbCopy *copy = &link->copy;
  float strengths[] = {1, copy->gain},
        opacity = sprite->sources[0].opacity + copy->gain * sprite->sources[1].opacity;
  IbSpriteSource better = sprite->sources[side], other = sprite->sources[!side];
  better.opacity = opacity / strengths[side];
  other.opacity = opacity / strengths[!side];
  sprite->join = choose_join(link, side);
  gboolean helps = sprite->join == IB_SOURCES_PATCH ||
                   (sprite->join == IB_SOURCES_FILL && other.texture->cuts == IB_CUT_ALL);
  sprite->sources[0] = better;
  sprite->sources[1] = helps ? other : (IbSpriteSource){0};
}

IbSprite ib_node_sprite(const IbObjectNode *node, IbAffine transform, float t, gboolean pixel_art) {
  const IbLink *link = node->link;
  const IbCel *const *cels = node->cels;
  float share = ib_clamp01(t);
  IbSprite sprite = {.sources = {{link->ends[0].texture, transform,
                                  (1 - share) * cels[0]->picture.opacity, cels[0]->mask},
                                 {link->ends[1].texture,
                                  ib_affine_then(ib_affine_invert(link->copy.map), transform),
                                  share * cels[1]->picture.opacity, cels[1]->mask}},
                     .join = IB_SOURCES_FADE,
                     .blend = cels[t >= 0.5f]->own_blend,
                     .depth = cels[t >= 0.5f]->depth +
                              (link->rank - 0.5 * node->is_scenery) * RANK_DEPTH,
                     .flow = link->flow,
                     .motion = transform,
                     .t = t};
  if (link->kind == IB_LINK_BEND || link->kind == IB_LINK_EXIT) {
    IbSpriteSource only = sprite.sources[link->ends[0].texture == NULL];
    only.opacity = sprite.sources[0].opacity + sprite.sources[1].opacity;
    sprite.sources[0] = only;
    sprite.sources[1].opacity = 0;
    sprite.join = IB_SOURCES_ONE;
  }
  if (link->transfers) {
    sprite.join = IB_SOURCES_MOSAIC;
    sprite.transfers = link->transfers;
  }
  /* In pixel art, drawing one source at an intermediate opacity would make new colours. */
  gboolean fades = link->copy.gain != 1 || cels[0]->picture.opacity != cels[1]->picture.opacity;
  if (link->kind == IB_LINK_COPY && !link->copy.tinted && !(pixel_art && fades))
    keep_source(link, better_side(&link->copy, pixel_art), &sprite);
  return sprite;
}
