/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/color-table.h"

#include "core/image/color-map.h"

typedef struct {
  const Babl *encode, *decode;
  int levels;
  IbColor nodes[]; /* encoded, and not premultiplied; red varies fastest */
} Table;

static const Babl *encoded_format(const Babl *format) {
  return babl_format_with_space("R'G'B'A float", babl_format_get_space(format));
}

IbPixels *ib_color_table_lattice(int levels, const Babl *format) {
  IbPixels *lattice =
      ib_pixels_new((IbRect){0, 0, levels * levels, levels}, encoded_format(format));
  IbColor *node = (IbColor *)lattice->data;
  for (int blue = 0; blue < levels; blue++)
    for (int green = 0; green < levels; green++)
      for (int red = 0; red < levels; red++)
        *node++ = ib_color_scale((IbColor){red, green, blue, levels - 1}, 1.0f / (levels - 1));
  return lattice;
}

/* Walks from the cell's darkest corner to its lightest, along the axis of the greatest fraction
 * first. */
static IbColor look_up(gconstpointer data, IbColor color) {
  const Table *table = data;
  float fractions[] = {color.r, color.g, color.b};
  const int levels = table->levels, strides[] = {1, levels, levels * levels};
  const IbColor *node = table->nodes;
  for (int axis = 0; axis < 3; axis++) {
    float level = (fractions[axis] > 0 ? MIN(fractions[axis], 1) : 0) * (levels - 1);
    int below = MIN((int)level, levels - 2);
    fractions[axis] = level - below;
    node += (gsize)below * strides[axis];
  }
  IbColorVector sum = ib_color_vector(node);
  for (int step = 0; step < 3; step++) {
    int axis = fractions[1] > fractions[0];
    axis = fractions[2] > fractions[axis] ? 2 : axis;
    sum += (ib_color_vector(node + strides[axis]) - ib_color_vector(node)) * fractions[axis];
    node += strides[axis];
    fractions[axis] = -1;
  }
  sum[3] *= color.a;
  return ib_vector_color(sum);
}

static void run(gconstpointer data, IbRaster *raster, G_GNUC_UNUSED float zoom) {
  const Table *table = data;
  ib_raster_map_colors(raster, table->encode, table->decode, look_up, table);
}

IbFilter ib_color_table_filter(const IbPixels *lattice, const IbPixels *mapped) {
  gsize n = ib_rect_area(lattice->rect);
  Table *table = g_malloc(sizeof *table + n * sizeof *table->nodes);
  table->levels = lattice->rect.height;
  table->encode = lattice->from_color;
  table->decode = lattice->to_color;
  g_autofree IbColor *colors =
      mapped ? ib_pixels_colors(mapped, lattice->rect) : g_new0(IbColor, n);
  babl_process(table->encode, colors, table->nodes, (int)n);
  return (IbFilter){run, table, g_free, ib_pixels_hash(mapped), .opacity = 1};
}
