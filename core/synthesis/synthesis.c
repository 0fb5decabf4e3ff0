/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/synthesis/synthesis.h"

#define SIDE (2 * IB_PATCH_RADIUS + 1)
#define AREA (SIDE * SIDE)

/* The first taps are the centre and its eight neighbours. */
#define NEAR_TAPS 9

/* Rounds of searching and voting. In the first, patches are matched with the guide alone. It then
 * gives way to the picture so far, until it has this share in the last. */
#define ROUNDS 4
#define LAST_GUIDE_SHARE 0.2f

/* The pixels that are sampled from the whole exemplar, for each patch in each round. */
#define SAMPLES 6

/* Costs are sums of squared colour differences. These are the cost of a patch from another place
 * than the pixel's own, and the cost at which its vote counts half. */
#define ELSEWHERE_COST 0.1f
#define HALF_VOTE 0.3f

/* The weight of the difference between two patches' sums. Without it, a blank patch would fit a
 * line that lies between two rows as well as a line does. */
#define SUM_WEIGHT 0.3f

/* The factor on votes for a pixel that keeps a thin line in one piece, and the colour distance
 * within which pixels are one line. */
#define LINE_VOTES 8
#define SAME_LINE 0.15f

/* The colour distance from all its neighbours at which a pixel is never voted away. */
#define ACCENT 0.3f

/* The pixels of a patch from the centre outwards, so that a poor match is soon given up. Their
 * weights are Gaussian. */
static const struct {
  int x, y;
  float weight;
} taps[AREA] = {{0, 0, 1},       {1, 0, 0.8f},    {-1, 0, 0.8f},   {0, 1, 0.8f},   {0, -1, 0.8f},
                {1, 1, 0.64f},   {-1, -1, 0.64f}, {1, -1, 0.64f},  {-1, 1, 0.64f}, {2, 0, 0.41f},
                {-2, 0, 0.41f},  {0, 2, 0.41f},   {0, -2, 0.41f},  {2, 1, 0.33f},  {-2, -1, 0.33f},
                {1, -2, 0.33f},  {-1, 2, 0.33f},  {2, -1, 0.33f},  {-2, 1, 0.33f}, {1, 2, 0.33f},
                {-1, -2, 0.33f}, {2, 2, 0.17f},   {-2, -2, 0.17f}, {2, -2, 0.17f}, {-2, 2, 0.17f}};

/* A patch of the exemplar. */
typedef struct {
  int centre;
  int right, down; /* the steps in the atlas for a step in the picture */
  float cost;
} Match;

typedef struct {
  const IbExemplar *exemplar;
  const IbRaster *guide;
  guint *sources;
  guint *origins;     /* the sources at the start */
  Match *matches;     /* for the patch round each pixel */
  guint8 *is_rough;   /* that patch has ever differed from the one at its origin */
  guint8 *is_covered; /* by a rough patch */
  int steps[AREA];    /* from a pixel of the picture to each tap */
} Synthesis;

static int tap_of(Match match, int k) {
  return match.centre + taps[k].x * match.right + taps[k].y * match.down;
}

static IbColor color_at(const Synthesis *synthesis, gsize pixel) {
  return synthesis->exemplar->seen[synthesis->sources[pixel]];
}

static gboolean is_copy(const Synthesis *synthesis, gsize pixel, Match match) {
  const guint *shades = synthesis->exemplar->shades;
  for (int k = 0; k < AREA; k++)
    if (shades[tap_of(match, k)] != shades[synthesis->sources[pixel + synthesis->steps[k]]])
      return FALSE;
  return TRUE;
}

/* The search for one patch. */
typedef struct {
  const IbExemplar *exemplar;
  IbColor wanted[AREA], sum;
  Match best;
} Search;

/* The match comes with its cost before any difference in colour. */
static void try_match(Search *search, Match match) {
  const IbExemplar *exemplar = search->exemplar;
  if (!ib_exemplar_has_patch(exemplar, match.centre))
    return;
  match.cost += SUM_WEIGHT * ib_color_miss2(search->sum, exemplar->sums[match.centre]);
  for (int k = 0; k < AREA && match.cost < search->best.cost; k++)
    match.cost +=
        taps[k].weight * ib_color_miss2(search->wanted[k], exemplar->seen[tap_of(match, k)]);
  if (match.cost < search->best.cost)
    search->best = match;
}

static void try_symmetries(Search *search, int centre) {
  int width = search->exemplar->atlas->rect.width;
  for (int k = 0; k < 8; k++) {
    int across = k & 1 ? -1 : 1, down = k & 2 ? -width : width;
    try_match(search,
              (Match){centre, k & 4 ? down : across, k & 4 ? across : down, ELSEWHERE_COST});
  }
}

/* As in PatchMatch (Barnes and others 2009), it tries what the neighbours found, and samples. The
 * samples depend only on the pixel's origin, so that a part is drawn alike from frame to frame. */
static Match find_match(const Synthesis *synthesis, gsize pixel, int round) {
  const IbExemplar *exemplar = synthesis->exemplar;
  Search search = {exemplar, .best.cost = G_MAXFLOAT};
  float guide_share = ib_mix(1, LAST_GUIDE_SHARE, round / (ROUNDS - 1.0f));
  for (int k = 0; k < AREA; k++) {
    gsize tap = pixel + synthesis->steps[k];
    search.wanted[k] =
        ib_color_mix(color_at(synthesis, tap), synthesis->guide->colors[tap], guide_share);
    search.sum = ib_color_add(search.sum, search.wanted[k]);
  }
  int origin = (int)synthesis->origins[pixel], width = exemplar->atlas->rect.width;
  for (int k = 0; k < NEAR_TAPS; k++) {
    Match near = synthesis->matches[pixel - synthesis->steps[k]];
    try_match(&search, (Match){origin + taps[k].x + taps[k].y * width, 1, width, 0});
    try_match(&search, (Match){tap_of(near, k), near.right, near.down, ELSEWHERE_COST});
  }
  const GArray *alike = exemplar->details->pdata[exemplar->shades[synthesis->sources[pixel]]];
  for (int k = 0; k < SAMPLES && k < (int)alike->len; k++) {
    IbDigest random = ib_digest_word(ib_digest_word(1, origin), round * SAMPLES + k);
    try_symmetries(&search, (int)g_array_index(alike, guint, random % alike->len));
  }
  return search.best;
}

static void update_match(Synthesis *synthesis, gsize pixel, int round) {
  Match *match = &synthesis->matches[pixel];
  if (!synthesis->is_rough[pixel] &&
      ((round > 0 && !synthesis->is_covered[pixel]) || is_copy(synthesis, pixel, *match)))
    return;
  *match = find_match(synthesis, pixel, round);
  synthesis->is_rough[pixel] = TRUE;
  for (int k = 0; k < AREA; k++)
    synthesis->is_covered[pixel + synthesis->steps[k]] = TRUE;
}

static gboolean is_on_line(const Synthesis *synthesis, gsize pixel, IbColor color) {
  return ib_color_max_norm(ib_color_sub(color_at(synthesis, pixel), color)) < SAME_LINE;
}

/* Whether that colour at a pixel would be all that joins a thin line's end to more of the line. */
static gboolean joins_line(const Synthesis *synthesis, gsize pixel, IbColor color) {
  int ends[NEAR_TAPS], n = 0;
  for (int k = 1; color.a > 0 && k < NEAR_TAPS; k++)
    if (is_on_line(synthesis, pixel + synthesis->steps[k], color))
      ends[n++] = k;
  int across = n == 2 ? synthesis->steps[ends[0]] + synthesis->steps[ends[1]] : 0;
  if (n < 2 || n > NEAR_TAPS / 2 || (across != 0 && is_on_line(synthesis, pixel + across, color)))
    return FALSE;
  for (int i = 0; i < n; i++) {
    int touches = 0;
    for (int j = 0; j < n; j++)
      touches += ABS(taps[ends[i]].x - taps[ends[j]].x) <= 1 &&
                 ABS(taps[ends[i]].y - taps[ends[j]].y) <= 1;
    if (touches == 1)
      return TRUE;
  }
  return FALSE;
}

/* Whether a pixel is the first to come from one that stands out from all round it, as an eye does.
 */
static gboolean is_accent(const Synthesis *synthesis, gsize pixel) {
  const IbExemplar *exemplar = synthesis->exemplar;
  const guint *origin = synthesis->origins + pixel;
  guint source = *origin;
  gboolean stands_out = exemplar->shades[source] > 0 &&
                        ib_exemplar_has_patch(exemplar, (int)source) && origin[-1] != source &&
                        origin[-synthesis->guide->rect.width] != source;
  for (int k = 1; stands_out && k < NEAR_TAPS; k++) {
    IbColor near = exemplar->seen[source + taps[k].x + taps[k].y * exemplar->atlas->rect.width];
    stands_out = ib_color_max_norm(ib_color_sub(exemplar->seen[source], near)) > ACCENT;
  }
  return stands_out;
}

/* The source with the colour that most of the patches over a pixel give it. */
static guint elect(const Synthesis *synthesis, gsize pixel) {
  const IbExemplar *exemplar = synthesis->exemplar;
  guint candidates[AREA] = {0};
  float votes[AREA] = {0};
  int n = 0, winner = 0;
  for (int k = 0; k < AREA; k++) {
    Match match = synthesis->matches[pixel - synthesis->steps[k]];
    int i = 0;
    candidates[n] = tap_of(match, k);
    while (exemplar->shades[candidates[i]] != exemplar->shades[candidates[n]])
      i++;
    n += i == n;
    votes[i] += taps[k].weight / (match.cost + HALF_VOTE);
  }
  for (int i = 0; n > 1 && i < n; i++) {
    votes[i] *= joins_line(synthesis, pixel, exemplar->seen[candidates[i]]) ? LINE_VOTES : 1;
    winner = votes[i] > votes[winner] ? i : winner;
  }
  return candidates[winner];
}

/* Only pixels with a whole patch round them take part. Every other search runs backwards, so that a
 * good match spreads both ways. */
static void run_round(Synthesis *synthesis, int round) {
  IbRect rect = synthesis->guide->rect, inner = ib_rect_grow(rect, -IB_PATCH_RADIUS);
  for (int y = inner.y; y < inner.y + inner.height; y++)
    for (int x = inner.x; x < inner.x + inner.width; x++) {
      gsize pixel = ib_rect_index(rect, x, y);
      update_match(synthesis, round % 2 ? ib_rect_area(rect) - 1 - pixel : pixel, round);
    }
  for (int y = inner.y; y < inner.y + inner.height; y++)
    for (int x = inner.x; x < inner.x + inner.width; x++) {
      gsize pixel = ib_rect_index(rect, x, y);
      if (synthesis->is_covered[pixel] && !is_accent(synthesis, pixel))
        synthesis->sources[pixel] = elect(synthesis, pixel);
    }
}

void ib_synthesize(const IbExemplar *exemplar, const IbRaster *guide, guint *sources) {
  gsize n = ib_rect_area(guide->rect);
  g_autofree guint *origins = g_memdup2(sources, n * sizeof *sources);
  g_autofree Match *matches = g_new(Match, n);
  g_autofree guint8 *is_rough = g_new0(guint8, n), *is_covered = g_new0(guint8, n);
  Synthesis synthesis = {exemplar,  guide, sources, origins, matches, .is_rough = is_rough,
                         is_covered};
  for (int k = 0; k < AREA; k++)
    synthesis.steps[k] = taps[k].x + taps[k].y * guide->rect.width;
  for (gsize i = 0; i < n; i++)
    matches[i] = (Match){(int)sources[i], 1, exemplar->atlas->rect.width, 0};
  for (int round = 0; round < ROUNDS; round++)
    run_round(&synthesis, round);
}
