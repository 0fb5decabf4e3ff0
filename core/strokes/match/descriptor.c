/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/descriptor.h"

/* A circle's samples are all this near its radius, as a share of it. */
#define ROUNDNESS 0.1f

void ib_stroke_descriptor_init(IbStrokeDescriptor *sketch, const IbStroke *stroke,
                               const IbMeasure *measure) {
  *sketch = (IbStrokeDescriptor){
      .stroke = stroke,
      .centre = ib_line_centroid(measure->line),
      .length = measure->length,
      .ends = {ib_measure_point(measure, 0), ib_measure_point(measure, 1)},
  };
  float spread = 0;
  for (int i = 0; i < IB_SAMPLES; i++) {
    sketch->samples[i] = ib_sub(ib_measure_point(measure, (i + 0.5) / IB_SAMPLES), sketch->centre);
    spread += ib_dot(sketch->samples[i], sketch->samples[i]);
  }
  sketch->radius = sqrtf(spread / IB_SAMPLES);

  if (measure->line->closed) {
    sketch->ring = g_new(IbPoint, IB_RING);
    for (int i = 0; i < IB_RING; i++)
      sketch->ring[i] = ib_sub(ib_measure_point(measure, (double)i / IB_RING), sketch->centre);
  }
}

void ib_stroke_descriptor_clear(IbStrokeDescriptor *sketch) {
  g_clear_pointer(&sketch->ring, g_free);
}

gboolean ib_stroke_descriptor_is_round(const IbStrokeDescriptor *sketch) {
  for (int i = 0; i < IB_SAMPLES; i++)
    if (fabsf(ib_norm(sketch->samples[i]) - sketch->radius) > ROUNDNESS * sketch->radius)
      return FALSE;
  return ib_distance(sketch->ends[0], sketch->ends[1]) <= sketch->radius;
}
