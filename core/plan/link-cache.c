/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/link-cache.h"

#include "core/plan/bake.h"

typedef GPtrArray *(*Search)(IbPixels *const pictures[2], IbSurface surface,
                             const GPtrArray *lines);

/* With no memo, nothing need be hashed. */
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

/* That there is no link is worth keeping too. */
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
    *bent = ib_links_bake(links, art);
    ib_cache_insert(art->cache, digest, *bent, (GBoxedCopyFunc)ib_pixels_ref,
                    (GDestroyNotify)ib_pixels_unref);
  }
  return links;
}
