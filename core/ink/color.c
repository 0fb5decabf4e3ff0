/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/color.h"

#include "core/image/color-stats.h"

/* Colour distances. Grounds nearer than the first are one, and those past the second differ enough
 * to measure how much shows through. */
#define SAME_GROUND 0.1f
#define OTHER_GROUND 0.3f

/* A colour distance from every mix of the ink and its ground, past which a pixel is other ink. */
#define FOREIGN 0.2f

/* A colour distance. On another line this near in colour, the errors in reading that one would
 * drown out the ink. */
#define SAME_LINE 0.4f

/* Alpha. Over this, a ground leaves too little room to measure the ink's own alpha by. */
#define SOLID 0.9f

/* Spots that make a measurement, and not a stray fringe. */
#define ENOUGH 4

/* Coats. A pixel may pass 1, as the colour is read from a typical pixel and not the strongest. */
#define MOST 1.2f

static float amount_of(IbColor change, IbColor full) {
  return ib_color_dot(change, full) / MAX(ib_color_dot(full, full), G_MINFLOAT);
}

/* Transparency if enough of the ink lies on it, since ink shows there just as it is. */
static IbColor choose_ground(const IbSpot *const *spots, guint n) {
  g_autofree IbColor *grounds = g_new(IbColor, n);
  guint clear = 0;
  for (guint i = 0; i < n; i++) {
    grounds[i] = spots[i]->drawn;
    clear += grounds[i].a == 0;
  }
  return clear >= ENOUGH && 8 * clear >= n ? (IbColor){0} : ib_typical_color(grounds, n);
}

/* How the ink looks on that ground, which one of the spots must have. */
static IbColor ink_on(IbColor ground, const IbSpot *const *spots, guint n, float strength) {
  g_autofree IbColor *inks = g_new(IbColor, n);
  g_autofree float *amounts = g_new(float, n);
  guint count = 0, alike = 0;
  for (guint i = 0; i < n; i++)
    if (ib_color_distance(spots[i]->drawn, ground) < SAME_GROUND)
      inks[count++] = spots[i]->ink;
  if (count == 0)
    return ground;

  IbColor typical = ib_typical_color(inks, count), full = ib_color_sub(typical, ground);
  for (guint i = 0; i < count; i++) {
    float amount = amount_of(ib_color_sub(inks[i], ground), full);
    if (ib_color_distance(inks[i], ib_color_mix(ground, typical, amount)) < FOREIGN) {
      inks[alike] = inks[i];
      amounts[alike++] = amount;
    }
  }
  float wanted = alike ? ib_quantile(amounts, alike, strength) : 1;
  for (guint i = 0; i < alike; i++)
    if (amount_of(ib_color_sub(inks[i], ground), full) == wanted)
      return inks[i];
  return typical;
}

/* How much of a change of ground shows through the ink. */
static float transparency(IbColor ground, IbColor ink, const IbSpot *const *spots, guint n) {
  if (ground.a < SOLID)
    return ib_clamp01((1 - ink.a) / (1 - ground.a));

  g_autofree float *shown = g_new(float, n);
  guint count = 0;
  for (guint i = 0; i < n; i++)
    if (ib_color_distance(spots[i]->drawn, ground) > OTHER_GROUND)
      shown[count++] =
          amount_of(ib_color_sub(spots[i]->ink, ink), ib_color_sub(spots[i]->drawn, ground));
  return count >= ENOUGH ? ib_clamp01(ib_median(shown, count)) : 0;
}

IbColor ib_ink_color(const GPtrArray *spots, float tolerance, float strength) {
  g_autofree const IbSpot **marked = g_new(const IbSpot *, spots->len);
  guint n = 0;
  for (guint i = 0; i < spots->len; i++) {
    const IbSpot *spot = spots->pdata[i];
    if (ib_color_distance(spot->ink, spot->drawn) > tolerance)
      marked[n++] = spot;
  }
  if (n == 0)
    return (IbColor){0};

  IbColor ground = choose_ground(marked, n), ink = ink_on(ground, marked, n, strength);
  IbColor color = ib_color_sub(ink, ib_color_scale(ground, transparency(ground, ink, marked, n)));
  float least = MIN(color.r, MIN(color.g, color.b)), most = MAX(color.r, MAX(color.g, color.b));
  gboolean can_be = color.a > 0 && least > -tolerance && most < color.a + tolerance;
  return can_be ? (IbColor){MAX(color.r, 0), MAX(color.g, 0), MAX(color.b, 0), color.a} : ink;
}

IbShare ib_ink_share(const IbSpot *spot, IbColor color, float tolerance) {
  IbColor coated = ib_color_over(color, spot->drawn);
  if (ib_colors_within(coated, spot->drawn,
                       ib_coat_is_outline(spot->last) ? MAX(tolerance, SAME_LINE) : tolerance))
    return (IbShare){.amount = 1, .blind = TRUE};
  float amount = amount_of(ib_color_sub(spot->ink, spot->drawn), ib_color_sub(coated, spot->drawn));
  amount = CLAMP(amount, 0, MOST);
  if (!ib_colors_within(spot->ink, ib_color_mix(spot->drawn, coated, amount), FOREIGN) &&
      !ib_colors_within(spot->ink, coated, FOREIGN))
    return (IbShare){0};
  return (IbShare){.amount = amount};
}
