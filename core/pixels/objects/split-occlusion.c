/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/split-occlusion.h"

#include <string.h>

#include "core/geom/order.h"

/* Only this many of the heaviest islands of each side are tried, and only those with this many
 * pixels. A smaller one is found somewhere in any art of few colours. */
#define MAX_ISLANDS 24
#define MIN_MASS 80

/* The number of outline points that vote for a shift, and of the best shifts that are checked. */
#define VOTERS 48
#define MAX_SHIFTS 8

/* The share of the votes that a shift needs, and the share of the island's pixels that must be
 * found there unchanged. */
#define MIN_VOTES 0.3f
#define MIN_SHOWN 0.6f

/* The merged island must be heavier by this factor, or it could be the same object retouched. */
#define MIN_MASS_RATIO 1.1f

typedef struct {
  int x, y;
  guint votes;
} Shift;

/* An island that stands alone in its own picture, and is looked for in the other. */
typedef struct {
  const IbIsland *island;
  IbPixels *own, *other;
} Search;

static void clear_occluded(gpointer split) {
  ib_pixels_unref(((IbOccluded *)split)->pictures[0]);
  ib_pixels_unref(((IbOccluded *)split)->pictures[1]);
}

static gboolean pixel_matches(const Search *search, int x, int y, Shift shift) {
  return ib_rect_has(search->other->rect, x + shift.x, y + shift.y) &&
         memcmp(ib_pixels_at(search->own, x, y),
                ib_pixels_at(search->other, x + shift.x, y + shift.y),
                search->own->pixel_size) == 0;
}

static int compare_shifts(gconstpointer a, gconstpointer b) {
  const Shift *first = a, *second = b;
  return first->y != second->y ? IB_COMPARE(first->y, second->y) : IB_COMPARE(first->x, second->x);
}

static int compare_votes(gconstpointer a, gconstpointer b) {
  const Shift *first = a, *second = b;
  return first->votes != second->votes
             ? IB_COMPARE(second->votes, first->votes)
             : IB_COMPARE(abs(first->x) + abs(first->y), abs(second->x) + abs(second->y));
}

/* Hough voting. Each voter is the left or right end of a run, and votes for the shift to every such
 * end in `merged` that has the same colour. Returns the shifts, most votes first. */
static GArray *vote(const Search *search, const IbIsland *merged) {
  g_autoptr(GArray) votes = g_array_new(FALSE, FALSE, sizeof(Shift));
  const GArray *runs = search->island->runs;
  for (guint voter = 0; voter < VOTERS; voter++) {
    IbPixelRun own = g_array_index(runs, IbPixelRun, (gsize)voter * runs->len / VOTERS);
    int is_last = voter % 2, x = own.x + is_last * (own.n - 1);
    for (guint i = 0; i < merged->runs->len; i++) {
      IbPixelRun other = g_array_index(merged->runs, IbPixelRun, i);
      Shift shift = {other.x + is_last * (other.n - 1) - x, other.y - own.y, 1};
      if (pixel_matches(search, x, own.y, shift))
        g_array_append_val(votes, shift);
    }
  }
  g_array_sort(votes, compare_shifts);
  GArray *shifts = g_array_new(FALSE, FALSE, sizeof(Shift));
  for (guint i = 0; i < votes->len; i++)
    if (i > 0 && compare_shifts((Shift *)votes->data + i - 1, (Shift *)votes->data + i) == 0)
      g_array_index(shifts, Shift, shifts->len - 1).votes++;
    else
      g_array_append_val(shifts, g_array_index(votes, Shift, i));
  g_array_sort(shifts, compare_votes);
  return shifts;
}

static float share_shown(const Search *search, Shift shift) {
  const GArray *runs = search->island->runs;
  gsize all = 0, shown = 0;
  for (const IbPixelRun *s = (IbPixelRun *)runs->data; s < (IbPixelRun *)runs->data + runs->len;
       s++)
    for (int x = s->x; x < s->x + s->n; x++, all++)
      shown += pixel_matches(search, x, s->y, shift);
  return all > 0 ? (float)shown / all : 0;
}

/* Sets `best`, and returns the share of the island that shows at that shift; 0 if none is found. */
static float find_shift(const Search *search, const GPtrArray *merged_islands, Shift *best) {
  float most = 0;
  for (guint h = 0; h < merged_islands->len; h++) {
    const IbIsland *merged = merged_islands->pdata[h];
    if (merged->moments.mass < MIN_MASS_RATIO * search->island->moments.mass)
      break;
    g_autoptr(GArray) shifts = vote(search, merged);
    for (guint i = 0; i < MIN(shifts->len, MAX_SHIFTS); i++) {
      Shift shift = g_array_index(shifts, Shift, i);
      float shown = shift.votes >= MIN_VOTES * VOTERS ? share_shown(search, shift) : 0;
      if (shown > MAX(most, MIN_SHOWN)) {
        most = shown;
        *best = shift;
      }
    }
  }
  return most;
}

/* Erases the island from both pictures, and returns it in two new ones: where it is, and
 * shifted. */
static void take_out(const Search *search, Shift shift, IbPixels **here, IbPixels **there) {
  IbRect rect = search->island->rect;
  gsize size = search->own->pixel_size;
  *here = ib_pixels_new(rect, search->own->format);
  *there = ib_pixels_new((IbRect){rect.x + shift.x, rect.y + shift.y, rect.width, rect.height},
                         search->own->format);
  const GArray *runs = search->island->runs;
  for (const IbPixelRun *s = (IbPixelRun *)runs->data; s < (IbPixelRun *)runs->data + runs->len;
       s++) {
    memcpy(ib_pixels_at(*here, s->x, s->y), ib_pixels_at(search->own, s->x, s->y), s->n * size);
    for (int x = s->x; x < s->x + s->n; x++)
      if (pixel_matches(search, x, s->y, shift))
        memset(ib_pixels_at(search->other, x + shift.x, s->y + shift.y), 0, size);
    memset(ib_pixels_at(search->own, s->x, s->y), 0, s->n * size);
  }
  memcpy((*there)->data, (*here)->data, ib_rect_area(rect) * size);
}

static int compare_masses(gconstpointer a, gconstpointer b) {
  return IB_COMPARE((*(IbIsland *const *)b)->moments.mass, (*(IbIsland *const *)a)->moments.mass);
}

static GPtrArray *list_heaviest(const IbMatchState *state, const IbObject *unmatched) {
  GPtrArray *islands = g_ptr_array_new();
  for (guint i = 0; i < unmatched->islands->len; i++) {
    IbIsland *island = unmatched->islands->pdata[i];
    if (island->moments.mass >= MIN_MASS && !ib_match_state_has_guide(state, island))
      g_ptr_array_add(islands, island);
  }
  g_ptr_array_sort(islands, compare_masses);
  g_ptr_array_set_size(islands, (int)MIN(islands->len, MAX_ISLANDS));
  return islands;
}

GArray *ib_split_occlusions(const IbMatchState *state, IbPixels *remainders[2]) {
  g_autoptr(IbObject) first = ib_match_state_unmatched(state, 0);
  g_autoptr(IbObject) second = ib_match_state_unmatched(state, 1);
  if (!first || !second || first->islands->len == second->islands->len)
    return NULL;

  /* The objects stand alone on the side that has more islands. */
  IbObject *sides[] = {first, second};
  int side = second->islands->len > first->islands->len;
  g_autoptr(GPtrArray) singles = list_heaviest(state, sides[side]);
  g_autoptr(GPtrArray) merged_islands = list_heaviest(state, sides[!side]);
  g_autoptr(IbPixels) own = ib_object_cut_out(sides[side]);
  g_autoptr(IbPixels) other = ib_object_cut_out(sides[!side]);
  Search search = {.own = own, .other = other};
  g_autoptr(GArray) splits = g_array_new(FALSE, FALSE, sizeof(IbOccluded));
  g_array_set_clear_func(splits, clear_occluded);
  for (guint i = 0; i < singles->len; i++) {
    Shift shift = {0};
    search.island = singles->pdata[i];
    IbOccluded split = {.shown = find_shift(&search, merged_islands, &shift)};
    if (split.shown == 0)
      continue;
    take_out(&search, shift, &split.pictures[side], &split.pictures[!side]);
    g_array_append_val(splits, split);
  }
  if (splits->len == 0)
    return NULL;
  remainders[side] = ib_pixels_trim(search.own);
  remainders[!side] = ib_pixels_trim(search.other);
  return g_steal_pointer(&splits);
}
