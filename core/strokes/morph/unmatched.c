/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/unmatched.h"

#include "core/geom/order.h"
#include "core/strokes/match/mls-warp.h"
#include "core/strokes/morph/morph-build.h"

typedef struct {
  const IbLine *line;
  IbRect bounds;
  gboolean still;
} Outline;

/* How the pairs carry points of one key to the other. */
typedef struct {
  IbMlsWarp *fields[2]; /* going by them all, and by those that move */
  GArray *outlines;     /* Outline, smallest first */
} Carrier;

static IbMlsWarp *field_from(const GPtrArray *paired, int side, gboolean movers_only) {
  IbControlPair *witnesses = g_new0(IbControlPair, paired->len);
  float reach = 1;
  for (guint i = 0; i < paired->len; i++) {
    const IbMorph *morph = paired->pdata[i];
    IbFit fit = ib_morph_fit(morph);
    if (side == 1)
      fit = ib_fit_reversed(&fit);
    witnesses[i] = (IbControlPair){ib_fit_centre(&fit, 0), fit, !(movers_only && morph->still)};
    reach += ib_fit_radius(&fit) / paired->len;
  }
  return ib_mls_warp_new(witnesses, paired->len, reach, ib_similarity_identity());
}

static int smallest_first(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(ib_rect_area(((const Outline *)a)->bounds),
                    ib_rect_area(((const Outline *)b)->bounds));
}

static Carrier new_carrier(const GPtrArray *paired, int side) {
  GArray *outlines = g_array_new(FALSE, FALSE, sizeof(Outline));
  for (guint i = 0; i < paired->len; i++) {
    const IbMorph *morph = paired->pdata[i];
    const IbLine *line = morph->partners.strokes[side]->line;
    if (line->closed)
      g_array_append_val(outlines, ((Outline){line, ib_line_bounds(line, 0), morph->still}));
  }
  g_array_sort(outlines, smallest_first);
  return (Carrier){{field_from(paired, side, FALSE), field_from(paired, side, TRUE)}, outlines};
}

static void clear_carrier(Carrier *carrier) {
  ib_mls_warp_free(carrier->fields[0]);
  ib_mls_warp_free(carrier->fields[1]);
  g_array_unref(carrier->outlines);
}

static gboolean is_in_moving_outline(const Carrier *carrier, const IbLine *line, IbPoint centre) {
  IbRect bounds = ib_line_bounds(line, 0);
  for (guint i = 0; i < carrier->outlines->len; i++) {
    const Outline *outline = &g_array_index(carrier->outlines, Outline, i);
    if (ib_rect_covers(outline->bounds, bounds) && ib_line_contains(outline->line, centre))
      return !outline->still;
  }
  return FALSE;
}

/* All of a filled shape is carried alike, so that its holes stay inside it. */
static IbMorph *carry(const Carrier *carrier, IbStrokeMatch entry, const IbStroke *stroke) {
  IbPoint centre = ib_line_centroid(stroke->shape->line);
  entry.is_passenger = is_in_moving_outline(carrier, stroke->shape->line, centre);
  return ib_morph_new_alone(&entry,
                            ib_mls_warp_at(carrier->fields[entry.is_passenger], centre, -1));
}

void ib_morphs_add_unmatched(const GArray *partners, GPtrArray *morphs) {
  Carrier carriers[2] = {new_carrier(morphs, 0), new_carrier(morphs, 1)};
  for (guint i = 0; i < partners->len; i++) {
    const IbStrokeMatch *entry = &g_array_index(partners, IbStrokeMatch, i);
    int side = entry->strokes[0] == NULL;
    if (!entry->strokes[!side])
      g_ptr_array_add(morphs, carry(&carriers[side], *entry, entry->strokes[side]));
  }
  clear_carrier(&carriers[0]);
  clear_carrier(&carriers[1]);
}
