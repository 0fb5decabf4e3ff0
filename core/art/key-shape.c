/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/key-shape.h"

#include "core/image/moments.h"

/* A shape has an axis if it spreads this many times as far along it as across. */
#define ELONGATED 1.5

/* Strokes are measured at this many points each. */
#define STROKE_SAMPLES 64

/* The length in pixels that a dot counts as. */
#define DOT_LENGTH 1e-3

/* Returns the key's painted art (IbPixels, borrowed). */
static GPtrArray *list_pixels(const IbKeyArt *key) {
  GPtrArray *list = g_ptr_array_new();
  for (guint i = 0; i < key->cels->len; i++)
    g_ptr_array_add(list, g_array_index(key->cels, IbCel, i).picture.pixels);
  for (guint i = 0; i < key->pieces->len; i++)
    g_ptr_array_add(list, ib_key_art_piece(key, i)->picture.pixels);
  return list;
}

gboolean ib_key_box(const IbKeyArt *key, IbBox *box) {
  g_autoptr(GPtrArray) list = list_pixels(key);
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(IbPoint));
  for (guint i = 0; i < list->len; i++) {
    IbRect rect = ((IbPixels *)list->pdata[i])->rect;
    g_array_append_vals(
        points,
        (IbPoint[]){ib_point(rect.x, rect.y), ib_point(rect.x + rect.width, rect.y + rect.height)},
        2);
  }
  for (guint i = 0; list->len == 0 && i < key->strokes->len; i++) {
    const IbLine *line = ((IbStroke *)key->strokes->pdata[i])->line;
    g_array_append_vals(points, line->points, line->n);
  }
  if (points->len > 0)
    *box = ib_box_around((IbPoint *)points->data, points->len);
  return points->len > 0;
}

static void add_stroke(IbMoments *moments, const IbStroke *stroke) {
  double weight = (stroke->measure->length + DOT_LENGTH) / STROKE_SAMPLES;
  for (int i = 0; i < STROKE_SAMPLES; i++) {
    IbPoint point = ib_measure_point(stroke->measure, (i + 0.5) / STROKE_SAMPLES);
    double x = point.x, y = point.y;
    ib_moments_merge(moments, &(IbMoments){weight, weight * x, weight * y, weight * x * x,
                                           weight * x * y, .yy = weight * y * y});
  }
}

/* The eigenvector of the covariance with the greater eigenvalue. */
static IbPoint find_axis(const IbMoments *moments) {
  double x = moments->x / moments->mass, y = moments->y / moments->mass;
  double xx = moments->xx / moments->mass - x * x, yy = moments->yy / moments->mass - y * y,
         xy = moments->xy / moments->mass - x * y;
  double mean = (xx + yy) / 2, excess = hypot((xx - yy) / 2, xy);
  return mean + excess > ELONGATED * ELONGATED * (mean - excess)
             ? ib_polar(1, atan2(2 * xy, xx - yy) / 2)
             : ib_point(0, 0);
}

IbKeyShape ib_key_shape(const IbKeyArt *key) {
  g_autoptr(GPtrArray) list = list_pixels(key);
  IbMoments moments = {0};
  for (guint i = 0; i < list->len; i++)
    ib_moments_add_pixels(&moments, list->pdata[i]);
  for (guint i = 0; list->len == 0 && i < key->strokes->len; i++)
    add_stroke(&moments, key->strokes->pdata[i]);
  if (moments.mass <= 0)
    return (IbKeyShape){.is_empty = TRUE};
  return (IbKeyShape){FALSE, ib_moments_centre(&moments), find_axis(&moments)};
}
