/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/preview-renderer.h"

#include <string.h>

#include "core/render/canvas.h"
#include "core/render/painter.h"

struct IbPreviewRenderer {
  IbTrackArt *stills; /* a scene with no keys, for the stage to borrow */
  IbBackground *background;
  IbPainter *painter;
  IbReduction reduction;
  cairo_surface_t *empty;
};

static void copy_pictures(const GArray *from, GArray *to) {
  g_array_append_vals(to, from->data, from->len);
  for (guint i = 0; i < from->len; i++)
    ib_pixels_ref(g_array_index(from, IbPicture, i).pixels);
}

IbPreviewRenderer *ib_preview_renderer_new(const IbTrackArt *art, int longest) {
  IbPreviewRenderer *preview = g_new0(IbPreviewRenderer, 1);
  preview->stills = ib_track_art_new(art->snapshot, &art->settings);
  copy_pictures(art->behind, preview->stills->behind);
  copy_pictures(art->front, preview->stills->front);
  preview->background = ib_background_new(preview->stills, art->snapshot->format);
  preview->reduction = ib_reduction_to(preview->background->rect, longest);

  /* Tiles of whole small pixels, so that each patch is reduced on its own. */
  int tile = IB_CELL * preview->reduction.factor;
  preview->painter = ib_painter_new(preview->background, tile, tile);
  preview->empty = ib_reduction_surface(&preview->reduction);
  if (preview->background->empty)
    ib_reduce(&preview->reduction, preview->background->empty, preview->empty);
  return preview;
}

void ib_preview_renderer_free(IbPreviewRenderer *preview) {
  cairo_surface_destroy(preview->empty);
  ib_painter_free(preview->painter);
  ib_background_free(preview->background);
  ib_track_art_free(preview->stills);
  g_free(preview);
}

gboolean ib_preview_renderer_suits(const IbPreviewRenderer *preview, const IbTrackArt *art) {
  return ib_arts_share_stills(preview->stills, art);
}

cairo_surface_t *ib_preview_renderer_frame(IbPreviewRenderer *preview, const IbDrawing *drawing) {
  cairo_surface_t *frame = ib_reduction_surface(&preview->reduction);
  memcpy(cairo_image_surface_get_data(frame), cairo_image_surface_get_data(preview->empty),
         ib_reduction_size(&preview->reduction));
  cairo_surface_mark_dirty(frame);

  g_autoptr(GPtrArray) patches = ib_painter_patches(preview->painter, drawing);
  for (guint i = 0; i < patches->len; i++)
    ib_reduce(&preview->reduction, patches->pdata[i], frame);
  return frame;
}
