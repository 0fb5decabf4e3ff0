/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/provenance/alignment.h"

#include "core/geom/order.h"
#include "core/image/moments.h"
#include "core/image/resample.h"
#include "core/image/texture.h"

/* The most texels across the pictures on the first level, and the levels that are used. */
#define COARSE_SIDE 64
#define LEVELS 3

/* How often each level is blurred. A sharp one would fit best where its texels fall on the other's,
 * as that needs no interpolation, and so a round picture would never seem turned. */
#define BLURS 4

/* The rotations that are tried, which are up to three texels apart at the rim of that level. */
#define ANGLES 64

/* The guesses that are refined on the first level. Each later level keeps half. */
#define GUESSES 6

/* A level is compared at so many of the texels that differ by EDGE from one beside them. */
#define MOST_PROBES 1024
#define EDGE 0.02f

/* The difference in colour that costs half as much as any can (Geman and McClure 1987). */
#define OUTLIER 0.15f

/* The refinement's first step is half a texel. It is halved so often, and more on the last level.
 */
#define HALVINGS 2
#define LAST_HALVINGS 5
#define MOST_ROUNDS 40

/* The least likely guess has its cost raised by this share, and then by this much. That is more
 * than resampling makes the costs of a symmetrical picture differ. */
#define DOUBT_SHARE 0.25f
#define DOUBT_COST 0.002f

/* A map is rounded if that moves no point of the pictures by more than this many pixels. */
#define ROUNDING 0.5f

typedef struct {
  IbPoint point;
  IbColor color;
  const IbRaster *after;
} Probe;

typedef struct {
  GPtrArray *before, *after; /* IbTexture, for each pair */
  IbMoments from, to;
  IbRect bounds; /* of all the pictures before */
  float zoom;    /* that their areas suggest */

  /* The levels that are being compared, on which the pictures are about the same size. */
  int level, level_after;
  GPtrArray *rasters; /* IbRaster: of the pictures after */
  GArray *probes;     /* Probe */
} Search;

typedef struct {
  IbAffine map;
  float doubt; /* how unlikely it is, from 0 to 1 */
  float cost;
} Guess;

static gboolean is_edge(const IbRaster *raster, int x, int y) {
  static const int steps[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  for (int i = 0; i < 4; i++) {
    IbColor beside = ib_raster_nearest(raster, x + steps[i][0], y + steps[i][1]);
    if (ib_color_max_norm(ib_color_sub(*ib_raster_at(raster, x, y), beside)) > EDGE)
      return TRUE;
  }
  return FALSE;
}

/* `size` is that of the picture on this level, as a share of the other's. The smaller of the two is
 * blurred less, so that they look alike. */
static IbRaster *blurred_level(const IbTexture *texture, int level, float size) {
  IbRaster *raster = ib_raster_copy(ib_texture_level(texture, level));
  for (int i = 0; i < lroundf(BLURS * MIN(size * size, 1)); i++)
    ib_raster_blur(raster);
  return raster;
}

static void set_level(Search *search, int level) {
  GArray *probes = search->probes;
  search->level = level;
  search->level_after = MAX(level + (int)lroundf(log2f(search->zoom)), 0);
  float size = ldexpf(search->zoom, level - search->level_after);
  g_array_set_size(probes, 0);
  g_ptr_array_set_size(search->rasters, 0);
  for (guint i = 0; i < search->before->len; i++) {
    g_autoptr(IbRaster) raster = blurred_level(search->before->pdata[i], level, 1 / size);
    g_ptr_array_add(search->rasters,
                    blurred_level(search->after->pdata[i], search->level_after, size));
    for (int y = raster->rect.y; y < raster->rect.y + raster->rect.height; y++)
      for (int x = raster->rect.x; x < raster->rect.x + raster->rect.width; x++) {
        Probe probe = {ib_scale(ib_point(x + 0.5f, y + 0.5f), 1 << level),
                       *ib_raster_at(raster, x, y), search->rasters->pdata[i]};
        g_array_append_vals(probes, &probe, is_edge(raster, x, y));
      }
  }
  guint n = MIN(probes->len, MOST_PROBES);
  for (guint k = 0; k < n; k++)
    g_array_index(probes, Probe, k) = g_array_index(probes, Probe, (gsize)k * probes->len / n);
  g_array_set_size(probes, n);
}

static Guess assess(const Search *search, IbAffine map, float doubt) {
  float zoom = ib_affine_zoom(map), sum = 0;
  if (!(zoom <= IB_MOST_RESAMPLING && zoom * IB_MOST_RESAMPLING >= 1))
    return (Guess){map, doubt, INFINITY};
  for (guint i = 0; i < search->probes->len; i++) {
    const Probe *probe = &g_array_index(search->probes, Probe, i);
    IbPoint at = ib_scale(ib_affine_apply(map, probe->point), 1.0f / (1 << search->level_after));
    float miss = ib_color_max_norm(ib_color_sub(probe->color, ib_raster_sample(probe->after, at)));
    sum += miss * miss / (miss * miss + OUTLIER * OUTLIER);
  }
  float cost = sum / MAX(search->probes->len, 1) * (1 + DOUBT_SHARE * doubt) + DOUBT_COST * doubt;
  return (Guess){map, doubt, isnan(cost) ? INFINITY : cost};
}

/* Adds the rotations of `start` about the centroid that fit better than those beside them. */
static void scan_angles(const Search *search, IbAffine start, float doubt, GArray *guesses) {
  float zoom = search->zoom / ib_affine_zoom(start);
  Guess all[ANGLES];
  for (int i = 0; i < ANGLES; i++) {
    IbAffine turn = ib_affine_of((IbSimilarity){.turn = ib_polar(zoom, 2 * IB_PI * i / ANGLES)});
    all[i] = assess(search,
                    ib_affine_through(ib_affine_then(start, turn), ib_moments_centre(&search->from),
                                      ib_moments_centre(&search->to)),
                    doubt + (float)MIN(i, ANGLES - i) / ANGLES);
  }
  for (int i = 0; i < ANGLES; i++)
    if (i == 0 ||
        all[i].cost <= MIN(all[(i + 1) % ANGLES].cost, all[(i + ANGLES - 1) % ANGLES].cost))
      g_array_append_val(guesses, all[i]);
}

static GArray *list_guesses(const Search *search, IbAffine likely, const GArray *hints) {
  GArray *guesses = g_array_new(FALSE, FALSE, sizeof(Guess));
  for (guint i = 0; i <= (hints ? hints->len : 0); i++) {
    IbAffine map = i > 0 ? g_array_index(hints, IbAffine, i - 1) : likely;
    gboolean is_flipped = ib_affine_area(map) * ib_affine_area(likely) < 0;
    Guess guess = assess(search, map, is_flipped ? 0.25f : 0);
    g_array_append_val(guesses, guess);
  }
  IbAffine flip = {.x = ib_point(-1, 0), .y = ib_point(0, 1)};
  scan_angles(search, likely, 0.25f, guesses);
  scan_angles(search, ib_affine_then(likely, flip), 0.5f, guesses);
  return guesses;
}

/* A pattern search. Each move shifts, turns or scales so that the rim goes one step. */
static Guess refine(const Search *search, Guess guess, int halvings) {
  IbPoint centre = ib_moments_centre(&search->from);
  float radius = MAX(search->bounds.width, search->bounds.height) / 2.0f;
  guess = assess(search, guess.map, guess.doubt);
  for (int halved = 0, round = 0; halved < halvings && round < MOST_ROUNDS; round++) {
    float before = guess.cost, step = ldexpf(0.5f, search->level - halved);
    for (int move = 0; move < 8; move++) {
      float signed_step = move % 2 ? -step : step;
      IbPoint by = move % 4 < 2 ? ib_point(signed_step, 0) : ib_point(0, signed_step);
      IbSimilarity nudge =
          move < 4
              ? (IbSimilarity){ib_point(1, 0), by}
              : ib_similarity_through(ib_polar(expf(by.x / radius), by.y / radius), centre, centre);
      Guess next = assess(search, ib_affine_then(ib_affine_of(nudge), guess.map), guess.doubt);
      guess = next.cost < guess.cost ? next : guess;
    }
    halved += !(guess.cost < before);
  }
  return guess;
}

static int compare_guesses(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const Guess *)a)->cost, ((const Guess *)b)->cost);
}

static IbPoint round_point(IbPoint point) {
  return ib_point(roundf(point.x), roundf(point.y));
}

static IbAffine round_if_near(IbAffine map, IbRect bounds) {
  IbPoint centre = ib_rect_centre(bounds);
  IbAffine whole = ib_affine_through((IbAffine){.x = round_point(map.x), .y = round_point(map.y)},
                                     centre, ib_affine_apply(map, centre));
  if (fabsf(ib_affine_area(whole)) != 1 || ib_affine_distance(map, whole, bounds) > ROUNDING)
    return map;
  whole.shift = round_point(whole.shift);
  return whole;
}

static IbAffine search_levels(Search *search, IbAffine likely, const GArray *hints) {
  int first = 0;
  while (MAX(search->bounds.width, search->bounds.height) >> first > COARSE_SIDE)
    first++;
  set_level(search, first);
  g_autoptr(GArray) guesses = list_guesses(search, likely, hints);
  g_array_sort(guesses, compare_guesses);
  for (guint i = 0; i < LEVELS; i++) {
    if (i > 0 && search->level > 0)
      set_level(search, search->level - 1);
    g_array_set_size(guesses, MIN(guesses->len, (guint)GUESSES >> i));
    for (guint g = 0; g < guesses->len; g++)
      g_array_index(guesses, Guess, g) = refine(search, g_array_index(guesses, Guess, g),
                                                i + 1 < LEVELS ? HALVINGS : LAST_HALVINGS);
    g_array_sort(guesses, compare_guesses);
  }
  return round_if_near(g_array_index(guesses, Guess, 0).map, search->bounds);
}

IbAffine ib_align_pictures(const GArray *pairs, IbAffine likely, const GArray *hints) {
  g_autoptr(GPtrArray) before = g_ptr_array_new_with_free_func((GDestroyNotify)ib_texture_free);
  g_autoptr(GPtrArray) after = g_ptr_array_new_with_free_func((GDestroyNotify)ib_texture_free);
  g_autoptr(GArray) probes = g_array_new(FALSE, FALSE, sizeof(Probe));
  g_autoptr(GPtrArray) rasters = g_ptr_array_new_with_free_func((GDestroyNotify)ib_raster_free);
  Search search = {before, after, .rasters = rasters, .probes = probes};
  for (guint i = 0; i < pairs->len; i++) {
    IbAlignedPair pair = g_array_index(pairs, IbAlignedPair, i);
    /* The image may have been converted to grey since. */
    g_autoptr(IbPixels) converted = pair.before->format == pair.after->format
                                        ? ib_pixels_ref(pair.before)
                                        : ib_pixels_convert(pair.before, pair.after->format);
    g_ptr_array_add(before, ib_texture_new(converted, 0));
    g_ptr_array_add(after, ib_texture_new(pair.after, 0));
    ib_moments_add_pixels(&search.from, converted);
    ib_moments_add_pixels(&search.to, pair.after);
    search.bounds = ib_rect_union(search.bounds, converted->rect);
  }
  if (!(search.from.mass > 0 && search.to.mass > 0))
    return likely;
  search.zoom = sqrtf((float)(search.to.mass / search.from.mass));
  search.zoom = CLAMP(search.zoom, 1.0f / IB_MOST_RESAMPLING, IB_MOST_RESAMPLING);
  return search_levels(&search, likely, hints);
}
