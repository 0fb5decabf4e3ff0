/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/arrival.h"

#include "core/strokes/morph/contacts.h"

/* The share of its growth over which a line reaches full width, so it does not pop in as a dot. */
#define WIDTH_RAMP 0.3f

/* `paired` has the shapes in which some stroke has a partner. */
static IbArrival arrival_for(const IbMorph *morph, GHashTable *paired) {
  const IbStroke *stroke = ib_morph_stroke(morph);
  if (ib_morph_is_paired(morph))
    return IB_ARRIVAL_NONE;
  if (g_hash_table_contains(paired, stroke->shape))
    return IB_ARRIVAL_OPENING;
  if (ib_style_has_fill(&stroke->style) || morph->length < stroke->style.pen.width)
    return IB_ARRIVAL_FADING;
  return IB_ARRIVAL_DRAWN;
}

IbArrival *ib_arrivals_find(const GPtrArray *morphs, const GArray *contacts) {
  g_autoptr(GHashTable) paired = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < morphs->len; i++)
    for (int side = 0; side < 2 && ib_morph_is_paired(morphs->pdata[i]); side++)
      g_hash_table_add(paired,
                       (gpointer)((IbMorph *)morphs->pdata[i])->partners.strokes[side]->shape);

  IbArrival *arrivals = g_new(IbArrival, morphs->len);
  g_autofree guint *held = g_new0(guint, morphs->len + 1); /* a bit for each end */
  for (guint i = 0; i < contacts->len; i++) {
    const IbContact *contact = &g_array_index(contacts, IbContact, i);
    held[contact->own.morph] |= (guint)contact->is_junction << (contact->own.along[0] > 0);
  }
  for (guint i = 0; i < morphs->len; i++) {
    IbMorph *morph = morphs->pdata[i];
    double *shown = morph->shown[morph->partners.strokes[0] != NULL];
    arrivals[i] = arrival_for(morph, paired);
    if (arrivals[i] == IB_ARRIVAL_DRAWN)
      shown[0] = shown[1] = held[i] == 2;
  }
  return arrivals;
}

static void shrink(IbMorphSample *sample, float share) {
  IbPoint *points = (IbPoint *)sample->points->data;
  g_autoptr(IbLine) line = ib_line_new(points, sample->points->len, FALSE);
  IbPoint centre = ib_line_centroid(line);
  for (guint i = 0; i < line->n; i++)
    points[i] = ib_lerp(centre, points[i], share);
}

void ib_arrival_apply(IbArrival arrival, float share, IbMorphSample *sample, IbDrawnStroke *drawn) {
  if (arrival == IB_ARRIVAL_FADING) {
    drawn->opacity *= share;
    return;
  }
  drawn->style.pen.width *= MIN(share / WIDTH_RAMP, 1);
  if (arrival == IB_ARRIVAL_OPENING)
    shrink(sample, share);
}
