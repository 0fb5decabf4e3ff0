/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/edges/edge-patch.h"

IbEdgePatch ib_edge_patch_at(const IbRaster *colors, IbPoint centre, IbPoint facing) {
  IbEdgePatch patch;
  guint8 *channel = patch.channels;
  IbPoint step = ib_polar(1, 2 * IB_PI / IB_PATCH_POINTS);
  for (int point = 0; point < IB_PATCH_POINTS; point++, facing = ib_mul(facing, step))
    for (int ring = 0; ring < IB_PATCH_RINGS; ring++) {
      IbColor color =
          ib_raster_sample(colors, ib_step(centre, facing, (ring + 1.0f) / IB_PATCH_RINGS));
      for (int k = 0; k < 4; k++)
        *channel++ = (guint8)(255 * ib_color_vector(&color)[k]);
    }
  return patch;
}
