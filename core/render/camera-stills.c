/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/camera-stills.h"

#include <string.h>

#include "core/render/sprite.h"

/* Layers are not merged where that would take this many times the memory. */
#define SPARSE 4

/* Still layers, from the back. */
typedef struct {
  const GArray *pictures; /* IbPicture, borrowed */
  guint first;            /* those before it are included in `base_color` */
  GArray *sprites;        /* IbSprite, which own their textures; made when first drawn */
} Stack;

struct IbCameraStills {
  IbRect canvas;
  IbColor base_color;
  Stack behind, front;
  gboolean is_pixel_art;
};

static void clear_still(gpointer sprite) {
  ib_texture_free((IbTexture *)((IbSprite *)sprite)->sources[0].texture);
}

/* How many of the pictures to merge before resampling, so that no seam opens between them. */
static guint count_merged(const IbPicture *pictures, guint n, IbRect *bounds) {
  gsize apart = ib_rect_area(*bounds = pictures[0].pixels->rect);
  guint count = 1;
  for (; count < n && ib_blend_covers(pictures->blend) && pictures[count].blend == pictures->blend;
       count++) {
    IbRect together = ib_rect_union(*bounds, pictures[count].pixels->rect);
    apart += ib_rect_area(pictures[count].pixels->rect);
    if (ib_rect_area(together) > SPARSE * apart)
      break;
    *bounds = together;
  }
  return count;
}

static IbPixels *merge(const IbPicture *pictures, guint n, IbRect bounds) {
  IbPixels *merged = ib_pixels_new(bounds, pictures[0].pixels->format);
  g_autofree IbColor *row = g_new(IbColor, bounds.width);
  g_autofree IbColor *scratch = g_new(IbColor, bounds.width);
  for (int y = bounds.y; y < bounds.y + bounds.height; y++) {
    memset(row, 0, bounds.width * sizeof *row);
    ib_pictures_composite(pictures, n, (IbRect){bounds.x, y, bounds.width, 1}, scratch, row);
    ib_pixels_set(merged, bounds.x, y, bounds.width, row);
  }
  return merged;
}

static GArray *make_sprites(const Stack *stack, IbRect canvas) {
  GArray *sprites = g_array_new(FALSE, FALSE, sizeof(IbSprite));
  g_array_set_clear_func(sprites, clear_still);
  for (guint i = stack->first, n; i < stack->pictures->len; i += n) {
    const IbPicture *pictures = &g_array_index(stack->pictures, IbPicture, i);
    IbRect bounds;
    n = count_merged(pictures, stack->pictures->len - i, &bounds);
    g_autoptr(IbPixels) pixels =
        n > 1 ? merge(pictures, n, bounds) : ib_pixels_ref(pictures->pixels);
    IbSprite still = {.sources = {{.texture = ib_texture_new(pixels, ib_cuts_by(canvas, bounds)),
                                   .opacity = n > 1 ? 1 : pictures->opacity}},
                      .blend = pictures->blend};
    g_array_append_val(sprites, still);
  }
  return sprites;
}

IbCameraStills *ib_camera_stills_new(const IbStills *stills) {
  IbCameraStills *camera_stills = g_new(IbCameraStills, 1);
  *camera_stills = (IbCameraStills){.canvas = stills->canvas,

                                    .behind = {.pictures = stills->behind},
                                    .front = {.pictures = stills->front},
                                    .is_pixel_art = stills->is_pixel_art};
  camera_stills->base_color = ib_stills_base_color(stills, &camera_stills->behind.first);
  return camera_stills;
}

void ib_camera_stills_free(IbCameraStills *camera_stills) {
  g_clear_pointer(&camera_stills->behind.sprites, g_array_unref);
  g_clear_pointer(&camera_stills->front.sprites, g_array_unref);
  g_free(camera_stills);
}

static void draw_stills(const IbCameraStills *camera_stills, const Stack *stack, IbAffine view,
                        IbCanvas *canvas) {
  GArray **sprites = &((Stack *)stack)->sprites;
  if (g_once_init_enter(sprites))
    g_once_init_leave(sprites, make_sprites(stack, camera_stills->canvas));
  for (guint i = 0; i < (*sprites)->len; i++) {
    IbSprite still = g_array_index(*sprites, IbSprite, i);
    still.sources[0].transform = view;
    ib_render_sprite(&still, camera_stills->is_pixel_art, canvas);
  }
}

void ib_camera_stills_draw_behind(const IbCameraStills *camera_stills, IbAffine view,
                                  IbCanvas *canvas) {
  ib_canvas_fill(canvas, camera_stills->base_color);
  draw_stills(camera_stills, &camera_stills->behind, view, canvas);
}

void ib_camera_stills_draw_front(const IbCameraStills *camera_stills, IbAffine view,
                                 IbCanvas *canvas) {
  draw_stills(camera_stills, &camera_stills->front, view, canvas);
}
