/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/descriptor.h"

static void describe(IbStrokeDescriptor *descriptor, const IbMeasure *measure) {
  descriptor->centre = ib_line_centroid(measure->line);
  descriptor->orientation = ib_line_orientation(measure->line);
  descriptor->length = measure->length;
  descriptor->ends[0] = ib_measure_point(measure, 0);
  descriptor->ends[1] = ib_measure_point(measure, 1);
  float spread = 0;
  for (int i = 0; i < IB_SAMPLES; i++) {
    descriptor->samples[i] =
        ib_sub(ib_measure_point(measure, (i + 0.5) / IB_SAMPLES), descriptor->centre);
    spread += ib_dot(descriptor->samples[i], descriptor->samples[i]);
  }
  descriptor->radius = sqrtf(spread / IB_SAMPLES);

  if (descriptor->stroke ? ib_stroke_is_loop(descriptor->stroke) : measure->line->closed) {
    descriptor->ring = g_new(IbPoint, IB_RING);
    for (int i = 0; i < IB_RING; i++)
      descriptor->ring[i] =
          ib_sub(ib_measure_point(measure, (double)i / IB_RING), descriptor->centre);
  }
}

void ib_stroke_descriptor_init(IbStrokeDescriptor *descriptor, const IbStroke *stroke,
                               const IbMeasure *measure) {
  *descriptor = (IbStrokeDescriptor){.stroke = stroke};
  describe(descriptor, measure);
}

void ib_stroke_descriptor_map(IbStrokeDescriptor *descriptor, IbAffine map) {
  g_autoptr(IbLine) line = ib_line_mapped(descriptor->stroke->line, map);
  g_autoptr(IbMeasure) measure = ib_measure_new(line);
  ib_stroke_descriptor_clear(descriptor);
  describe(descriptor, measure);
}

void ib_stroke_descriptor_clear(IbStrokeDescriptor *descriptor) {
  g_clear_pointer(&descriptor->ring, g_free);
}
