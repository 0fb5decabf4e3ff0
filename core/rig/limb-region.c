/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/limb-region.h"

#include <string.h>

#define BONE_SAMPLES 16

/* A region goes whole with the limb if this share of it lies within the contour. One that has
 * the limb's bone needs more, as it may be a sleeve and half a jacket. */
#define MOSTLY 0.6f
#define NEARLY_ALL 0.85f

/* A hand lies within this many radii of the tip, and covers the point this many beyond it. */
#define TIP_RADII 3
#define PAST_TIP_RADII 0.5f

/* The colour distance within which a finger is like its hand. */
#define SAME_SKIN 0.15f

typedef enum {
  TO_BODY,
  TO_LIMB,
  DIVIDED
} Verdict;

/* What is known of one region, within the window. */
typedef struct {
  guint area, inside; /* in pixels: all, and those within the contour */
  gboolean strays;    /* it has a pixel outside the contour and away from the tip */
  gboolean has_own_bone, has_other_bone;
  IbColor color;
  Verdict verdict;
} Tally;

static IbMask *mark_bones(const GArray *bones, IbRect window) {
  IbMask *marks = ib_mask_new(window);
  for (guint i = 0; i < bones->len * BONE_SAMPLES; i++) {
    IbPoint point = ib_bones_sample((IbBone *)bones->data, i, BONE_SAMPLES);
    int x = (int)floorf(point.x), y = (int)floorf(point.y);
    if (ib_rect_has(window, x, y))
      marks->values[ib_rect_index(window, x, y)] = IB_MASK_FULL;
  }
  return marks;
}

/* The components of `mask` that none of the bones lies on. */
static IbMask *find_boneless(const IbMask *mask, const GArray *bones) {
  g_autoptr(IbMask) marks = mark_bones(bones, mask->rect);
  g_autoptr(IbMask) held = ib_mask_copy(mask);
  ib_mask_keep_connected(held, marks);
  IbMask *boneless = ib_mask_copy(mask);
  ib_mask_remove(boneless, held);
  return boneless;
}

static gboolean is_empty(const IbMask *mask) {
  return !memchr(mask->values, IB_MASK_FULL, ib_rect_area(mask->rect));
}

static void keep_touching(IbMask *mask, const IbMask *other) {
  if (is_empty(mask))
    return;
  g_autoptr(IbMask) beside = ib_mask_copy(other);
  ib_mask_dilate(beside, 1);
  ib_mask_keep_connected(mask, beside);
}

/* Returns the limb with all that it alone holds, such as a sword. The window grows only as far as
 * is needed to tell that from the body. */
static IbMask *add_held(const IbFlatArt *art, const IbMask *found, const GArray *others) {
  IbRect whole = art->silhouette->rect, window = found->rect;
  for (int margin = MIN(window.width, window.height) / 2 + 1;; margin *= 2) {
    g_autoptr(IbMask) limb = ib_mask_crop(found, window);
    g_autoptr(IbMask) rest = ib_mask_crop(art->silhouette, window);
    ib_mask_remove(rest, limb);
    g_autoptr(IbMask) held = find_boneless(rest, others);
    keep_touching(held, limb);
    IbRect bounds = ib_mask_bounds(held);
    if (ib_rect_is_empty(bounds) || ib_rect_covers(window, ib_rect_grow(bounds, 1)) ||
        ib_rect_covers(window, whole)) {
      ib_mask_add(limb, held);
      return g_steal_pointer(&limb);
    }
    window = ib_rect_intersect(ib_rect_grow(window, margin), whole);
  }
}

static Tally *tally_regions(const IbFlatArt *art, const IbLimbShape *shape, const IbMask *traced) {
  Tally *tallies = g_new0(Tally, art->n_regions + 1);
  IbRect window = traced->rect;
  float reach = TIP_RADII * shape->radius;
  for (int y = window.y; y < window.y + window.height; y++) {
    const int *regions = art->regions + ib_rect_index(art->raster->rect, window.x, y);
    const guint8 *inside = traced->values + ib_rect_index(window, window.x, y);
    for (int x = 0; x < window.width; x++) {
      if (regions[x] < 0)
        continue;
      Tally *tally = &tallies[regions[x]];
      if (tally->area++ == 0)
        tally->color = *ib_raster_at(art->raster, window.x + x, y);
      tally->inside += inside[x] > 0;
      tally->strays = tally->strays || (!inside[x] && ib_distance2(ib_point(window.x + x, y),
                                                                   shape->tip) > reach * reach);
    }
  }
  for (int is_own = 0; is_own < 2; is_own++) {
    const GArray *bones = is_own ? shape->own : shape->others;
    for (guint i = 0; i < bones->len * BONE_SAMPLES; i++) {
      IbPoint point = ib_bones_sample((IbBone *)bones->data, i, BONE_SAMPLES);
      int region = ib_flat_art_region_at(art, point);
      /* Another bone that passes near the limb's own, within the contour, is hidden there. */
      if (region >= 0 && (is_own || !ib_mask_has_point(traced, point) ||
                          ib_bones_distance(shape->own, point) > shape->radius))
        *(is_own ? &tallies[region].has_own_bone : &tallies[region].has_other_bone) = TRUE;
    }
  }
  return tallies;
}

static gboolean is_mostly_inside(const Tally *tally) {
  return !tally->has_other_bone &&
         tally->inside > (tally->has_own_bone ? NEARLY_ALL : MOSTLY) * tally->area;
}

/* Whether a region has the colour of one that is the body's, as a pocket has. */
static gboolean is_like_body(const IbFlatArt *art, const Tally *tallies, const Tally *tally) {
  for (guint i = 0; !art->is_line_art && i < art->n_regions; i++)
    if (tallies[i].has_other_bone && tallies[i].strays &&
        ib_color_distance(tallies[i].color, tally->color) < SAME_SKIN / 2)
      return TRUE;
  return FALSE;
}

/* The last region along the limb's line that is the limb's alone, or NULL. */
static Tally *find_hand(const IbFlatArt *art, const IbLimbShape *shape, Tally *tallies) {
  for (int i = (int)(PAST_TIP_RADII * shape->radius); i > -shape->radius; i--) {
    int region = ib_flat_art_region_at(art, ib_step(shape->tip, shape->onwards, i));
    Tally *tally = region >= 0 ? &tallies[region] : NULL;
    if (tally && tally->area > 0 && (!tally->strays || is_mostly_inside(tally)) &&
        (tally->has_own_bone || !is_like_body(art, tallies, tally)))
      return tally;
  }
  return NULL;
}

static void judge_regions(const IbFlatArt *art, const Tally *hand, Tally *tallies) {
  for (Tally *tally = tallies; tally < tallies + art->n_regions; tally++) {
    tally->verdict = tally == hand || is_mostly_inside(tally) ? TO_LIMB
                     : tally->has_own_bone                    ? DIVIDED
                                                              : TO_BODY;
  }
}

/* What lies before the start of the limb stays on the body, unless a hem is drawn there. */
static gboolean is_before_start(const IbLimbShape *shape, IbPoint point) {
  return shape->join != IB_LIMB_HEM && ib_limb_along(shape, point) < 0 &&
         ib_distance(point, shape->root.head) < ib_bones_distance(shape->own, point) + 0.5f;
}

/* Adds the paint at the tip that has the hand's colour, unless its region leads away. A finger may
 * be a region of its own, or too thin to have one. */
static void add_fingers(const IbFlatArt *art, const IbLimbShape *shape, const Tally *tallies,
                        const Tally *hand, IbMask *limb) {
  float reach = TIP_RADII * shape->radius;
  IbRect rect = ib_rect_intersect(ib_rect_around(&shape->tip, 1, reach), limb->rect);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      gsize i = ib_rect_index(art->raster->rect, x, y);
      gboolean stays = art->regions[i] >= 0 ? tallies[art->regions[i]].strays
                                            : !art->silhouette->values[i] || art->lines->values[i];
      IbPoint point = ib_point(x + 0.5f, y + 0.5f);
      /* A leg has another beside it, with a shoe of the same colour. */
      if (!stays && ib_color_distance(art->raster->colors[i], hand->color) < SAME_SKIN &&
          (shape->join == IB_LIMB_SOCKET ||
           2 * ib_bones_distance(shape->own, point) < ib_bones_distance(shape->others, point)))
        limb->values[ib_rect_index(limb->rect, x, y)] = IB_MASK_FULL;
    }
}

/* Divides the pixels of all regions between the two masks. */
static void divide_fill(const IbFlatArt *art, const IbLimbShape *shape, const IbMask *traced,
                        IbMask *limb, IbMask *body) {
  IbRect window = traced->rect;
  g_autofree Tally *tallies = tally_regions(art, shape, traced);
  const Tally *hand = find_hand(art, shape, tallies);
  judge_regions(art, hand, tallies);
  g_autoptr(IbMask) shared = ib_mask_new(window);
  for (int y = 0; y < window.height; y++) {
    const int *regions = art->regions + ib_rect_index(art->raster->rect, window.x, window.y + y);
    for (gsize x = 0, i = (gsize)y * window.width; x < (gsize)window.width; x++, i++) {
      if (regions[x] < 0)
        continue;
      Verdict verdict = tallies[regions[x]].verdict;
      body->values[i] = IB_MASK_FULL;
      shared->values[i] = verdict == DIVIDED ? traced->values[i] : 0;
      if (verdict == TO_LIMB &&
          (traced->values[i] || !is_before_start(shape, ib_mask_point(limb, i))))
        limb->values[i] = IB_MASK_FULL;
    }
  }
  /* The contour may also take in a sliver or a corner of such a region from beyond an edge. */
  ib_mask_erode(shared, !art->is_pixel_art);
  ib_mask_dilate(shared, !art->is_pixel_art);
  g_autoptr(IbMask) bones = mark_bones(shape->own, window);
  if (!is_empty(shared))
    ib_mask_keep_connected(shared, bones);
  ib_mask_add(limb, shared);
  if (hand && !art->is_line_art)
    add_fingers(art, shape, tallies, hand, limb);
  ib_mask_remove(body, limb);
}

/* A line between the limb and the body belongs to whichever is in front. */
static gboolean is_under_line(const IbLimbShape *shape, IbPoint point) {
  return shape->ink_width > 0 && shape->hidden->len > 0 &&
         (shape->join != IB_LIMB_HEM || ib_limb_along(shape, point) < shape->ink_width);
}

/* A disc of a radius under 2 is a square, by which it is quicker to dilate. */
static IbMask *grow(const IbMask *mask, float radius) {
  if (radius >= 2)
    return ib_mask_grown(mask, radius);
  IbMask *grown = ib_mask_copy(mask);
  ib_mask_dilate(grown, (int)radius);
  return grown;
}

/* The pixels of `through` that are within that many steps of the mask, without leaving it. */
static IbMask *dilate_within(const IbMask *mask, const IbMask *through, int steps) {
  IbMask *reached = ib_mask_copy(mask);
  for (int step = 0; step < steps; step++) {
    ib_mask_dilate(reached, 1);
    for (gsize i = 0, area = ib_rect_area(mask->rect); i < area; i++)
      reached->values[i] &= through->values[i];
  }
  return reached;
}

/* What is left of the limb's `outline` would be specks on the body, unless it is part of a longer
 * line. `edges` are the pixels that are in no region. */
static void add_specks(IbMask *limb, const IbMask *edges, const IbMask *outline) {
  g_autoptr(IbMask) specks = ib_mask_copy(edges);
  ib_mask_remove(specks, limb);
  g_autoptr(IbMask) beyond = grow(outline, 1);
  ib_mask_invert(beyond);
  g_autoptr(IbMask) longer = ib_mask_copy(specks);
  ib_mask_keep_connected(longer, beyond);
  ib_mask_remove(specks, longer);
  ib_mask_add(limb, specks);
}

/* The limb's regions, with the lines and soft edges round them. Paint that is in no region and
 * beside none, such as a texture, is divided by the contour. */
static IbMask *find_limb(const IbFlatArt *art, const IbLimbShape *shape, const IbMask *traced) {
  IbRect window = traced->rect;
  IbMask *limb = ib_mask_new(window);
  g_autoptr(IbMask) body = ib_mask_new(window);
  divide_fill(art, shape, traced, limb, body);
  g_autoptr(IbMask) edges = ib_mask_crop(art->silhouette, window);
  ib_mask_remove(edges, limb);
  ib_mask_remove(edges, body);
  float reach = shape->ink_width + (art->is_pixel_art ? 0.5f : 1.5f);
  g_autoptr(IbMask) by_body = grow(body, reach);
  for (gsize i = 0, area = ib_rect_area(window); shape->ink_width == 0 && i < area; i++)
    limb->values[i] |= edges->values[i] & traced->values[i] & ~by_body->values[i];
  g_autoptr(IbMask) by_limb = grow(limb, reach);
  /* An outline may swell to twice its usual width, but not across a gap or another region. */
  g_autoptr(IbMask) outline = dilate_within(limb, edges, (int)(reach + shape->ink_width));
  for (gsize i = 0, area = ib_rect_area(window); i < area; i++) {
    if (!edges->values[i])
      continue;
    IbPoint point = ib_mask_point(limb, i);
    gboolean is_own = traced->values[i] ? outline->values[i] || !by_body->values[i]
                                        : outline->values[i] && by_limb->values[i] &&
                                              !is_before_start(shape, point);
    if (is_own && !(by_body->values[i] && is_under_line(shape, point)))
      limb->values[i] = IB_MASK_FULL;
  }
  if (ib_limb_is_over_body(shape))
    add_specks(limb, edges, outline);
  return limb;
}

IbRect ib_limb_window(const IbFlatArt *art, const IbLimbShape *shape) {
  IbRect window = ib_rect_union(ib_line_bounds(shape->contour, shape->radius + 2),
                                ib_rect_around(&shape->tip, 1, TIP_RADII * shape->radius + 2));
  return ib_rect_intersect(window, art->silhouette->rect);
}

IbMask *ib_limb_region(const IbFlatArt *art, const IbLimbShape *shape, const IbCoverage *within) {
  IbRect window = within->rect;
  g_autoptr(IbMask) traced = ib_mask_new(window);
  for (int y = 0; y < window.height; y++) {
    const guint8 *cover = ib_coverage_pixel(within, window.x, window.y + y);
    for (int x = 0; x < window.width; x++)
      traced->values[(gsize)y * window.width + x] = cover[x] > 127 ? IB_MASK_FULL : 0;
  }
  g_autoptr(IbMask) found = find_limb(art, shape, traced);
  g_autoptr(IbMask) beside = ib_mask_crop(art->silhouette, window);
  ib_mask_remove(beside, found);
  g_autoptr(IbMask) scraps = find_boneless(found, shape->own);
  keep_touching(scraps, beside);
  ib_mask_remove(found, scraps);
  return add_held(art, found, shape->others);
}
