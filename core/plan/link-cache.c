/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/link-cache.h"

#include "core/plan/bake.h"

typedef GPtrArray *(*Search)(IbPixels *const pictures[2], IbSurface surface,
                             const GPtrArray *lines);

/* With no memo, nothing need be hashed. */
static IbDigest digest_of(const IbScene *scene, const char *kind, IbPixels *const pictures[2],
                          IbSurface surface, const GPtrArray *lines) {
  if (!scene->memo)
    return 0;
  IbDigest digest =
      ib_digest_pixels(ib_digest_pixels(ib_digest_new(kind), pictures[0]), pictures[1]);
  IB_DIGEST_ADD(digest, surface);
  for (guint i = 0; i < lines->len; i++)
    digest = ib_digest_array(digest, lines->pdata[i]);
  return digest;
}

static GPtrArray *recall(IbMemo *memo, IbDigest digest, Search search, IbPixels *const pictures[2],
                         IbSurface surface, const GPtrArray *lines) {
  GPtrArray *links = ib_memo_recall(memo, digest);
  if (!links) {
    links = search(pictures, surface, lines);
    ib_memo_keep(memo, digest, links, (GBoxedCopyFunc)g_ptr_array_ref,
                 (GDestroyNotify)g_ptr_array_unref);
  }
  return links;
}

GPtrArray *ib_links_recall(const IbScene *scene, IbPixels *const pictures[2], IbSurface surface,
                           const GPtrArray *lines) {
  return recall(scene->memo, digest_of(scene, "links", pictures, surface, lines), ib_links_find,
                pictures, surface, lines);
}

/* That there is no link is worth keeping too. */
static GPtrArray *search_whole(IbPixels *const pictures[2], IbSurface surface,
                               const GPtrArray *lines) {
  GPtrArray *links = ib_links_find_whole(pictures, surface, lines);
  return links ? links : g_ptr_array_new();
}

GPtrArray *ib_links_recall_whole(const IbScene *scene, IbPixels *const pictures[2],
                                 IbSurface surface, const GPtrArray *lines) {
  g_autoptr(GPtrArray) links =
      recall(scene->memo, digest_of(scene, "whole", pictures, surface, lines), search_whole,
             pictures, surface, lines);
  return links->len > 0 ? g_steal_pointer(&links) : NULL;
}

static GPtrArray *search_bend(IbPixels *const pictures[2], IbSurface surface,
                              const GPtrArray *lines) {
  return ib_links_bend(pictures[0], surface, lines);
}

GPtrArray *ib_links_recall_bend(const IbScene *scene, IbPixels *picture, IbSurface surface,
                                const GPtrArray *lines, IbPixels **bent) {
  IbPixels *pictures[] = {picture, NULL};
  IbDigest digest = digest_of(scene, "bend", pictures, surface, lines);
  GPtrArray *links = recall(scene->memo, digest, search_bend, pictures, surface, lines);

  IB_DIGEST_ADD(digest, scene->settings.pixel_art);
  digest = ib_digest_word(digest, (guintptr)scene->snapshot->format);
  *bent = ib_memo_recall(scene->memo, digest);
  if (!*bent) {
    *bent = ib_links_bake(links, scene);
    ib_memo_keep(scene->memo, digest, *bent, (GBoxedCopyFunc)ib_pixels_ref,
                 (GDestroyNotify)ib_pixels_unref);
  }
  return links;
}
