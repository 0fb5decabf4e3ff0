/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/stroke-set.h"

IbStrokeSet *ib_stroke_set_new(const GPtrArray *sketches) {
  IbStrokeSet *crowd = g_new0(IbStrokeSet, 1);
  crowd->sketches = (IbStrokeDescriptor **)sketches->pdata;
  crowd->n = sketches->len;

  GArray *centres = g_array_new(FALSE, FALSE, sizeof(IbTreePoint));
  double mass = 0, spread = 0;
  for (guint i = 0; i < crowd->n; i++) {
    IbStrokeDescriptor *sketch = crowd->sketches[i];
    sketch->row = i;
    IbTreePoint centre = {sketch->centre, i};
    g_array_append_val(centres, centre);
    mass += sketch->length + 1;
    crowd->centre = ib_lerp(crowd->centre, sketch->centre, (sketch->length + 1) / mass);
  }
  for (guint i = 0; i < crowd->n; i++) {
    const IbStrokeDescriptor *sketch = crowd->sketches[i];
    spread += (sketch->length + 1) *
              (ib_distance2(sketch->centre, crowd->centre) + sketch->radius * sketch->radius);
  }
  crowd->radius = fmax(sqrt(spread / mass), 1);
  crowd->tree = ib_point_tree_new(centres);
  return crowd;
}

void ib_stroke_set_free(IbStrokeSet *crowd) {
  ib_point_tree_free(crowd->tree);
  g_free(crowd);
}
