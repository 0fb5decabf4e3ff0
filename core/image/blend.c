/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/blend.h"

#include <string.h>

#include "core/image/blend-functions.h"

/* Pixels that are converted together. */
#define BATCH 128

/* A layer with less alpha than this is clear. Resampling leaves such a fringe, whose colour is only
 * noise, and which a mode that divides would make visible. */
#define FAINT 1e-3f

/* Dissolve draws a random level for each pixel, from a generator that is seeded for each row. With
 * these two numbers its grains fall where they do in GIMP. */
#define GRAIN_SEED 314159265
#define GRAIN_ROWS 4096

/* Fishes between linear RGBA and a space, neither premultiplied. NULL if that space is linear. */
typedef struct {
  const Babl *to, *from;
} Conversion;

struct IbBlending {
  IbBlendOptions options;
  const Babl *space;
  Conversion blending, compositing;
  IbColor luminance;
};

static Conversion conversion_to(IbBlendSpace which, const Babl *space) {
  static const char *const encodings[] = {[IB_SPACE_PROFILE] = "R'G'B'A float",
                                          [IB_SPACE_PERCEPTUAL] = "R~G~B~A float",
                                          [IB_SPACE_LAB] = "CIE Lab alpha float"};
  if (which == IB_SPACE_LINEAR)
    return (Conversion){0};
  const Babl *linear = babl_format_with_space("RGBA float", space);
  const Babl *other = babl_format_with_space(encodings[which], space);
  return (Conversion){babl_fish(linear, other), babl_fish(other, linear)};
}

static IbBlend new_blend(IbBlendOptions options, const Babl *space) {
  double red, green, blue;
  babl_space_get_rgb_luminance(space, &red, &green, &blue);
  struct IbBlending blend = {options, space, conversion_to(options.blend_space, space),
                             conversion_to(options.composite_space, space),
                             (IbColor){(float)red, (float)green, (float)blue, 0}};
  return g_memdup2(&blend, sizeof blend);
}

static IbBlend intern(IbBlendOptions options, const Babl *space) {
  static GMutex lock;
  static GSList *blends;
  if (options.mode < IB_MODE_COLOR_ERASE)
    options.blend_space = options.composite_space;
  if (memcmp(&options, &(IbBlendOptions){0}, sizeof options) == 0)
    return IB_BLEND_NORMAL;

  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  for (const GSList *link = blends; link; link = link->next) {
    IbBlend known = link->data;
    if (known->space == space && memcmp(&known->options, &options, sizeof options) == 0)
      return known;
  }
  blends = g_slist_prepend(blends, (gpointer)new_blend(options, space));
  return blends->data;
}

IbBlend ib_blend_get(IbBlendOptions options, const Babl *format) {
  return intern(options, babl_format_get_space(format));
}

IbBlendOptions ib_blend_options(IbBlend blend) {
  return blend ? blend->options : (IbBlendOptions){0};
}

IbBlend ib_blend_as_lowest(IbBlend blend) {
  return ib_blend_mode(blend) == IB_MODE_DISSOLVE
             ? intern((IbBlendOptions){.mode = IB_MODE_DISSOLVE}, blend->space)
             : IB_BLEND_NORMAL;
}

void ib_over_row(const IbColor *top, float opacity, int n, IbColor *under) {
  for (int i = 0; i < n; i++) {
    IbColorVector color = ib_color_vector(top + i) * opacity;
    under[i] = ib_vector_color(color + ib_color_vector(under + i) * (1 - color[3]));
  }
}

/* Multiply with its default options needs no conversion, as it can work on premultiplied colour. */
static gboolean is_linear_multiply(IbBlend blend) {
  return blend->options.mode == IB_MODE_MULTIPLY && !blend->blending.to && !blend->compositing.to &&
         blend->options.composite == IB_COMPOSITE_CLIP_TO_BACKDROP;
}

static void multiply_row(const IbColor *top, float opacity, int n, IbColor *under) {
  for (int i = 0; i < n; i++) {
    IbColorVector color = ib_color_vector(top + i) * opacity;
    under[i] = ib_vector_color(ib_color_vector(under + i) * (color + (1 - color[3])));
  }
}

static void unpremultiply(const IbColor *colors, float least_alpha, int n, IbColor *straight) {
  for (int i = 0; i < n; i++) {
    float alpha = colors[i].a > least_alpha ? colors[i].a : 0;
    straight[i] = ib_color_scale(colors[i], alpha > 0 ? 1 / alpha : 0);
    straight[i].a = MIN(alpha, 1);
  }
}

static IbColor premultiplied(IbColor straight) {
  return ib_color_scale((IbColor){straight.r, straight.g, straight.b, 1}, straight.a);
}

/* Returns the converted colours, which are in `room` unless there is no fish. */
static const IbColor *convert(const Babl *fish, const IbColor *colors, int n, IbColor *room) {
  if (fish)
    babl_process(fish, colors, room, n);
  return fish ? room : colors;
}

/* How much of a pixel both cover. Merge keeps the two apart as far as it can, and Split lays one on
 * the other. */
static float overlap_area(IbMode mode, float top, float under) {
  return mode == IB_MODE_MERGE   ? MAX(top + under - 1, 0)
         : mode == IB_MODE_SPLIT ? MIN(top, under)
                                 : top * under;
}

/* Adds up the regions of one pixel. The colours are not premultiplied, but the result is. */
static IbColor add_regions(const IbBlendOptions *options, IbColor top, float opacity, IbColor under,
                           IbColor overlap) {
  IbComposite composite = options->composite;
  float alpha = top.a * opacity, both = overlap_area(options->mode, alpha, under.a);
  if (options->is_legacy && under.a > 0) {
    alpha = MIN(top.a, under.a) * opacity;
    both = under.a * alpha / (under.a + alpha - under.a * alpha);
  }
  top.a =
      composite == IB_COMPOSITE_UNION || composite == IB_COMPOSITE_CLIP_TO_LAYER ? alpha - both : 0;
  under.a = composite <= IB_COMPOSITE_CLIP_TO_BACKDROP ? under.a - both : 0;
  overlap.a *= both;
  return ib_color_add(ib_color_add(premultiplied(top), premultiplied(under)),
                      premultiplied(overlap));
}

/* Takes premultiplied colours of the composite space back to linear light. */
static void leave_composite_space(IbBlend blend, int n, IbColor *colors) {
  if (!blend->compositing.from)
    return;
  IbColor straight[BATCH];
  unpremultiply(colors, 0, n, straight);
  babl_process(blend->compositing.from, straight, colors, n);
  for (int i = 0; i < n; i++)
    colors[i] = premultiplied(colors[i]);
}

/* `top` is in linear light, and is not premultiplied. */
static void blend_batch(const IbColor *top, float opacity, IbBlend blend, int n, IbColor *under) {
  IbColor backdrop[BATCH], rooms[2][BATCH], colors[BATCH];
  unpremultiply(under, 0, n, backdrop);
  const IbColor *s = convert(blend->blending.to, top, n, rooms[0]);
  const IbColor *b = convert(blend->blending.to, backdrop, n, rooms[1]), *overlap = colors;
  ib_blend_function(&blend->options, blend->luminance, s, b, n, colors);
  if (blend->blending.to != blend->compositing.to) {
    IbColor linear[BATCH];
    memcpy(linear, convert(blend->blending.from, colors, n, rooms[0]), n * sizeof *linear);
    memcpy(colors, convert(blend->compositing.to, linear, n, rooms[0]), n * sizeof *colors);
    s = convert(blend->compositing.to, top, n, rooms[0]);
    b = convert(blend->compositing.to, backdrop, n, rooms[1]);
  }
  for (int i = 0; i < n; i++)
    colors[i] = add_regions(&blend->options, s[i], opacity, b[i], overlap[i]);
  leave_composite_space(blend, n, colors);

  /* A pixel that the layer leaves alone is spared the errors of conversion. */
  gboolean keeps_backdrop = ib_blend_keeps_backdrop(blend);
  for (int i = 0; i < n; i++)
    under[i] = top[i].a == 0 && keeps_backdrop ? under[i] : colors[i];
}

/* A generator whose next number is for the first pixel of `row`. */
static GRand *new_grain(IbRect row) {
  static guint32 *seeds;
  if (g_once_init_enter(&seeds)) {
    g_autoptr(GRand) source = g_rand_new_with_seed(GRAIN_SEED);
    guint32 *made = g_new(guint32, GRAIN_ROWS);
    for (int i = 0; i < GRAIN_ROWS; i++)
      made[i] = g_rand_int(source);
    g_once_init_leave(&seeds, made);
  }
  GRand *grain = g_rand_new_with_seed(seeds[(guint)row.y % GRAIN_ROWS]);
  for (int x = 0; x < row.x; x++)
    g_rand_int(grain);
  return grain;
}

static gboolean is_clear(const IbColor *colors, int n) {
  for (int i = 0; i < n; i++)
    if (colors[i].a > 0)
      return FALSE;
  return TRUE;
}

static gboolean is_opaque(const IbColor *colors, int n) {
  for (int i = 0; i < n; i++)
    if (colors[i].a < 1)
      return FALSE;
  return TRUE;
}

static void blend_any_row(const IbColor *top, float opacity, IbBlend blend, IbRect row,
                          IbColor *under) {
  g_autoptr(GRand) grain = blend->options.mode == IB_MODE_DISSOLVE ? new_grain(row) : NULL;
  for (int x = 0; x < row.width; x += BATCH) {
    int n = MIN(BATCH, row.width - x);
    if (ib_blend_covers(blend) && opacity == 1 && is_opaque(top + x, n)) {
      memcpy(under + x, top + x, n * sizeof *top);
      continue;
    }
    IbColor straight[BATCH];
    unpremultiply(top + x, FAINT, n, straight);
    for (int i = 0; grain && i < n; i++)
      straight[i].a = (float)g_rand_int_range(grain, 0, 255) < straight[i].a * opacity * 255;
    if (!is_clear(straight, n) || !ib_blend_keeps_backdrop(blend))
      blend_batch(straight, grain ? 1 : opacity, blend, n, under + x);
  }
}

void ib_blend_row(const IbColor *top, float opacity, IbBlend blend, IbRect row, IbColor *under) {
  if (blend == IB_BLEND_NORMAL)
    ib_over_row(top, opacity, row.width, under);
  else if (is_linear_multiply(blend))
    multiply_row(top, opacity, row.width, under);
  else
    blend_any_row(top, opacity, blend, row, under);
}

void ib_mix_row(const IbColor *to, const float *shares, IbBlend blend, int n, IbColor *colors) {
  if (!blend || !blend->compositing.to) {
    for (int i = 0; i < n; i++)
      colors[i] = ib_color_mix(colors[i], to[i], shares[i]);
    return;
  }
  for (int x = 0; x < n; x += BATCH) {
    int count = MIN(BATCH, n - x);
    IbColor straight[BATCH], ends[2][BATCH];
    for (int side = 0; side < 2; side++) {
      unpremultiply(side ? to + x : colors + x, 0, count, straight);
      babl_process(blend->compositing.to, straight, ends[side], count);
    }
    for (int i = 0; i < count; i++)
      colors[x + i] =
          ib_color_mix(premultiplied(ends[0][i]), premultiplied(ends[1][i]), shares[x + i]);
    leave_composite_space(blend, count, colors + x);
  }
}
