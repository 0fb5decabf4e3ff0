/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/set.h"

#include "core/render/sprite.h"

struct IbSet {
  IbColor ground;
  GArray *behind, *front; /* IbSprite, which own their textures */
  gboolean is_pixel_art;
};

static void clear_still(gpointer sprite) {
  ib_texture_free((IbTexture *)((IbSprite *)sprite)->faces[0].texture);
}

static GArray *list_stills(const GArray *pictures, guint first, IbRect canvas) {
  GArray *stills = g_array_new(FALSE, FALSE, sizeof(IbSprite));
  g_array_set_clear_func(stills, clear_still);
  for (guint i = first; i < pictures->len; i++) {
    IbPicture picture = g_array_index(pictures, IbPicture, i);
    IbTexture *texture = ib_texture_new(picture.pixels, ib_cuts_by(canvas, picture.pixels->rect));
    IbSprite still = {.faces = {{.texture = texture, .opacity = picture.opacity}},
                      .blend = picture.blend};
    g_array_append_val(stills, still);
  }
  return stills;
}

IbColor ib_set_ground(const IbScene *scene, guint *n_blank) {
  IbRect canvas = scene->snapshot->canvas;
  IbColor ground = scene->settings.background_color;
  guint first = 0;
  for (; first < scene->behind->len; first++) {
    IbPicture picture = g_array_index(scene->behind, IbPicture, first);
    if (!ib_rect_covers(picture.pixels->rect, canvas) || !ib_pixels_are_blank(picture.pixels))
      break;
    IbColor color;
    ib_pixels_get(picture.pixels, canvas.x, canvas.y, 1, &color);
    ground = ib_blend(picture.blend, ib_color_scale(color, picture.opacity), ground);
  }
  *n_blank = first;
  return ground;
}

IbSet *ib_set_new(const IbScene *scene) {
  IbRect canvas = scene->snapshot->canvas;
  guint first;
  IbColor ground = ib_set_ground(scene, &first);
  IbSet *set = g_new(IbSet, 1);
  *set = (IbSet){ground, list_stills(scene->behind, first, canvas),
                 list_stills(scene->front, 0, canvas), scene->settings.pixel_art};
  return set;
}

void ib_set_free(IbSet *set) {
  g_array_unref(set->behind);
  g_array_unref(set->front);
  g_free(set);
}

static void draw_stills(const IbSet *set, const GArray *stills, IbAffine view, IbCanvas *canvas) {
  for (guint i = 0; i < stills->len; i++) {
    IbSprite still = g_array_index(stills, IbSprite, i);
    still.faces[0].place = view;
    ib_render_sprite(&still, set->is_pixel_art, canvas);
  }
}

void ib_set_draw_behind(const IbSet *set, IbAffine view, IbCanvas *canvas) {
  ib_canvas_fill(canvas, set->ground);
  draw_stills(set, set->behind, view, canvas);
}

void ib_set_draw_front(const IbSet *set, IbAffine view, IbCanvas *canvas) {
  draw_stills(set, set->front, view, canvas);
}
