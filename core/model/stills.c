/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/stills.h"

static void clear_picture(gpointer picture) {
  ib_pixels_unref(((IbPicture *)picture)->pixels);
}

GArray *ib_pictures_new(void) {
  GArray *pictures = g_array_new(FALSE, FALSE, sizeof(IbPicture));
  g_array_set_clear_func(pictures, clear_picture);
  return pictures;
}

void ib_pictures_add(GArray *pictures, IbPicture picture) {
  if (ib_pixels_ref(picture.pixels))
    g_array_append_val(pictures, picture);
}

IbStills *ib_stills_new(IbRect canvas, const Babl *format, gboolean is_pixel_art) {
  IbStills *stills = g_atomic_rc_box_new(IbStills);
  *stills = (IbStills){canvas, format, .is_pixel_art = is_pixel_art, ib_pictures_new(),
                       ib_pictures_new()};
  return stills;
}

IbStills *ib_stills_ref(IbStills *stills) {
  return g_atomic_rc_box_acquire(stills);
}

static void clear_stills(gpointer stills) {
  g_array_unref(((IbStills *)stills)->behind);
  g_array_unref(((IbStills *)stills)->front);
}

void ib_stills_unref(IbStills *stills) {
  g_atomic_rc_box_release_full(stills, clear_stills);
}

static gboolean are_same_pictures(const GArray *these, const GArray *those) {
  gboolean same = these->len == those->len;
  for (guint i = 0; same && i < these->len; i++) {
    IbPicture a = g_array_index(these, IbPicture, i), b = g_array_index(those, IbPicture, i);
    same = a.opacity == b.opacity && a.blend == b.blend &&
           (a.pixels == b.pixels || ib_pixels_equal(a.pixels, b.pixels));
  }
  return same;
}

gboolean ib_stills_equal(const IbStills *a, const IbStills *b) {
  return a->format == b->format && a->canvas.width == b->canvas.width &&
         a->canvas.height == b->canvas.height && a->is_pixel_art == b->is_pixel_art &&
         ib_color_miss2(a->color, b->color) == 0 && are_same_pictures(a->behind, b->behind) &&
         are_same_pictures(a->front, b->front);
}

IbColor ib_stills_base_color(const IbStills *stills, guint *n_blank) {
  IbRect canvas = stills->canvas;
  IbColor base = stills->color;
  guint first = 0;
  for (; first < stills->behind->len; first++) {
    IbPicture picture = g_array_index(stills->behind, IbPicture, first);
    if (ib_blend_mode(picture.blend) == IB_MODE_DISSOLVE ||
        !ib_rect_covers(picture.pixels->rect, canvas) || !ib_pixels_are_blank(picture.pixels))
      break;
    ib_pictures_composite(&picture, 1, (IbRect){canvas.x, canvas.y, 1, 1}, &(IbColor){0}, &base);
  }
  *n_blank = first;
  return base;
}
