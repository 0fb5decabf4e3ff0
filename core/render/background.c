/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/background.h"

void ib_background_composite_front(const IbBackground *background, int x, int y, int n,
                                   IbColor *scratch, IbColor *colors) {
  ib_pictures_composite((IbPicture *)background->front->data, background->front->len,
                        (IbRect){x, y, n, 1}, scratch, colors);
}

static IbBackdrop *new_backdrop(const IbStills *stills, IbRect frame) {
  guint n_blank;
  IbColor color = ib_stills_base_color(stills, &n_blank);
  guint n = stills->behind->len - n_blank;
  return ib_backdrop_new(frame, color,
                         n > 0 ? &g_array_index(stills->behind, IbPicture, n_blank) : NULL, n);
}

/* Usually there is just one still layer, and it can serve as the empty frame with no copying.
 * Returns its pixels, or NULL in any other case. */
static IbPixels *find_sole_backdrop(const IbStills *stills, const IbBackground *background) {
  if (stills->behind->len != 1 || stills->front->len > 0 || stills->color.a > 0)
    return NULL;
  IbPicture picture = g_array_index(stills->behind, IbPicture, 0);
  IbRect rect = picture.pixels->rect;
  return picture.opacity == 1 && picture.blend == IB_BLEND_NORMAL &&
                 picture.pixels->format == background->format &&
                 ib_rect_covers(rect, background->rect) && ib_rect_covers(background->rect, rect)
             ? picture.pixels
             : NULL;
}

static IbPixels *compose_empty_frame(const IbBackground *background) {
  IbRect rect = background->rect;
  IbPixels *frame = ib_pixels_new(rect, background->format);
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  g_autofree IbColor *scratch = g_new(IbColor, rect.width);
  for (int y = 0; y < rect.height; y++) {
    ib_backdrop_compose(background->behind, (IbRect){0, y, rect.width, 1}, scratch, row);
    ib_background_composite_front(background, 0, y, rect.width, scratch, row);
    ib_encode(background->encoder, row, rect.width, ib_pixels_at(frame, 0, y));
  }
  return frame;
}

IbBackground *ib_background_new(const IbStills *stills) {
  return ib_background_new_sized(stills, stills->canvas);
}

IbBackground *ib_background_new_sized(const IbStills *stills, IbRect frame) {
  IbBackground *background = g_new0(IbBackground, 1);
  background->rect = frame;
  background->canvas = stills->canvas;
  background->format = stills->format;
  background->encoder = ib_encoder_new(stills->format);
  background->front = stills->front;
  background->camera_stills = ib_camera_stills_new(stills);
  background->behind = new_backdrop(stills, frame);
  background->empty = ib_pixels_ref(find_sole_backdrop(stills, background));
  if (!background->empty && (stills->behind->len + stills->front->len > 0 || stills->color.a > 0))
    background->empty = compose_empty_frame(background);
  return background;
}

void ib_background_free(IbBackground *background) {
  ib_camera_stills_free(background->camera_stills);
  ib_encoder_free(background->encoder);
  ib_backdrop_free(background->behind);
  ib_pixels_unref(background->empty);
  g_free(background);
}
