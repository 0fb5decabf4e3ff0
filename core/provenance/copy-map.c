/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/provenance/copy-map.h"

#include "core/image/raster.h"
#include "core/names/names.h"
#include "core/provenance/alignment.h"

/* A layer or a picture is known by having kept more than this share of what was recorded. */
#define MOSTLY_KEPT 0.6f

/* A child has moved within its layer if it keeps this much there, which its shape alone does not,
 * and loses no more than the second share of what it would lose in its old place. */
#define MOVED_KEPT 0.8f
#define MOVED_LOSS 0.5f

/* Between like children, the whole name counts as this share kept, and so does being near. */
#define TIE_BREAK 0.03f

/* A later map must keep this much more to be preferred, so that a symmetrical layer is not flipped.
 */
#define CLEARLY_MORE 0.002f

/* The pictures whose bounds are tried. */
#define LARGEST 2

/* A cropped picture is looked for by this many of its pixels, which must be within that distance.
 */
#define PROBES 64
#define PROBE_TOLERANCE 0.02f

/* A recorded picture, and the one that has its name now. */
typedef struct {
  const IbCellMeans *means;
  IbPixels *recorded, *pixels;
} Pair;

/* GIMP numbers the children of a copied group, or calls them copies. */
static gboolean is_namesake(const IbCopied *copied, guint state, const char *name) {
  return copied->state == state &&
         (*name && *copied->name
              ? ib_name_part_of_layer(name) == ib_name_part_of_layer(copied->name)
              : *name == *copied->name) &&
         ib_recorded_means(copied->recorded);
}

static void add_pairs(const IbCopies *copies, guint state, const char *name, IbPixels *pixels,
                      GArray *pairs) {
  const GArray *pictures = ib_copies_pictures(copies);
  for (guint i = 0; pixels && i < pictures->len; i++) {
    const IbCopied *copied = &g_array_index(pictures, IbCopied, i);
    if (is_namesake(copied, state, name))
      g_array_append_vals(pairs,
                          &(Pair){ib_recorded_means(copied->recorded),
                                  ib_recorded_pixels(copied->recorded), pixels},
                          1);
  }
}

static int largest_first(gconstpointer a, gconstpointer b) {
  gsize first = ib_rect_area(((const Pair *)a)->means->rect),
        second = ib_rect_area(((const Pair *)b)->means->rect);
  return (first < second) - (first > second);
}

static GArray *list_pairs(const IbCopies *copies, guint state, const IbLayer *layer) {
  GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
  if (!layer->children)
    add_pairs(copies, state, "", layer->picture.pixels, pairs);
  for (guint i = 0; layer->children && i < layer->children->len; i++) {
    const IbLayer *child = layer->children->pdata[i];
    add_pairs(copies, state, child->item.name, child->visible ? child->picture.pixels : NULL,
              pairs);
  }
  g_array_sort(pairs, largest_first);
  return pairs;
}

/* Children with one name may be paired wrongly, so each recorded picture counts its best. */
static float share_kept(const GArray *pairs, IbAffine map, IbRect canvas) {
  float all = 0, kept = 0;
  for (guint i = 0; i < pairs->len; i++) {
    const IbCellMeans *means = g_array_index(pairs, Pair, i).means;
    float best = 0;
    gboolean is_first = TRUE;
    for (guint j = 0; is_first && j < pairs->len; j++) {
      const Pair *pair = &g_array_index(pairs, Pair, j);
      is_first = pair->means != means || j >= i;
      if (is_first && pair->means == means)
        best = MAX(best, ib_cell_means_share_kept(means, pair->pixels, map, canvas));
    }
    all += is_first ? ib_rect_area(means->rect) : 0;
    kept += is_first ? best * ib_rect_area(means->rect) : 0;
  }
  return all > 0 ? kept / all : 0;
}

/* The first bit of `flips` is for x, and the second for y. */
static IbAffine map_between(IbRect from, IbRect to, int flips) {
  IbAffine scaling = {.x = ib_point((flips & 1 ? -1.0f : 1) * to.width / from.width, 0),
                      .y = ib_point(0, (flips & 2 ? -1.0f : 1) * to.height / from.height)};
  return ib_affine_through(scaling, ib_rect_centre(from), ib_rect_centre(to));
}

typedef struct {
  IbAffine map;
  float kept;
  IbRect canvas;
} Guess;

static gboolean is_perfect(const Guess *guess) {
  return guess->kept + CLEARLY_MORE >= 1;
}

static void try_map(const GArray *pairs, IbAffine map, Guess *best) {
  if (is_perfect(best) || ib_affine_is_identity(ib_affine_then(ib_affine_invert(best->map), map)))
    return;
  float kept = share_kept(pairs, map, best->canvas);
  if (kept > best->kept + CLEARLY_MORE)
    *best = (Guess){map, kept, best->canvas};
}

static void try_alignment(const GArray *pairs, IbAffine likely, const GArray *hints, Guess *best) {
  g_autoptr(GArray) aligned = g_array_new(FALSE, FALSE, sizeof(IbAlignedPair));
  for (guint i = 0; i < pairs->len; i++) {
    const Pair *pair = &g_array_index(pairs, Pair, i);
    g_array_append_vals(aligned, &(IbAlignedPair){pair->recorded, pair->pixels}, 1);
  }
  try_map(pairs, ib_align_pictures(aligned, likely, hints), best);
}

/* Pixels of a picture at which its colour changes, spread evenly among all such. */
static GArray *list_probes(const IbRaster *raster) {
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(gsize));
  for (gsize i = 1, area = ib_rect_area(raster->rect); i < area; i++)
    if (ib_color_miss2(raster->colors[i], raster->colors[i - 1]) > 0 ||
        (i >= (gsize)raster->rect.width &&
         ib_color_miss2(raster->colors[i], raster->colors[i - raster->rect.width]) > 0))
      g_array_append_val(edges, i);
  GArray *probes = g_array_new(FALSE, FALSE, sizeof(gsize));
  for (guint k = 0, n = MIN(edges->len, PROBES); k < n; k++)
    g_array_append_val(probes, g_array_index(edges, gsize, (gsize)k * edges->len / n));
  return probes;
}

/* Tries the shift under which a picture that Crop has cut into is most like a part of the recorded
 * one. That is found by template matching, on a few pixels. */
static void try_crop(const GArray *pairs, const Pair *pair, Guess *best) {
  IbRect part = pair->pixels->rect, whole = pair->recorded->rect;
  if (part.width > whole.width || part.height > whole.height ||
      ib_rect_covers(ib_rect_grow(best->canvas, -1), part))
    return;
  g_autoptr(IbPixels) converted = ib_pixels_convert(pair->recorded, pair->pixels->format);
  g_autoptr(IbRaster) before = ib_raster_of(converted, whole);
  g_autoptr(IbRaster) now = ib_raster_of(pair->pixels, part);
  g_autoptr(GArray) probes = list_probes(now);
  guint fewest = probes->len / 2;
  IbPoint shift = ib_point(0, 0);
  for (int y = whole.y; y + part.height <= whole.y + whole.height; y++)
    for (int x = whole.x; x + part.width <= whole.x + whole.width; x++) {
      guint misses = 0;
      for (guint k = 0; misses < fewest && k < probes->len; k++) {
        gsize i = g_array_index(probes, gsize, k);
        IbColor then = *ib_raster_at(before, x + (int)(i % part.width), y + (int)(i / part.width));
        misses += ib_color_max_norm(ib_color_sub(now->colors[i], then)) > PROBE_TOLERANCE;
      }
      shift = misses < fewest ? ib_point(part.x - x, part.y - y) : shift;
      fewest = MIN(misses, fewest);
    }
  try_map(pairs, ib_affine_shift(shift), best);
}

/* Replaces `best` with any map that keeps clearly more, starting with `likely`. */
static Guess find_map(const GArray *pairs, Guess best, IbAffine likely, const GArray *hints) {
  try_map(pairs, likely, &best);
  if (!is_perfect(&best))
    try_alignment(pairs, likely, hints, &best);
  for (guint i = 0; i < MIN(pairs->len, LARGEST) && !is_perfect(&best); i++) {
    const Pair *pair = &g_array_index(pairs, Pair, i);
    IbRect bounds = ib_solid_bounds(pair->pixels);
    try_crop(pairs, pair, &best);
    for (int flips = 0; flips < 4 && !ib_rect_is_empty(bounds); flips++)
      try_map(pairs, map_between(pair->means->rect, bounds, flips), &best);
  }
  return best;
}

/* The map that changes nothing is tried before `likely`. */
static Guess find_layer(const IbCopies *copies, guint state, const IbLayer *layer, IbAffine likely,
                        const IbCopyMap *map) {
  g_autoptr(GArray) pairs = list_pairs(copies, state, layer);
  Guess still = {ib_affine_identity(), share_kept(pairs, ib_affine_identity(), map->canvas),
                 map->canvas};
  return find_map(pairs, still, likely, map->hints);
}

gboolean ib_copy_map_find(const IbCopies *copies, const IbLayer *copy, const IbLayer *original,
                          IbCopyMap *map) {
  const GArray *pictures = ib_copies_pictures(copies);
  *map = (IbCopyMap){map->canvas, map->hints, 0, ib_affine_identity(), ib_affine_identity(), FALSE};
  Guess best = {ib_affine_identity(), .kept = MOSTLY_KEPT};
  gboolean is_found = FALSE;
  for (guint i = pictures->len, last = 0; i-- > 0;) {
    guint state = g_array_index(pictures, IbCopied, i).state;
    if (state == last || !ib_copies_could_be_from(copies, &copy->item, state))
      continue;
    Guess own = find_layer(copies, state, copy, ib_affine_identity(), map);
    map->state = last == 0 ? state : map->state;
    last = state;
    if (own.kept > best.kept + CLEARLY_MORE) {
      best = own;
      map->state = state;
      is_found = TRUE;
    }
  }
  if (!is_found && !copy->children)
    return FALSE;
  /* If the whole image was changed, the original has been through the same map. */
  Guess other =
      find_layer(copies, map->state, original, best.map, &(IbCopyMap){.canvas = map->canvas});
  if (other.kept <= MOSTLY_KEPT / 2)
    return FALSE;
  map->to_copy = is_found ? best.map : other.map;
  map->to_original = other.map;
  map->has_copy = is_found;
  return TRUE;
}

gboolean ib_copy_map_finds_original(const IbCopyMap *map, const IbCopied *copied,
                                    const IbPixels *pixels) {
  const IbCellMeans *means = ib_recorded_means(copied->recorded);
  return means &&
         ib_cell_means_share_kept(means, pixels, map->to_original, map->canvas) > MOSTLY_KEPT / 2;
}

/* Looks for a child away from the place that its layer's map gives it. */
static Guess find_moved(const IbCopyMap *map, const IbCopied *copied, IbPixels *pixels) {
  g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
  Pair pair = {ib_recorded_means(copied->recorded), ib_recorded_pixels(copied->recorded), pixels};
  g_array_append_val(pairs, pair);
  g_autoptr(GArray) hints = g_array_new(FALSE, FALSE, sizeof(IbAffine));
  g_array_append_vals(hints, &map->to_original, 1);
  for (guint i = 0; map->hints && i < map->hints->len; i++) {
    IbAffine hint = ib_affine_then(map->to_original, g_array_index(map->hints, IbAffine, i));
    g_array_append_val(hints, hint);
  }
  return find_map(pairs, (Guess){map->to_copy, 0, map->canvas}, map->to_copy, hints);
}

/* Decides between children that are alike and have like names, as two eyes may. */
static float tie_break(const IbCopyMap *map, IbCopySource source, const char *name) {
  IbRect rect = ib_recorded_means(source.copied->recorded)->rect;
  float way = ib_affine_distance(map->to_copy, source.to_copy, rect),
        size = MAX(rect.width, rect.height);
  return TIE_BREAK * (g_str_has_prefix(name, source.copied->name) + size / (size + way));
}

IbCopySource ib_copy_map_find_picture(const IbCopies *copies, const IbCopyMap *map,
                                      const char *name, IbPixels *pixels) {
  g_autoptr(GPtrArray) namesakes = g_ptr_array_new();
  const GArray *pictures = ib_copies_pictures(copies);
  IbCopySource best = {NULL, map->to_copy, MOSTLY_KEPT, FALSE};
  for (guint i = 0; i < pictures->len; i++) {
    const IbCopied *copied = &g_array_index(pictures, IbCopied, i);
    if (!is_namesake(copied, map->state, name))
      continue;
    g_ptr_array_add(namesakes, (gpointer)copied);
    float kept = ib_cell_means_share_kept(ib_recorded_means(copied->recorded), pixels, map->to_copy,
                                          map->canvas);
    best = kept > best.kept ? (IbCopySource){copied, map->to_copy, kept, FALSE} : best;
  }
  float needed = MAX(MOVED_KEPT, 1 - MOVED_LOSS * (1 - best.kept)), best_score = 0;
  for (guint i = 0; *name && needed + CLEARLY_MORE < 1 && i < namesakes->len; i++) {
    Guess moved = find_moved(map, namesakes->pdata[i], pixels);
    IbCopySource own = {namesakes->pdata[i], moved.map, moved.kept, TRUE};
    float score = own.kept >= needed ? own.kept + tie_break(map, own, name) : 0;
    best = score > best_score ? own : best;
    best_score = MAX(score, best_score);
  }
  return best;
}
