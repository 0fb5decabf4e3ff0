/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/bake.h"

#include "core/render/sprite.h"

/* No pixel ends up further from a guide than the whole thing is across. */
static IbRect find_bounds(const IbLink *link) {
  IbRect own = link->ends[0].texture->pixels->rect,
         bounds = ib_affine_bounds(link->copy.map, own, 0);
  for (guint i = 0; link->lines && i < link->lines->len; i++) {
    const IbGuideLine *line = link->lines->pdata[i];
    for (const IbGuide *g = (IbGuide *)line->data; g < (IbGuide *)line->data + line->len; g++)
      bounds = ib_rect_union(bounds, ib_rect_around(&g->to, 1, hypotf(own.width, own.height)));
  }
  return bounds;
}

IbPixels *ib_links_bake(const GPtrArray *links, const IbTrackArt *art) {
  IbRect canvas = art->snapshot->canvas, area = {0};
  for (guint i = 0; i < links->len; i++)
    area = ib_rect_union(area, find_bounds(links->pdata[i]));
  IbRect limit = ib_rect_grow(canvas, MAX(canvas.width, canvas.height));
  if (ib_rect_is_empty(ib_rect_intersect(area, canvas))) {
    limit.x = area.x + (area.width - limit.width) / 2;
    limit.y = area.y + (area.height - limit.height) / 2;
  }
  area = ib_rect_intersect(area, limit);

  g_autoptr(IbCanvas) target = ib_canvas_new((IbRect){0, 0, area.width, area.height}, NULL);
  IbAffine view = ib_affine_shift(ib_point(-area.x, -area.y));
  for (guint i = 0; i < links->len; i++) {
    const IbLink *link = links->pdata[i];
    IbSprite sprite = {.sources = {{link->ends[0].texture, ib_affine_then(link->copy.map, view), 1},
                                   {NULL, view, 0}},
                       .flow = link->flow,
                       .t = 1};
    ib_render_sprite(&sprite, art->settings.pixel_art, target);
  }

  g_autoptr(IbPixels) pixels = ib_pixels_new(area, art->snapshot->format);
  for (int y = 0; y < area.height; y++)
    for (IbRun run = {0}; ib_canvas_next_run(target, y, area.width, &run);)
      ib_pixels_set(pixels, area.x + run.x, area.y + y, run.n,
                    target->colors + ib_rect_index(target->rect, run.x, y));
  return ib_pixels_trim(pixels);
}
