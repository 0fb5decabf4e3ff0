/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/border-ownership.h"

/* A sliver goes to a body that is within this many labelled pixels. */
#define SLIVER_REACH 4

/* A layer owns the ink within this many outline widths of its fill, and a pixel more. */
#define OUTLINE_REACH 1.1f

/* The colour distances from a body over which it spreads, in turn. */
static const float tolerances[] = {0.04f, 0.1f, 0.25f, 1};

/* A pixel that a body has reached from its `seed`. */
typedef struct {
  guint pixel, seed, length;
} Step;

/* A new mask of the paint that is not outline. */
static IbMask *fills_of(const IbLabeledKey *key) {
  IbMask *fills = ib_mask_new(key->colors->rect);
  for (gsize i = 0; i < ib_rect_area(fills->rect); i++)
    fills->values[i] =
        IB_MASK_FULL * (key->layers[i] && !ib_is_outline_ink(key->outline, key->colors->colors[i]));
  return fills;
}

/* A new mask of each layer's share of the area, eroded by a pixel. */
static IbMask *bodies_of(const IbLabeledKey *key, const IbMask *area) {
  IbRect rect = area->rect;
  IbMask *bodies = ib_mask_new(rect);
  for (gsize i = rect.width + 1; i + rect.width + 1 < ib_rect_area(rect); i++) {
    gboolean is_inside = TRUE;
    for (int k = 0; k < 9 && is_inside; k++) {
      gsize next = i + (k / 3 - 1) * (gssize)rect.width + k % 3 - 1;
      is_inside = ib_mask_has(area, next) && key->layers[next] == key->layers[i] &&
                  key->colors->colors[next].a > 0.5f;
    }
    bodies->values[i] = IB_MASK_FULL * is_inside;
  }
  return bodies;
}

/* Seeded region growing: the bodies spread through the area, over like colours first, and relabel
 * what they reach. */
static void absorb_slivers(IbLabeledKey *key, const IbMask *area, IbMask *bodies) {
  gssize width = area->rect.width, steps[] = {-1, 1, -width, width};
  const IbColor *colors = key->colors->colors;
  g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(Step));
  for (guint i = 0; i < ib_rect_area(area->rect); i++)
    for (int k = 0; k < 4 && ib_mask_has(bodies, i); k++)
      if (ib_mask_has(area, i + steps[k]) && !ib_mask_has(bodies, i + steps[k]))
        g_array_append_vals(queue, &(Step){i, i, 0}, 1);
  for (guint round = 0; round < G_N_ELEMENTS(tolerances); round++)
    for (guint next = 0; next < queue->len; next++)
      for (int k = 0; k < 4; k++) {
        Step from = g_array_index(queue, Step, next),
             to = {from.pixel + steps[k], from.seed, from.length + 1};
        if (to.length > SLIVER_REACH * key->pixel_size || !ib_mask_has(area, to.pixel) ||
            ib_mask_has(bodies, to.pixel) ||
            ib_color_distance(colors[to.pixel], colors[to.seed]) > tolerances[round])
          continue;
        bodies->values[to.pixel] = IB_MASK_FULL;
        key->layers[to.pixel] = key->layers[to.seed];
        g_array_append_val(queue, to);
      }
}

static void claim_outline(IbLabeledKey *key, const IbMask *bodies, guint layer) {
  float reach = OUTLINE_REACH * key->outline.width + 1;
  IbRect rect = key->colors->rect,
         window = ib_rect_intersect(ib_rect_grow(ib_labeled_key_bounds(key, layer), (int)reach + 1),
                                    rect);
  if (ib_rect_is_empty(window))
    return;
  g_autoptr(IbMask) body = ib_labeled_key_mask(key, window, layer, layer);
  g_autoptr(IbMask) all = ib_mask_crop(bodies, window);
  for (gsize i = 0; i < ib_rect_area(window); i++)
    body->values[i] &= all->values[i];
  g_autoptr(IbMask) near = ib_mask_grown(body, reach);
  for (int y = window.y; y < window.y + window.height; y++)
    for (int x = window.x; x < window.x + window.width; x++) {
      gsize i = ib_rect_index(rect, x, y);
      if (key->layers[i] && !ib_mask_has(bodies, i) &&
          ib_mask_has(near, ib_rect_index(window, x, y)))
        key->layers[i] = layer;
    }
}

void ib_assign_borders(IbLabeledKey *key, guint n_layers) {
  g_autoptr(IbMask) fills = fills_of(key);
  g_autoptr(IbMask) bodies = bodies_of(key, fills);
  absorb_slivers(key, fills, bodies);
  for (guint layer = 1; key->outline.width > 0 && layer <= n_layers; layer++)
    claim_outline(key, bodies, layer);

  /* What is left over is the faint rim of the paint, and ink that bounds no fill. */
  g_autoptr(IbMask) paint = ib_labeled_key_mask(key, fills->rect, 1, n_layers);
  g_autoptr(IbMask) outlined = bodies_of(key, paint);
  ib_mask_dilate(outlined, 1);
  absorb_slivers(key, paint, outlined);
}
