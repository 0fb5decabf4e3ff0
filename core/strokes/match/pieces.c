/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/pieces.h"

#include "core/geom/corners.h"

/* A chain of pieces must cost less than these shares of the best single stroke's cost, and of the
 * whole stroke's length. */
#define SPLIT_GAIN 0.5f
#define SPLIT_FIT 0.15f

/* Strokes tried as the pieces of each whole, and the most that it can have. */
#define CANDIDATES 16
#define MOST_PIECES 8

/* Pieces follow one another across a gap of at most this share of the whole's length. */
#define WIDEST_GAP 0.2f

/* A chain is lengthened until it costs this many times the best so far. */
#define MOST_COST_RATIO 1.5f

/* The cost of each pixel between the chain and the whole stroke's predicted position. */
#define POSITION_WEIGHT 0.25f

/* The difference in style that a piece may have beyond the style floor. */
#define STYLE_SLACK 0.25f

/* A cut moves to a corner within this share of the shortest piece. */
#define CORNER_REACH 0.25

typedef struct {
  guint n;
  struct {
    guint index;
    gboolean reversed;
  } pieces[MOST_PIECES];
  float gaps; /* pixels between its pieces, in all */
  IbMatchCost match_cost;
} Chain;

/* One whole stroke, and the set in the other key in which its pieces are sought. */
typedef struct {
  int side; /* the key that has the whole stroke */
  const IbStrokeDescriptor *whole;
  IbSimilarity warp;
  const IbStrokeSet *set;
  guint candidates[CANDIDATES + 1], n_candidates;
} Search;

static const IbStrokeDescriptor *piece_of(const Search *search, const Chain *chain, guint i) {
  return search->set->descriptors[chain->pieces[i].index];
}

static IbLine *join(const Search *search, const Chain *chain) {
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(IbPoint));
  for (guint i = 0; i < chain->n; i++) {
    gboolean reversed = chain->pieces[i].reversed;
    g_autoptr(IbLine) line =
        ib_measure_slice(piece_of(search, chain, i)->stroke->measure, reversed, !reversed);
    g_array_append_vals(points, line->points, line->n);
  }
  return ib_line_new((IbPoint *)points->data, points->len, FALSE);
}

/* Costs the chain mostly by shape. The warp predicts its position badly, since it was fitted while
 * the whole stroke was paired with a single piece. */
static void evaluate(const Search *search, Chain *chain) {
  g_autoptr(IbLine) line = join(search, chain);
  g_autoptr(IbMeasure) measure = ib_measure_new(line);
  IbStrokeDescriptor joined;
  ib_stroke_descriptor_init(&joined, NULL, measure);
  IbPoint expected = ib_similarity_apply(search->warp, search->whole->centre);
  chain->match_cost = ib_match_cost(
      search->whole, ib_similarity_through(search->warp.turn, search->whole->centre, joined.centre),
      &joined, G_MAXFLOAT);
  chain->match_cost.cost += POSITION_WEIGHT * ib_distance(expected, joined.centre);
}

static gboolean contains(const Chain *chain, guint index) {
  for (guint i = 0; i < chain->n; i++)
    if (chain->pieces[i].index == index)
      return TRUE;
  return FALSE;
}

/* Sets `longer` to the chain with one more piece at its head or tail. Returns FALSE if the piece is
 * in the chain already, or ends too far away. */
static gboolean extend(const Search *search, const Chain *chain, guint index, gboolean reversed,
                       gboolean at_tail, Chain *longer) {
  guint last = at_tail ? chain->n - 1 : 0;
  IbPoint tip = piece_of(search, chain, last)->ends[at_tail != chain->pieces[last].reversed];
  const IbStrokeDescriptor *piece = search->set->descriptors[index];
  float widest =
      MIN(WIDEST_GAP * search->whole->length * ib_norm(search->warp.turn), piece->length);
  float gap = ib_distance(tip, piece->ends[at_tail == reversed]);
  if (contains(chain, index) || gap > widest)
    return FALSE;

  longer->n = chain->n + 1;
  longer->gaps = chain->gaps + gap;
  for (guint i = 0; i < chain->n; i++)
    longer->pieces[i + !at_tail] = chain->pieces[i];
  longer->pieces[at_tail ? chain->n : 0].index = index;
  longer->pieces[at_tail ? chain->n : 0].reversed = reversed;
  evaluate(search, longer);
  return TRUE;
}

/* Extends the chain greedily, and returns the cheapest stage that it went through. */
static Chain grow(const Search *search, Chain chain) {
  Chain best = chain;
  while (chain.n < MOST_PIECES) {
    Chain next = {.match_cost.cost = G_MAXFLOAT}, longer;
    for (guint i = 0; i < search->n_candidates; i++)
      for (int way = 0; way < 4; way++)
        if (extend(search, &chain, search->candidates[i], way & 1, way >> 1, &longer) &&
            longer.match_cost.cost + longer.gaps < next.match_cost.cost + next.gaps)
          next = longer;
    if (next.match_cost.cost > MOST_COST_RATIO * best.match_cost.cost)
      break;
    chain = next;
    if (chain.match_cost.cost < best.match_cost.cost)
      best = chain;
  }
  return best;
}

static gboolean can_be_piece(const IbStrokeDescriptor *piece, const IbStrokeDescriptor *whole) {
  return !piece->ring && piece->length > 0 && !ib_style_has_fill(&piece->stroke->style) &&
         ib_style_difference(&piece->stroke->style, &whole->stroke->style) <=
             MAX(piece->style_floor, whole->style_floor) + STYLE_SLACK;
}

static Chain single(const Search *search, guint index) {
  Chain chain = {.n = 1, .pieces = {{index, FALSE}}};
  evaluate(search, &chain);
  return chain;
}

/* Returns a chain of several pieces that is clearly better than any one stroke, or an empty one. */
static Chain find_chain(Search *search, int partner, const gboolean *taken) {
  guint near[CANDIDATES];
  IbPoint expected = ib_similarity_apply(search->warp, search->whole->centre);
  float length = search->whole->length * ib_norm(search->warp.turn);
  for (guint i = 0,
             n = ib_point_tree_nearest(search->set->tree, expected, length, CANDIDATES, near);
       i < n; i++)
    if (!taken[near[i]] && can_be_piece(search->set->descriptors[near[i]], search->whole))
      search->candidates[search->n_candidates++] = near[i];
  if (search->n_candidates == 0 ||
      (partner >= 0 && !can_be_piece(search->set->descriptors[partner], search->whole)))
    return (Chain){0};

  Chain best = {.match_cost.cost = G_MAXFLOAT};
  float best_single = G_MAXFLOAT;
  for (guint i = 0; i < (partner >= 0 ? 1 : search->n_candidates); i++) {
    Chain seed = single(search, partner >= 0 ? (guint)partner : search->candidates[i]),
          chain = grow(search, seed);
    best_single = MIN(best_single, seed.match_cost.cost);
    if (chain.match_cost.cost < best.match_cost.cost)
      best = chain;
  }
  return best.n > 1 && best.match_cost.cost < MIN(SPLIT_GAIN * best_single, SPLIT_FIT * length)
             ? best
             : (Chain){0};
}

/* Writes the `u` on the whole stroke of the chain's ends, and of the middle of each gap between its
 * pieces. */
static void find_cuts(const Search *search, const Chain *chain, double cuts[MOST_PIECES + 1]) {
  double total = 0, shortest = G_MAXDOUBLE;
  for (guint i = 0; i < chain->n; i++) {
    const IbStrokeDescriptor *piece = piece_of(search, chain, i);
    float gap = 0;
    if (i + 1 < chain->n)
      gap = ib_distance(piece->ends[!chain->pieces[i].reversed],
                        piece_of(search, chain, i + 1)->ends[chain->pieces[i + 1].reversed]);
    cuts[i + 1] = total + piece->length + gap / 2;
    total += piece->length + gap;
    shortest = MIN(shortest, piece->length);
  }

  g_autoptr(GArray) corners = ib_corners_find(search->whole->stroke->measure);
  gboolean closed = search->whole->ring != NULL;
  double start = closed ? (chain->match_cost.start - IB_RING_STEPS / 2.0) / IB_RING : 0;
  for (guint i = 0; i <= chain->n; i++) {
    cuts[i] = start + (chain->match_cost.reversed ? 1 - cuts[i] / total : cuts[i] / total);
    if (closed || (i > 0 && i < chain->n))
      cuts[i] = ib_corners_snap(corners, cuts[i], CORNER_REACH * shortest / total);
  }
}

static void add_pieces(const Search *search, const Chain *chain, GArray *stroke_matches) {
  double cuts[MOST_PIECES + 1] = {0};
  find_cuts(search, chain, cuts);
  for (guint i = 0; i < chain->n; i++) {
    double from = cuts[i], to = cuts[i + 1];
    IbStrokeMatch piece = {
        .direction =
            chain->pieces[i].reversed != (to < from) ? IB_DIRECTION_REVERSED : IB_DIRECTION_SAME,
        .warp = search->side == 0 ? search->warp : ib_similarity_invert(search->warp)};
    piece.strokes[search->side] = search->whole->stroke;
    piece.strokes[!search->side] = piece_of(search, chain, i)->stroke;
    piece.ranges[search->side] = (IbStrokeRange){MIN(from, to), MAX(from, to)};
    g_array_append_val(stroke_matches, piece);
  }
}

/* Returns whether the whole was split. */
static gboolean split_as_warped(Search search, int partner, gboolean *taken,
                                GArray *stroke_matches) {
  if (ib_style_has_fill(&search.whole->stroke->style) ||
      !search.whole->ring != !search.whole->stroke->line->closed)
    return FALSE;
  Chain chain = find_chain(&search, partner, taken);
  if (chain.n == 0)
    return FALSE;
  for (guint i = 0; i < chain.n; i++)
    taken[chain.pieces[i].index] = TRUE;
  add_pieces(&search, &chain, stroke_matches);
  return TRUE;
}

/* Among few strokes the warp was fitted to a single piece, so the motion between the sets' centres
 * is tried first. */
static gboolean split(const IbCosts *costs, Search search, int partner, gboolean *taken,
                      GArray *stroke_matches) {
  const IbStrokeSet *own = search.side ? costs->to : costs->from;
  search.set = search.side ? costs->from : costs->to;
  Search plain = search;
  plain.warp = ib_similarity_through(ib_point(search.set->radius / own->radius, 0), own->centre,
                                     search.set->centre);
  return (own->n <= IB_FEW_STROKES && split_as_warped(plain, partner, taken, stroke_matches)) ||
         split_as_warped(search, partner, taken, stroke_matches);
}

static int nearest_prediction(const IbPointTree *predictions, IbPoint point) {
  guint nearest = 0;
  ib_point_tree_nearest(predictions, point, G_MAXFLOAT, 1, &nearest);
  return (int)nearest;
}

void ib_find_pieces(const IbCosts *costs, IbMatch *matches, gboolean *const taken[2],
                    GArray *stroke_matches) {
  g_autofree int *sources = g_new0(int, costs->to->n); /* counted from 1 */
  GArray *expected = g_array_new(FALSE, FALSE, sizeof(IbTreePoint));
  for (guint i = 0; i < costs->from->n; i++) {
    const IbStrokeDescriptor *whole = costs->from->descriptors[i];
    IbTreePoint prediction = {ib_similarity_apply(matches[i].warp, whole->centre), i};
    g_array_append_val(expected, prediction);
    if (split(costs, (Search){.side = 0, .whole = whole, .warp = matches[i].warp},
              matches[i].partner, taken[1], stroke_matches)) {
      matches[i].partner = -1;
      taken[0][i] = TRUE;
    } else if (matches[i].partner >= 0) {
      sources[matches[i].partner] = (int)i + 1;
    }
  }

  g_autoptr(IbPointTree) predictions = ib_point_tree_new(expected);
  for (guint j = 0; j < costs->to->n; j++) {
    const IbStrokeDescriptor *whole = costs->to->descriptors[j];
    int source = sources[j] - 1;
    if (source < 0 && taken[1][j])
      continue;
    IbSimilarity back = ib_similarity_invert(
        matches[source >= 0 ? source : nearest_prediction(predictions, whole->centre)].warp);
    if (split(costs, (Search){.side = 1, .whole = whole, .warp = back}, source, taken[0],
              stroke_matches)) {
      taken[1][j] = TRUE;
      if (source >= 0)
        matches[source].partner = -1;
    }
  }
}
