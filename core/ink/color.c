/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/color.h"

#include "core/image/color-stats.h"

/* Backgrounds within the first colour distance count as the same. Those beyond the second differ
 * enough to measure how much shows through the ink. */
#define SAME_BACKGROUND 0.1f
#define OTHER_BACKGROUND 0.15f

/* A pixel that is further than this colour distance from every mix of the ink and its background is
 * other ink. */
#define OTHER_INK 0.2f

/* Over another outline that is within this colour distance, coverage is unknown, since the error in
 * measuring that outline would swamp it. */
#define SAME_LINE 0.4f

/* Over a background with more alpha than this, the ink's alpha cannot be measured from the
 * result's. */
#define SOLID 0.9f

/* If more than this share of a background shows, it was painted later, and lies over the ink. */
#define MAX_SHOWN 0.92f

/* Fewer pixels than this may be the fringe of something else. */
#define MIN_PIXELS 4

/* Coverage may exceed 1, since the colour is taken from a typical pixel and not the strongest. */
#define MAX_COVERAGE 1.2f

static float project(IbColor change, IbColor full) {
  return ib_color_dot(change, full) / MAX(ib_color_dot(full, full), G_MINFLOAT);
}

/* Prefers a transparent background if enough of the ink lies on one, since the ink's own colour
 * shows there. */
static IbColor choose_background(const IbInkPixel *const *pixels, guint n) {
  g_autofree IbColor *backgrounds = g_new(IbColor, n);
  guint clear = 0;
  for (guint i = 0; i < n; i++) {
    backgrounds[i] = pixels[i]->drawn;
    clear += backgrounds[i].a == 0;
  }
  return clear >= MIN_PIXELS && 8 * clear >= n ? (IbColor){0} : ib_typical_color(backgrounds, n);
}

/* The ink's colour over that background, at the quantile `strength` of its coverage. */
static IbColor ink_on(IbColor background, const IbInkPixel *const *pixels, guint n,
                      float strength) {
  g_autofree IbColor *inks = g_new(IbColor, n);
  g_autofree float *amounts = g_new(float, n);
  guint count = 0, alike = 0;
  for (guint i = 0; i < n; i++)
    if (ib_color_distance(pixels[i]->drawn, background) < SAME_BACKGROUND)
      inks[count++] = pixels[i]->ink;
  if (count == 0)
    return background;

  IbColor typical = ib_typical_color(inks, count), full = ib_color_sub(typical, background);
  for (guint i = 0; i < count; i++) {
    float amount = project(ib_color_sub(inks[i], background), full);
    if (ib_color_distance(inks[i], ib_color_mix(background, typical, amount)) < OTHER_INK) {
      inks[alike] = inks[i];
      amounts[alike++] = amount;
    }
  }
  float wanted = alike ? ib_quantile(amounts, alike, strength) : 1;
  for (guint i = 0; i < alike; i++)
    if (project(ib_color_sub(inks[i], background), full) == wanted)
      return inks[i];
  return typical;
}

/* Appends how much of its change in background shows through the ink at each pixel that has one.
 * Where no such share gives the pixel's colour, it is other ink. */
static void measure_shown(IbColor background, IbColor ink, const IbInkPixel *const *pixels, guint n,
                          GArray *shares) {
  for (guint i = 0; i < n; i++) {
    float contrast = ib_color_distance(pixels[i]->drawn, background);
    if (contrast <= OTHER_BACKGROUND)
      continue;
    IbColor change = ib_color_sub(pixels[i]->drawn, background);
    float shown = ib_clamp01(project(ib_color_sub(pixels[i]->ink, ink), change));
    if (ib_colors_within(pixels[i]->ink, ib_color_add(ink, ib_color_scale(change, shown)),
                         MIN(contrast / 2, OTHER_INK)))
      g_array_append_val(shares, shown);
  }
}

/* One minus the ink's alpha, measured as how much of a change in background shows through it. */
static float transparency(IbColor background, IbColor ink, const IbInkPixel *const *pixels, guint n,
                          const GPtrArray *crossings) {
  if (background.a < SOLID)
    return ib_clamp01((1 - ink.a) / (1 - background.a));

  g_autoptr(GArray) shares = g_array_new(FALSE, FALSE, sizeof(float));
  measure_shown(background, ink, pixels, n, shares);
  if (crossings)
    measure_shown(background, ink, (const IbInkPixel *const *)crossings->pdata, crossings->len,
                  shares);
  float shown = shares->len >= MIN_PIXELS ? ib_median((float *)shares->data, shares->len) : 0;
  return shown < MAX_SHOWN ? shown : 0;
}

IbColor ib_ink_color(const GPtrArray *pixels, const GPtrArray *crossings, float tolerance,
                     float strength) {
  g_autofree const IbInkPixel **marked = g_new(const IbInkPixel *, pixels->len);
  guint n = 0;
  for (guint i = 0; i < pixels->len; i++) {
    const IbInkPixel *pixel = pixels->pdata[i];
    if (ib_color_distance(pixel->ink, pixel->drawn) > tolerance)
      marked[n++] = pixel;
  }
  if (n == 0)
    return (IbColor){0};

  IbColor background = choose_background(marked, n), ink = ink_on(background, marked, n, strength);
  IbColor color = ib_color_sub(
      ink, ib_color_scale(background, transparency(background, ink, marked, n, crossings)));
  float least = MIN(color.r, MIN(color.g, color.b)), most = MAX(color.r, MAX(color.g, color.b));
  gboolean is_valid = color.a > 0 && least > -tolerance && most < color.a + tolerance;
  return is_valid ? (IbColor){MAX(color.r, 0), MAX(color.g, 0), MAX(color.b, 0), color.a} : ink;
}

IbInkCoverage ib_ink_coverage(const IbInkPixel *pixel, IbColor color, float tolerance) {
  IbColor painted = ib_color_over(color, pixel->drawn);
  if (ib_colors_within(painted, pixel->drawn,
                       ib_op_is_outline(pixel->top) ? MAX(tolerance, SAME_LINE) : tolerance))
    return (IbInkCoverage){.amount = 1, .unknown = TRUE};
  float amount =
      project(ib_color_sub(pixel->ink, pixel->drawn), ib_color_sub(painted, pixel->drawn));
  amount = CLAMP(amount, 0, MAX_COVERAGE);
  if (!ib_colors_within(pixel->ink, ib_color_mix(pixel->drawn, painted, amount), OTHER_INK) &&
      !ib_colors_within(pixel->ink, painted, OTHER_INK))
    return (IbInkCoverage){0};
  return (IbInkCoverage){.amount = amount};
}
