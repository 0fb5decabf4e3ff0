/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/color-tools.h"

#include "core/image/color-map.h"

/* A colour that lies on a threshold may be this far off it after its conversions. */
#define ROUNDING 1e-4f

typedef struct Tool {
  IbColor (*map)(const struct Tool *tool, IbColor color); /* neither is premultiplied */
  IbMeasure measure;
  float low, high, steps;
  double weights[3];
  const Babl *encode, *decode;
} Tool;

static float measure_of(const Tool *tool, IbColor c) {
  float greatest = MAX(c.r, MAX(c.g, c.b)), least = MIN(c.r, MIN(c.g, c.b));
  switch (tool->measure) {
  case IB_MEASURE_RED:
    return c.r;
  case IB_MEASURE_GREEN:
    return c.g;
  case IB_MEASURE_BLUE:
    return c.b;
  case IB_MEASURE_ALPHA:
    return c.a;
  case IB_MEASURE_GREATEST:
    return greatest;
  case IB_MEASURE_LEAST:
    return least;
  case IB_MEASURE_LIGHTNESS:
    return (greatest + least) / 2;
  case IB_MEASURE_AVERAGE:
    return (c.r + c.g + c.b) / 3;
  default:
    return (float)(c.r * tool->weights[0] + c.g * tool->weights[1] + c.b * tool->weights[2]);
  }
}

static IbColor desaturate(const Tool *tool, IbColor color) {
  float grey = measure_of(tool, color);
  return (IbColor){grey, grey, grey, color.a};
}

static IbColor threshold(const Tool *tool, IbColor color) {
  float value = measure_of(tool, color);
  float grey = value >= tool->low - ROUNDING && value <= tool->high + ROUNDING;
  return (IbColor){grey, grey, grey, color.a};
}

static IbColor posterize(const Tool *tool, IbColor color) {
  IbColorVector channels = ib_color_vector(&color);
  for (int i = 0; i < 4; i++)
    channels[i] = rintf(channels[i] * tool->steps) / tool->steps;
  return ib_vector_color(channels);
}

static IbColor apply(gconstpointer data, IbColor color) {
  const Tool *tool = data;
  return tool->map(tool, color);
}

static void run(gconstpointer data, IbRaster *raster, G_GNUC_UNUSED float zoom) {
  const Tool *tool = data;
  ib_raster_map_colors(raster, tool->encode, tool->decode, apply, tool);
}

static IbFilter new_filter(const char *name, Tool tool, const Babl *format) {
  const Babl *space = babl_format_get_space(format);
  const Babl *straight = babl_format_with_space(
      tool.measure == IB_MEASURE_LUMINANCE ? "RGBA float" : "R'G'B'A float", space);
  tool.encode = babl_fish(ib_color_format(format), straight);
  tool.decode = babl_fish(straight, ib_color_format(format));
  babl_space_get_rgb_luminance(space, tool.weights, tool.weights + 1, tool.weights + 2);
  float settings[] = {tool.measure, tool.low, tool.high, tool.steps};
  IbDigest digest = ib_digest_new(name);
  IB_DIGEST_ADD(digest, settings);
  return (IbFilter){run, g_memdup2(&tool, sizeof tool), g_free, digest, .opacity = 1};
}

IbFilter ib_desaturate_filter(IbMeasure measure, const Babl *format) {
  return new_filter("desaturate", (Tool){desaturate, .measure = measure}, format);
}

IbFilter ib_threshold_filter(IbMeasure measure, float low, float high, const Babl *format) {
  return new_filter("threshold", (Tool){threshold, measure, .low = low, .high = high}, format);
}

IbFilter ib_posterize_filter(int levels, const Babl *format) {
  return new_filter("posterize", (Tool){posterize, .steps = MAX(levels - 1, 1)}, format);
}
