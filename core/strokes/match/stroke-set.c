/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/stroke-set.h"

IbStrokeSet *ib_stroke_set_new(const GPtrArray *descriptors) {
  IbStrokeSet *set = g_new0(IbStrokeSet, 1);
  set->descriptors = (IbStrokeDescriptor **)descriptors->pdata;
  set->n = descriptors->len;

  GArray *centres = g_array_new(FALSE, FALSE, sizeof(IbTreePoint));
  double mass = 0, spread = 0;
  for (guint i = 0; i < set->n; i++) {
    IbStrokeDescriptor *descriptor = set->descriptors[i];
    IbTreePoint centre = {descriptor->centre, i};
    g_array_append_val(centres, centre);
    mass += descriptor->length + 1;
    set->centre = ib_lerp(set->centre, descriptor->centre, (descriptor->length + 1) / mass);
  }
  for (guint i = 0; i < set->n; i++) {
    const IbStrokeDescriptor *descriptor = set->descriptors[i];
    spread += (descriptor->length + 1) * (ib_distance2(descriptor->centre, set->centre) +
                                          descriptor->radius * descriptor->radius);
  }
  set->radius = fmax(sqrt(spread / mass), 1);
  ib_stroke_set_number(set);
  set->tree = ib_point_tree_new(centres);
  return set;
}

void ib_stroke_set_free(IbStrokeSet *set) {
  ib_point_tree_free(set->tree);
  g_free(set);
}
