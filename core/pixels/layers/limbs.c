/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/limbs.h"

#include "core/geom/order.h"
#include "core/pixels/layers/outline.h"
#include "core/pixels/layers/segment-pairs.h"

/* A flow has failed on a segment if it leaves this share of it unmatched or in a defect, in either
 * key. */
#define UNMATCHED_SHARE 0.2f

/* A segment moves with a limb if this share of it keeps its colour under the limb's motion, and
 * that is clearly more than under the body's. */
#define MIN_AGREEMENT 0.8f
#define CLEAR_WIN 0.25f

/* A limb has at least so many pixels, and at most this share of the drawing's. */
#define MIN_AREA 80
#define MAX_SHARE 0.35

/* A pixel of a limb is found in the other key if its colour there is this near. */
#define LIKE_COLOR 0.3f

/* A piece with less than this share of a limb's area is only a detail of it. */
#define DETAIL_SHARE 0.2f

/* Each limb costs a registration, and each that is tried costs several passes over the pixels. */
#define MAX_LIMBS 5
#define MAX_TRIED 8

/* About how many pixels the body's motion is fitted to. */
#define FIT_SAMPLES 40000

static void clear_limb(gpointer data) {
  IbLayerMask *limb = data;
  ib_mask_free(limb->masks[0]);
  ib_mask_free(limb->masks[1]);
}

static gboolean is_in_a_defect(const IbFlow *flow, IbPoint point) {
  for (guint i = 0; i < flow->defects->len; i++)
    if (ib_rect_has(g_array_index(flow->defects, IbRect, i), (int)point.x, (int)point.y))
      return TRUE;
  return FALSE;
}

static gboolean is_unmatched(const IbFlow *sheet, int side, const IbSegmentation *key, int label) {
  const IbLattice *lattice = sheet->lattices[side];
  float count = 0, unmatched = 0;
  for (guint i = 0; i < lattice->vertices->len; i++) {
    const IbLatticeVertex *vertex = ib_lattice_vertex(lattice, i);
    if (ib_segment_at(key, vertex->source) == label) {
      count++;
      unmatched += is_in_a_defect(sheet, vertex->source) ? 1 : vertex->unmatched;
    }
  }
  return unmatched > UNMATCHED_SHARE * count;
}

static void add_segment(IbMask *mask, const IbSegmentation *key, int label) {
  IbRect rect = ib_segment(key, label)->rect;
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (gsize i = ib_rect_index(mask->rect, rect.x, y), end = i + rect.width; i < end; i++)
      mask->values[i] |= IB_MASK_FULL * (key->labels[i] == label);
}

/* Adds the segments beside the limb that move with it, as a cuff and a hand do with a sleeve.
 * `maps` are the limb's motion and the body's. `is_tried` has an entry for each segment. Returns
 * whether there were any. */
static gboolean add_neighbours(IbMask *mask, IbSegmentation *const keys[2], int side,
                               const IbAffine maps[2], guint8 *is_tried) {
  const IbSegmentation *key = keys[side];
  g_autoptr(IbMask) near = ib_mask_copy(mask);
  ib_mask_dilate(near, ib_outline_reach(mask) + 1);
  gboolean has_grown = FALSE;
  for (gsize i = 0; i < ib_rect_area(near->rect); i++) {
    int label = key->labels[i];
    if (label < 0 || is_tried[label] || !ib_mask_has(near, i))
      continue;
    is_tried[label] = TRUE;
    float agreement = ib_segment_agreement(keys, side, label, maps[0]);
    if (agreement >= MIN_AGREEMENT &&
        agreement >= ib_segment_agreement(keys, side, label, maps[1]) + CLEAR_WIN) {
      add_segment(mask, key, label);
      has_grown = TRUE;
    }
  }
  return has_grown;
}

/* Adds the pieces of paint that touch nothing but the limb, such as fingers, if they have less than
 * `share` of its area. */
static void add_attached(IbMask *mask, const IbRaster *colors, float share) {
  g_autoptr(IbMask) near = ib_mask_copy(mask);
  ib_mask_dilate(near, 1);
  g_autoptr(IbMask) rest = ib_mask_new(mask->rect);
  gsize area = ib_rect_area(mask->rect), most = (gsize)(share * ib_mask_count(mask));
  for (gsize i = 0; i < area; i++)
    rest->values[i] = IB_MASK_FULL * (colors->colors[i].a > 0.5f && !ib_mask_has(near, i));
  ib_mask_dilate(near, 1);

  guint n;
  g_autofree guint *labels = ib_mask_label(rest, &n);
  g_autofree gsize *sizes = g_new0(gsize, n + 1);
  g_autofree guint8 *touches = g_new0(guint8, n + 1);
  for (gsize i = 0; i < area; i++) {
    sizes[labels[i]]++;
    touches[labels[i]] |= ib_mask_has(near, i);
  }
  for (gsize i = 0; i < area; i++)
    mask->values[i] |= IB_MASK_FULL * (labels[i] && touches[labels[i]] && sizes[labels[i]] < most);
}

/* Closing takes in the lines between segments. */
static void close_gaps(IbMask *mask) {
  g_autoptr(IbMask) closed = ib_mask_copy(mask);
  ib_mask_close_and_fill(closed, ib_outline_reach(mask) / 2);
  ib_mask_add(mask, closed);
}

/* What the search for limbs has found so far. */
typedef struct {
  IbSegmentation *const *keys;
  IbAffine body;
  IbMask *taken[2];  /* by limbs, in each key */
  IbMask *near[2];   /* the same, dilated; owned, and NULL until there is a limb */
  IbOutline outline; /* the widest that a limb has */
} Search;

static float share_in(const IbMask *mask, const IbSegmentation *key, int label) {
  g_autoptr(GArray) points = ib_segment_sample(key, label);
  float count = 0;
  for (guint i = 0; i < points->len; i++)
    count += ib_mask_has_point(mask, g_array_index(points, IbPoint, i));
  return count / MAX(points->len, 1);
}

static gboolean is_taken(const Search *search, int side, int label) {
  return share_in(search->taken[side], search->keys[side], label) > 0.5f;
}

static IbMask *grow_limb(Search *search, int side, const IbSegmentPair *seed,
                         gboolean takes_neighbours) {
  const IbSegmentation *key = search->keys[side];
  IbMask *mask = ib_mask_new(key->colors->rect);
  add_segment(mask, key, seed->labels[side]);
  IbOutline outline = ib_outline_measure(mask, key->colors);
  search->outline = outline.width > search->outline.width ? outline : search->outline;

  /* An outline runs on into those of other parts, so it is added by its width, not as segments. */
  g_autofree guint8 *is_tried = g_new0(guint8, key->segments->len);
  for (int label = 0; label < (int)key->segments->len; label++)
    is_tried[label] =
        label == seed->labels[side] || is_taken(search, side, label) ||
        ib_outline_has_color(outline, ib_moments_color(&ib_segment(key, label)->moments));
  IbAffine maps[] = {side ? ib_affine_invert(seed->map) : seed->map,
                     side ? ib_affine_invert(search->body) : search->body};
  while (takes_neighbours && add_neighbours(mask, search->keys, side, maps, is_tried))
    close_gaps(mask);
  ib_outline_add(mask, key->colors, outline);
  add_attached(mask, key->colors, takes_neighbours ? 1 : DETAIL_SHARE);
  close_gaps(mask);
  return mask;
}

/* The share of one key's mask that the map takes to a like colour in the other key's mask. */
static float overlap_of(const IbLayerMask *limb, IbSegmentation *const keys[2], int side) {
  const IbMask *mask = limb->masks[side], *other = limb->masks[!side];
  IbAffine map = side ? ib_affine_invert(limb->map) : limb->map;
  float count = 0;
  for (gsize i = 0; i < ib_rect_area(mask->rect); i++) {
    if (!ib_mask_has(mask, i))
      continue;
    IbPoint there = ib_affine_apply(map, ib_mask_point(mask, i));
    count += ib_mask_has_point(other, there) &&
             ib_color_miss2(keys[side]->colors->colors[i],
                            ib_raster_sample(keys[!side]->colors, there)) < LIKE_COLOR * LIKE_COLOR;
  }
  return count / ib_mask_count(mask);
}

/* A pair of plain segments can match by chance. A whole limb seldom does. */
static gboolean is_limb(const IbLayerMask *limb, IbSegmentation *const keys[2]) {
  gsize area = ib_mask_count(limb->masks[0]);
  return area >= MIN_AREA && area <= MAX_SHARE * keys[0]->mass &&
         ib_shapes_match(MIN(overlap_of(limb, keys, 0), overlap_of(limb, keys, 1)), area,
                         ib_mask_count(limb->masks[1]));
}

/* Tries the seed with what is attached to it, and then alone. */
static void add_limb(Search *search, const IbSegmentPair *seed, GArray *limbs) {
  for (int takes_neighbours = TRUE; takes_neighbours >= FALSE; takes_neighbours--) {
    IbLayerMask limb = {{grow_limb(search, 0, seed, takes_neighbours),
                         grow_limb(search, 1, seed, takes_neighbours)},
                        .map = seed->map};
    if (is_limb(&limb, search->keys)) {
      for (int side = 0; side < 2; side++) {
        ib_mask_add(search->taken[side], limb.masks[side]);
        ib_mask_free(search->near[side]);
        search->near[side] = ib_mask_copy(search->taken[side]);
        ib_mask_dilate(search->near[side], IB_SOFT_EDGE + 1);
      }
      g_array_append_val(limbs, limb);
      return;
    }
    clear_limb(&limb);
  }
}

/* All that is clear of the limbs, and the outline round its segments. */
static IbMask *body_of(const Search *search, int side) {
  const IbSegmentation *key = search->keys[side];
  g_autoptr(IbMask) taken = ib_mask_copy(search->taken[side]);
  IbMask *body = ib_mask_new(taken->rect);
  for (gsize i = 0; i < ib_rect_area(body->rect); i++)
    if (key->labels[i] >= 0 && !ib_mask_has(taken, i) &&
        !ib_outline_has_color(search->outline, key->colors->colors[i]))
      body->values[i] = IB_MASK_FULL;
  ib_outline_add(body, key->colors, search->outline);
  ib_mask_dilate(taken, IB_SOFT_EDGE);
  ib_mask_invert(taken);
  ib_mask_add(body, taken);
  return body;
}

static float misfit_of(const IbLayerMask *body, IbSegmentation *const keys[2], IbAffine map) {
  const IbMask *mask = body->masks[0];
  float sum = 0, count = 1;
  for (gsize i = 0, area = ib_rect_area(mask->rect); i < area; i += 1 + area / FIT_SAMPLES) {
    IbPoint there = ib_affine_apply(map, ib_mask_point(mask, i));
    if (!ib_mask_has(mask, i) || !ib_mask_has_point(body->masks[1], there))
      continue;
    sum += ib_color_miss2(keys[0]->colors->colors[i], ib_raster_sample(keys[1]->colors, there));
    count++;
  }
  return sum / count;
}

/* The limbs pulled the sheet's motion a little off the body's, and what one key hides is copied
 * from the other by that. This corrects it a pixel at a time, by hill climbing. */
static IbAffine refine_shift(const IbLayerMask *body, IbSegmentation *const keys[2]) {
  IbAffine best = body->map;
  float least = misfit_of(body, keys, best);
  for (int way = 0, failed = 0; failed < 4; way = (way + 1) % 4) {
    IbAffine moved = best;
    moved.shift.raw[way % 2] += way < 2 ? 1 : -1;
    float misfit = misfit_of(body, keys, moved);
    failed = misfit < least ? 0 : failed + 1;
    best = misfit < least ? moved : best;
    least = MIN(least, misfit);
  }
  return best;
}

static int by_area(gconstpointer a, gconstpointer b, gpointer key) {
  return IB_COMPARE(ib_segment(key, ((const IbSegmentPair *)b)->labels[0])->area,
                    ib_segment(key, ((const IbSegmentPair *)a)->labels[0])->area);
}

/* The sheet may seem to match the rest of a limb, but only by tearing the body. */
static gboolean needs_lifting(const Search *search, const IbFlow *sheet,
                              const IbSegmentPair *pair) {
  gboolean adjoins = TRUE, fails = FALSE;
  for (int side = 0; side < 2; side++) {
    if (is_taken(search, side, pair->labels[side]))
      return FALSE;
    const IbMask *near = search->near[side];
    adjoins &= near && share_in(near, search->keys[side], pair->labels[side]) > 0;
    fails |= is_unmatched(sheet, side, search->keys[side], pair->labels[side]);
  }
  return adjoins || fails;
}

GArray *ib_limbs_find(IbSegmentation *const keys[2], const IbFlow *sheet) {
  GArray *limbs = g_array_new(FALSE, FALSE, sizeof(IbLayerMask));
  g_array_set_clear_func(limbs, clear_limb);
  g_autoptr(GArray) pairs = ib_segment_pairs_find(keys, sheet->global_motion);
  g_array_sort_with_data(pairs, by_area, keys[0]);
  g_autoptr(IbMask) first = ib_mask_new(keys[0]->colors->rect);
  g_autoptr(IbMask) second = ib_mask_new(keys[1]->colors->rect);
  Search search = {keys, sheet->global_motion, .taken = {first, second}};
  for (guint i = 0, tried = 0; i < pairs->len && limbs->len < MAX_LIMBS && tried < MAX_TRIED;) {
    IbSegmentPair pair = g_array_index(pairs, IbSegmentPair, i++);
    if (!needs_lifting(&search, sheet, &pair))
      continue;
    add_limb(&search, &pair, limbs);
    tried++;
    g_array_remove_index(pairs, i - 1);
    i = 0;
  }
  ib_mask_free(search.near[0]);
  ib_mask_free(search.near[1]);
  if (limbs->len > 0) {
    IbLayerMask body = {{body_of(&search, 0), body_of(&search, 1)}, search.body, TRUE};
    body.map = refine_shift(&body, keys);
    g_array_append_val(limbs, body);
  }
  return limbs;
}
