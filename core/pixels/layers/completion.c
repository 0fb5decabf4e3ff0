/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/completion.h"

#include "core/pixels/ground/inpaint.h"

/* The shape ends where the alpha that is interpolated between paint and air falls to this. */
#define LEVEL 0.45f

/* Pixels by which the two pictures may be out of line. */
#define SLACK 0.4f

/* Lines run on for this many pixels into what is unknown, where they give way to the fill. */
#define RUN_ON 2.0f

/* A new mask of the pixels near other layers that a morphological opening takes from this one. */
static IbMask *find_doubtful(const IbLabeledKey *key, guint layer, const IbMask *front) {
  float radius = key->outline.width + key->pixel_size;
  g_autoptr(IbMask) others = ib_labeled_key_mask(key, front->rect, 1, layer - 1);
  ib_mask_add(others, front);
  IbMask *doubtful = ib_mask_grown(others, 2 * radius);
  g_autoptr(IbMask) rest = ib_labeled_key_mask(key, front->rect, layer, layer);
  ib_mask_invert(rest);
  g_autoptr(IbMask) core = ib_mask_grown(rest, radius);
  ib_mask_invert(core);
  /* With no outline to tell where the layer ends, its rim is in doubt too. */
  g_autoptr(IbMask) opened = ib_mask_grown(core, key->outline.width > 0 ? radius + 0.5f : 0);
  ib_mask_remove(doubtful, opened);
  return doubtful;
}

IbPartlyHidden ib_partly_hidden_new(const IbLabeledKey *key, guint layer, IbRaster *colors) {
  g_autoptr(IbMask) front = ib_labeled_key_mask(key, colors->rect, layer + 1, G_MAXUINT8);
  IbMask *hidden = ib_mask_grown(front, 0.5f + key->pixel_size);
  for (gsize i = 0; i < ib_rect_area(hidden->rect); i++)
    if (ib_mask_has(hidden, i) && ib_raster_sample(key->colors, ib_mask_point(hidden, i)).a < 0.5f)
      hidden->values[i] = 0;
  return (IbPartlyHidden){key, colors, hidden, find_doubtful(key, layer, front)};
}

void ib_partly_hidden_clear(IbPartlyHidden *picture) {
  ib_raster_free(picture->colors);
  ib_mask_free(picture->hidden);
  ib_mask_free(picture->doubtful);
}

static IbColor color_at(const IbRaster *raster, IbPoint point, gboolean is_hard) {
  int x = (int)floorf(point.x), y = (int)floorf(point.y);
  return !ib_rect_has(raster->rect, x, y) ? (IbColor){0}
         : is_hard                        ? *ib_raster_at(raster, x, y)
                                          : ib_raster_sample(raster, point);
}

/* Fades a colour to the most alpha that the other picture has near a point. */
static IbColor confirmed(IbColor color, const IbRaster *other, IbPoint there, gboolean is_hard) {
  float most = 0;
  for (int k = 0; k < 4; k++) {
    IbPoint corner = ib_point(k & 1 ? SLACK : -SLACK, k & 2 ? SLACK : -SLACK);
    most = fmaxf(most, color_at(other, ib_add(there, corner), FALSE).a);
  }
  return most >= color.a ? color : ib_color_scale(color, is_hard ? most > 0 : most / color.a);
}

static IbRaster *inpainted(const IbRaster *known, const IbMask *hole) {
  IbRaster *raster = ib_raster_copy(known);
  ib_inpaint(raster, hole);
  return raster;
}

/* A new mask of all that is outside the whole shape. */
static IbMask *outside_of(const IbRaster *known, const IbMask *unknown) {
  g_autoptr(IbRaster) membrane = inpainted(known, unknown);
  IbMask *outside = ib_mask_new(known->rect);
  for (gsize i = 0; i < ib_rect_area(known->rect); i++)
    outside->values[i] = IB_MASK_FULL * (membrane->colors[i].a < LEVEL);
  ib_mask_blur(outside, 1);
  return outside;
}

static float distance_to(const IbMask *mask, const guint *nearest, gsize pixel) {
  return ib_mask_has(mask, nearest[pixel]) ? ib_mask_distance(mask, pixel, nearest[pixel])
                                           : G_MAXFLOAT;
}

static void guess(IbRaster *whole, const IbMask *unknown, IbOutlineStyle outline,
                  gboolean is_hard) {
  gsize area = ib_rect_area(whole->rect);
  g_autoptr(IbMask) outside = outside_of(whole, unknown);
  g_autoptr(IbMask) paint = ib_mask_new(whole->rect), no_fill = ib_mask_new(whole->rect);
  for (gsize i = 0; i < area; i++) {
    paint->values[i] = IB_MASK_FULL * (whole->colors[i].a > 0.9f);
    no_fill->values[i] =
        IB_MASK_FULL * (!ib_mask_has(paint, i) || ib_is_outline_ink(outline, whole->colors[i]));
  }
  ib_mask_dilate(no_fill, !is_hard);
  g_autoptr(IbRaster) fill = inpainted(whole, no_fill);
  g_autofree guint *to_air = ib_mask_nearest(outside), *to_paint = ib_mask_nearest(paint);
  for (gsize i = 0; i < area; i++) {
    if (!ib_mask_has(unknown, i))
      continue;
    float alpha = ib_ramp(0.8f, 0.2f, (float)outside->values[i] / IB_MASK_FULL),
          ink =
              ib_clamp01(outline.width + 1 - distance_to(outside, to_air, i)) * (outline.width > 0),
          filled = ib_ramp(RUN_ON, 2 * RUN_ON, distance_to(paint, to_paint, i));
    if (is_hard || fill->colors[i].a <= 0) {
      alpha = roundf(alpha);
      ink = roundf(ink);
      filled = 0;
    }
    IbColor color = ib_color_mix(whole->colors[to_paint[i]], fill->colors[i], filled);
    whole->colors[i] = ib_color_scale(ib_color_mix(color, outline.color, ink), alpha);
  }
}

IbRaster *ib_complete(const IbPartlyHidden *picture, const IbPartlyHidden *other, IbSimilarity map,
                      gboolean is_hard) {
  IbRaster *whole = ib_raster_new(picture->colors->rect);
  IbRect inner = ib_rect_grow(whole->rect, -1);
  g_autoptr(IbMask) unknown = ib_mask_new(whole->rect);
  for (gsize i = 0; i < ib_rect_area(whole->rect); i++) {
    IbPoint point = ib_mask_point(unknown, i), there = ib_similarity_apply(map, point);
    gboolean other_shows = !ib_mask_has_point(other->hidden, there);
    IbColor own = picture->colors->colors[i];
    if (!ib_mask_has(picture->hidden, i))
      whole->colors[i] = own.a > 0 && other_shows && ib_mask_has(picture->doubtful, i)
                             ? confirmed(own, other->colors, there, is_hard)
                             : own;
    else if (other_shows)
      whole->colors[i] = color_at(other->colors, there, is_hard);
    else if (ib_rect_has(inner, (int)floorf(point.x), (int)floorf(point.y)))
      unknown->values[i] = IB_MASK_FULL;
  }
  if (ib_mask_count(unknown) > 0)
    guess(whole, unknown, picture->key->outline, is_hard);
  return whole;
}
