/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/color-table.h"

#include "core/image/color-map.h"

/* The levels of each channel. Each is a multiple of 5 in 8 bits, so the lattice is exact there. */
#define LEVELS 52

/* The lattice is laid out in rows of this many pixels. */
#define WIDTH (8 * LEVELS)
#define HEIGHT (LEVELS * LEVELS / 8)

typedef struct {
  const Babl *encode, *decode;
  IbColor nodes[WIDTH * HEIGHT]; /* encoded, and not premultiplied; red varies fastest */
} Table;

static const Babl *encoded_format(const Babl *format) {
  return babl_format_with_space("R'G'B'A float", babl_format_get_space(format));
}

IbPixels *ib_color_table_lattice(const Babl *format) {
  IbPixels *lattice = ib_pixels_new((IbRect){0, 0, WIDTH, HEIGHT}, encoded_format(format));
  IbColor *node = (IbColor *)lattice->data;
  for (int blue = 0; blue < LEVELS; blue++)
    for (int green = 0; green < LEVELS; green++)
      for (int red = 0; red < LEVELS; red++)
        *node++ = ib_color_scale((IbColor){red, green, blue, LEVELS - 1}, 1.0f / (LEVELS - 1));
  return lattice;
}

/* Walks from the cell's darkest corner to its lightest, along the axis of the greatest fraction
 * first. */
static IbColor look_up(gconstpointer data, IbColor color) {
  const Table *table = data;
  float fractions[] = {color.r, color.g, color.b};
  static const int strides[] = {1, LEVELS, LEVELS * LEVELS};
  const IbColor *node = table->nodes;
  for (int axis = 0; axis < 3; axis++) {
    float level = (fractions[axis] > 0 ? MIN(fractions[axis], 1) : 0) * (LEVELS - 1);
    int below = MIN((int)level, LEVELS - 2);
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
  Table *table = g_new(Table, 1);
  table->encode = lattice->from_color;
  table->decode = lattice->to_color;
  g_autofree IbColor *colors = mapped ? ib_pixels_colors(mapped, lattice->rect)
                                      : g_new0(IbColor, G_N_ELEMENTS(table->nodes));
  babl_process(table->encode, colors, table->nodes, G_N_ELEMENTS(table->nodes));
  return (IbFilter){run, table, g_free, ib_pixels_hash(mapped), .opacity = 1};
}
