/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/unmatched.h"

#include "core/geom/order.h"
#include "core/strokes/match/mls-warp.h"
#include "core/strokes/morph/morph-build.h"

/* A pair that is this share of its radius from being rigid says little about its neighbours. */
#define ROUGH_FIT 0.2f

typedef struct {
  const IbLine *line;
  IbRect bounds;
  gboolean still;
} Outline;

/* Predicts where points of one key go in the other. */
typedef struct {
  IbMlsWarp *warps[2]; /* fitted to all pairs, and to the moving ones only */
  GArray *outlines;    /* Outline, smallest first */
} Predictor;

static IbMlsWarp *warp_from(const GPtrArray *paired, int side, gboolean moving_only) {
  IbControlPair *controls = g_new0(IbControlPair, paired->len);
  float reach = 1;
  for (guint i = 0; i < paired->len; i++) {
    const IbMorph *morph = paired->pdata[i];
    IbFit fit = ib_morph_fit(morph);
    if (side == 1)
      fit = ib_fit_reversed(&fit);
    float error = ib_fit_error(&fit, ib_fit_solve(&fit, ib_point(1, 0), 0)) /
                  (ROUGH_FIT * (ib_fit_radius(&fit) + 1));
    float weight = moving_only && morph->still ? 0 : 1 / glm_pow2(1 + error * error);
    controls[i] = (IbControlPair){ib_fit_centre(&fit, 0), fit, weight};
    reach += ib_fit_radius(&fit) / paired->len;
  }
  return ib_mls_warp_new(controls, paired->len, reach, ib_similarity_identity());
}

static int smallest_first(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(ib_rect_area(((const Outline *)a)->bounds),
                    ib_rect_area(((const Outline *)b)->bounds));
}

static Predictor new_predictor(const GPtrArray *paired, int side) {
  GArray *outlines = g_array_new(FALSE, FALSE, sizeof(Outline));
  for (guint i = 0; i < paired->len; i++) {
    const IbMorph *morph = paired->pdata[i];
    const IbLine *line = morph->partners.strokes[side]->line;
    if (line->closed)
      g_array_append_val(outlines, ((Outline){line, ib_line_bounds(line, 0), morph->still}));
  }
  g_array_sort(outlines, smallest_first);
  return (Predictor){{warp_from(paired, side, FALSE), warp_from(paired, side, TRUE)}, outlines};
}

static void clear_predictor(Predictor *predictor) {
  ib_mls_warp_free(predictor->warps[0]);
  ib_mls_warp_free(predictor->warps[1]);
  g_array_unref(predictor->outlines);
}

static gboolean is_in_moving_outline(const Predictor *predictor, const IbLine *line,
                                     IbPoint centre) {
  IbRect bounds = ib_line_bounds(line, 0);
  for (guint i = 0; i < predictor->outlines->len; i++) {
    const Outline *outline = &g_array_index(predictor->outlines, Outline, i);
    if (ib_rect_covers(outline->bounds, bounds) && ib_line_contains(outline->line, centre))
      return !outline->still;
  }
  return FALSE;
}

/* All strokes of a filled shape get the same motion, so that its holes stay inside it. */
static IbMorph *morph_for(const Predictor *predictor, IbStrokeMatch entry, const IbStroke *stroke) {
  IbPoint centre = ib_line_centroid(stroke->shape->line);
  entry.is_enclosed = is_in_moving_outline(predictor, stroke->shape->line, centre);
  return ib_morph_new_unmatched(&entry,
                                ib_mls_warp_at(predictor->warps[entry.is_enclosed], centre, -1));
}

void ib_morphs_add_unmatched(const GArray *matches, GPtrArray *morphs) {
  Predictor predictors[2] = {new_predictor(morphs, 0), new_predictor(morphs, 1)};
  for (guint i = 0; i < matches->len; i++) {
    const IbStrokeMatch *entry = &g_array_index(matches, IbStrokeMatch, i);
    int side = entry->strokes[0] == NULL;
    if (!entry->strokes[!side])
      g_ptr_array_add(morphs, morph_for(&predictors[side], *entry, entry->strokes[side]));
  }
  clear_predictor(&predictors[0]);
  clear_predictor(&predictors[1]);
}
