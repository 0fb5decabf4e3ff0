/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/unchanged.h"

#include "core/strokes/match/match-cost.h"

/* The most strokes with one centre, such as nested rings, that are searched for a copy. */
#define CONCENTRIC 32

/* The still strokes, nearest first, that are tried as the place where a changed one has landed. */
#define LANDINGS 32

typedef struct {
  const IbStrokeSet *from, *to;
  IbStrokeCopy *copies;
  int *owners; /* for each stroke of `to`, the index of the one that it is a copy of; or -1 */
} Search;

static gboolean is_copy(const IbStrokeDescriptor *a, IbPoint shift, const IbStrokeDescriptor *b) {
  /* A closed stroke's samples can be half a step out. */
  float slack = IB_SAME_POSITION + (a->ring ? a->length / IB_RING : 0);
  return fabsf(a->length - b->length) < IB_SAME_POSITION &&
         ib_distance(ib_add(a->centre, shift), b->centre) < IB_SAME_POSITION &&
         ib_style_difference(&a->stroke->style, &b->stroke->style) == 0 &&
         ib_match_cost(a, (IbSimilarity){ib_point(1, 0), shift}, b, slack).cost < slack;
}

gboolean ib_is_unchanged(const IbStrokeDescriptor *a, const IbStrokeDescriptor *b) {
  return is_copy(a, ib_point(0, 0), b);
}

/* The copy of stroke `i` under a shift, or -1. A shift may take a copy from a still stroke. */
static int find_copy(const Search *search, guint i, IbPoint shift) {
  const IbStrokeDescriptor *a = search->from->descriptors[i];
  guint near[CONCENTRIC], n = ib_point_tree_nearest(search->to->tree, ib_add(a->centre, shift),
                                                    IB_SAME_POSITION, CONCENTRIC, near);
  for (guint k = 0; k < n; k++) {
    int owner = search->owners[near[k]];
    gboolean is_available =
        owner < 0 || (ib_norm(shift) > 0 && ib_norm(search->copies[owner].shift) == 0);
    if (is_available && is_copy(a, shift, search->to->descriptors[near[k]]))
      return (int)near[k];
  }
  return -1;
}

/* If stroke `i` shifts onto a still stroke, that one must shift too, and so on. Returns the copy
 * without a partner at which this chain ends, or -1 if it breaks off. */
static int find_chain_end(const Search *search, guint i, IbPoint shift) {
  int copy = find_copy(search, i, shift);
  while (copy >= 0 && search->owners[copy] >= 0)
    copy = find_copy(search, search->owners[copy], shift);
  return copy;
}

static gboolean explains(const Search *search, guint i, IbPoint shift) {
  return search->copies[i].partner < 0 && find_chain_end(search, i, shift) >= 0;
}

static guint count_explained(const Search *search, IbPoint shift) {
  guint count = 0;
  for (guint i = 0; i < search->from->n; i++)
    count += explains(search, i, shift);
  return count;
}

/* Pairs every stroke that the shift explains, and the rest of its chain. */
static void apply_shift(Search *search, IbPoint shift) {
  for (guint first = 0; first < search->from->n; first++)
    for (int i = explains(search, first, shift) ? (int)first : -1; i >= 0;) {
      int copy = find_copy(search, i, shift), displaced = search->owners[copy];
      search->copies[i] = (IbStrokeCopy){copy, shift};
      search->owners[copy] = i;
      i = displaced;
    }
}

/* Of the shifts that land stroke `i` on a still one, this applies the shortest that explains the
 * most strokes. It must explain as many as a leap over the whole chain would. */
static void try_landings(Search *search, const IbPointTree *stills, guint i) {
  IbPoint start = search->from->descriptors[i]->centre, best = ib_point(0, 0);
  guint near[LANDINGS], n = ib_point_tree_nearest(stills, start, G_MAXFLOAT, LANDINGS, near);
  guint most = 0;
  for (guint k = 0; k < n; k++) {
    IbPoint shift = ib_sub(search->from->descriptors[near[k]]->centre, start);
    /* With a shorter shift, a chain could come back to a stroke. */
    int end = ib_norm(shift) > 2 * IB_SAME_POSITION ? find_chain_end(search, i, shift) : -1;
    if (end < 0 || end == find_copy(search, i, shift))
      continue;
    guint count = count_explained(search, shift);
    IbPoint leap = ib_sub(search->to->descriptors[end]->centre, start);
    if (count > most && count >= count_explained(search, leap)) {
      most = count;
      best = shift;
    }
  }
  if (most > 0)
    apply_shift(search, best);
}

IbStrokeCopy *ib_find_unchanged(const IbStrokeSet *from, const IbStrokeSet *to) {
  g_autofree int *owners = g_new(int, to->n);
  for (guint j = 0; j < to->n; j++)
    owners[j] = -1;
  Search search = {from, to, g_new0(IbStrokeCopy, from->n), owners};
  GArray *centres = g_array_new(FALSE, FALSE, sizeof(IbTreePoint));
  for (guint i = 0; i < from->n; i++) {
    int copy = search.copies[i].partner = find_copy(&search, i, ib_point(0, 0));
    if (copy >= 0) {
      owners[copy] = (int)i;
      g_array_append_vals(centres, &(IbTreePoint){from->descriptors[i]->centre, i}, 1);
    }
  }
  IbPointTree *stills = ib_point_tree_new(centres);
  for (guint i = 0; i < from->n; i++)
    if (search.copies[i].partner < 0)
      try_landings(&search, stills, i);
  ib_point_tree_free(stills);
  return search.copies;
}
