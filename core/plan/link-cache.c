/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/link-cache.h"

#include "core/render/sprite.h"

typedef GPtrArray *(*Search)(IbPixels *const pictures[2], IbSurface surface,
                             const GPtrArray *lines);

/* Hashing pixels is slow, so it is skipped if there is no cache. */
static IbDigest digest_of(const IbTrackArt *art, const char *kind, IbPixels *const pictures[2],
                          IbSurface surface, const GPtrArray *lines) {
  if (!art->cache)
    return 0;
  IbDigest digest =
      ib_digest_pixels(ib_digest_pixels(ib_digest_new(kind), pictures[0]), pictures[1]);
  IB_DIGEST_ADD(digest, surface);
  for (guint i = 0; i < lines->len; i++)
    digest = ib_digest_array(digest, lines->pdata[i]);
  return digest;
}

static GPtrArray *lookup(IbCache *cache, IbDigest digest, Search search,
                         IbPixels *const pictures[2], IbSurface surface, const GPtrArray *lines) {
  GPtrArray *links = ib_cache_lookup(cache, digest);
  if (!links) {
    links = search(pictures, surface, lines);
    ib_cache_insert(cache, digest, links, (GBoxedCopyFunc)g_ptr_array_ref,
                    (GDestroyNotify)g_ptr_array_unref);
  }
  return links;
}

GPtrArray *ib_links_find_cached(const IbTrackArt *art, IbPixels *const pictures[2],
                                IbSurface surface, const GPtrArray *lines) {
  return lookup(art->cache, digest_of(art, "links", pictures, surface, lines), ib_links_find,
                pictures, surface, lines);
}

/* A failed search is cached too, as an empty array. */
static GPtrArray *search_whole(IbPixels *const pictures[2], IbSurface surface,
                               const GPtrArray *lines) {
  GPtrArray *links = ib_links_find_whole(pictures, surface, lines);
  return links ? links : g_ptr_array_new();
}

GPtrArray *ib_links_find_whole_cached(const IbTrackArt *art, IbPixels *const pictures[2],
                                      IbSurface surface, const GPtrArray *lines) {
  g_autoptr(GPtrArray) links = lookup(art->cache, digest_of(art, "whole", pictures, surface, lines),
                                      search_whole, pictures, surface, lines);
  return links->len > 0 ? g_steal_pointer(&links) : NULL;
}

GPtrArray *ib_links_find_as_shots_cached(const IbTrackArt *art, IbPixels *const pictures[2],
                                         IbSurface surface, const GPtrArray *lines) {
  return lookup(art->cache, digest_of(art, "shots", pictures, surface, lines),
                ib_links_find_as_shots, pictures, surface, lines);
}

/* Bounds the bent object. No pixel can end up further from a guide than the object's diagonal. */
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

/* Renders the links (IbLink) at the end of their gap into new pixels, which are cropped to three
 * times the size of the canvas. Returns NULL if they are all transparent. */
static IbPixels *bake(const GPtrArray *links, const IbTrackArt *art) {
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
    IbSprite sprite = {
        .sources = {{link->ends[0].texture, ib_affine_then(link->copy.map, view), .opacity = 1},
                    {NULL, view, .opacity = 0}},
        .flow = link->flow,
        .motion = link->copy.map,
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

static GPtrArray *search_bend(IbPixels *const pictures[2], IbSurface surface,
                              const GPtrArray *lines) {
  return ib_links_bend(pictures[0], surface, lines);
}

GPtrArray *ib_links_bend_cached(const IbTrackArt *art, IbPixels *picture, IbSurface surface,
                                const GPtrArray *lines, IbPixels **bent) {
  IbPixels *pictures[] = {picture, NULL};
  IbDigest digest = digest_of(art, "bend", pictures, surface, lines);
  GPtrArray *links = lookup(art->cache, digest, search_bend, pictures, surface, lines);

  IB_DIGEST_ADD(digest, art->settings.pixel_art);
  digest = ib_digest_word(digest, (guintptr)art->snapshot->format);
  *bent = ib_cache_lookup(art->cache, digest);
  if (!*bent) {
    *bent = bake(links, art);
    ib_cache_insert(art->cache, digest, *bent, (GBoxedCopyFunc)ib_pixels_ref,
                    (GDestroyNotify)ib_pixels_unref);
  }
  return links;
}
