/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/cel-spans.h"

#include "core/geom/assignment.h"
#include "core/image/moments.h"

/* Above any cost, so that as many cels as can be are paired. */
#define PAIR_GAIN 100

/* Weights in the cost of a pair, relative to the logarithm of the ratio of their masses: for the
 * difference between black and white, and for each step between their indices in the stack. */
#define COLOR_COST 4
#define STACK_COST 0.05f

static const IbCel *find_cel(const IbTrackArt *art, guint index, GQuark part) {
  const IbKeyArt *key = ib_art_key_at(art, index);
  for (guint i = 0; i < key->cels->len; i++)
    if (g_array_index(key->cels, IbCel, i).part == part)
      return &g_array_index(key->cels, IbCel, i);
  return NULL;
}

/* The unnamed part stands for whatever a key shows, so it passes only through an empty key. */
static gboolean ends_span(const IbTrackArt *art, guint index, gconstpointer data) {
  const IbCel *cel = data;
  const IbKeyArt *key = ib_art_key_at(art, index);
  return find_cel(art, index, cel->part) ||
         (cel->part == 0 && (key->cels->len > 0 || key->strokes->len > 0 || key->paper.pixels));
}

/* The result's `cels[1]` is NULL if the part ends at this key. In a cycle, a part returns to the
 * first key only from the last. */
static IbCelSpan span_of_cel(const IbTrackArt *art, guint first, const IbCel *cel) {
  IbSpan span;
  if (ib_span_from(art, first, ends_span, cel, &span) && find_cel(art, span.last, cel->part) &&
      (span.last < art->keys->len || ib_span_is_direct(art, span)))
    return (IbCelSpan){span, {cel, find_cel(art, span.last, cel->part)}};
  if (ib_art_holds_part(art, cel->part))
    return (IbCelSpan){{first, ib_art_gaps(art)}, {cel, cel}};
  return (IbCelSpan){{first, ib_art_key_after(art, first)}, {cel, NULL}};
}

static IbMoments measure_moments(const IbCel *cel) {
  IbMoments moments = {0};
  ib_moments_add_pixels(&moments, cel->picture.pixels);
  return moments;
}

/* Solves the assignment problem between the cels that end in a gap and those that begin. Returns,
 * for each of the first, the index of its partner or -1. */
static int *pair_by_appearance(GPtrArray *const cels[2]) {
  g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(IbCandidate));
  g_autofree IbMoments *seconds = g_new(IbMoments, cels[1]->len + 1);
  for (guint j = 0; cels[0]->len > 0 && j < cels[1]->len; j++)
    seconds[j] = measure_moments(cels[1]->pdata[j]);
  for (guint i = 0; cels[1]->len > 0 && i < cels[0]->len; i++) {
    IbMoments first = measure_moments(cels[0]->pdata[i]);
    for (guint j = 0; j < cels[1]->len; j++) {
      float colors = ib_color_distance(ib_moments_color(&first), ib_moments_color(&seconds[j]));
      IbCandidate candidate = {i, j,
                               PAIR_GAIN - fabs(log(first.mass / seconds[j].mass)) -
                                   COLOR_COST * colors - STACK_COST * abs((int)i - (int)j)};
      g_array_append_val(candidates, candidate);
    }
  }
  int *chosen =
      ib_assign(cels[0]->len, cels[1]->len, (IbCandidate *)candidates->data, candidates->len);
  for (guint i = 0; i < cels[0]->len; i++)
    chosen[i] = chosen[i] < 0 ? -1 : (int)g_array_index(candidates, IbCandidate, chosen[i]).column;
  return chosen;
}

/* Adds spans for the cels that end or begin in this gap. A named part appears or vanishes at its
 * key with no span, unless some cels end while others begin. Any other cel with no partner
 * fades. */
static void add_unmatched(GArray *spans, IbSpan gap, GPtrArray *const cels[2]) {
  g_autofree int *partners = pair_by_appearance(cels);
  g_autofree gboolean *is_taken = g_new0(gboolean, cels[1]->len + 1);
  gboolean is_replacement = cels[0]->len > 0 && cels[1]->len > 0;
  for (guint i = 0; i < cels[0]->len; i++) {
    IbCelSpan span = {gap, {cels[0]->pdata[i]}};
    if (partners[i] >= 0) {
      span.cels[1] = cels[1]->pdata[partners[i]];
      is_taken[partners[i]] = TRUE;
    }
    if (is_replacement || span.cels[0]->part == 0)
      g_array_append_val(spans, span);
  }
  for (guint j = 0; j < cels[1]->len; j++) {
    IbCelSpan span = {gap, {NULL, cels[1]->pdata[j]}};
    if (!is_taken[j] && (is_replacement || span.cels[1]->part == 0))
      g_array_append_val(spans, span);
  }
}

static gboolean is_reached(const GArray *spans, guint key, const IbCel *cel) {
  for (guint i = spans->len; i-- > 0;) {
    const IbCelSpan *span = &g_array_index(spans, IbCelSpan, i);
    if (span->keys.last == key && span->cels[1] && span->cels[1]->part == cel->part)
      return TRUE;
  }
  return FALSE;
}

GArray *ib_cel_spans_find(const IbTrackArt *art) {
  GArray *spans = g_array_new(FALSE, FALSE, sizeof(IbCelSpan));
  for (guint gap = 0; gap < ib_art_gaps(art); gap = ib_art_key_after(art, gap)) {
    guint next = ib_art_key_after(art, gap);
    g_autoptr(GPtrArray) ending = g_ptr_array_new();
    g_autoptr(GPtrArray) beginning = g_ptr_array_new();
    const IbKeyArt *from = ib_art_key_at(art, gap), *to = ib_art_key_at(art, next);
    for (guint i = 0; i < from->cels->len; i++) {
      IbCelSpan span = span_of_cel(art, gap, &g_array_index(from->cels, IbCel, i));
      if (span.cels[1])
        g_array_append_val(spans, span);
      else
        g_ptr_array_add(ending, (gpointer)span.cels[0]);
    }
    for (guint i = 0; i < to->cels->len; i++)
      if (!is_reached(spans, next, &g_array_index(to->cels, IbCel, i)))
        g_ptr_array_add(beginning, &g_array_index(to->cels, IbCel, i));
    add_unmatched(spans, (IbSpan){gap, next}, (GPtrArray *[]){ending, beginning});
  }
  return spans;
}
