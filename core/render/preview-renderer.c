/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/preview-renderer.h"

#include <string.h>

#include "core/render/canvas.h"
#include "core/render/painter.h"

struct IbPreviewRenderer {
  IbStills *stills;
  IbBackground *background;
  IbPainter *painter;
  IbReduction reduction;
  cairo_surface_t *empty;
};

IbPreviewRenderer *ib_preview_renderer_new(IbStills *stills, int longest) {
  IbPreviewRenderer *preview = g_new0(IbPreviewRenderer, 1);
  preview->stills = ib_stills_ref(stills);
  preview->background = ib_background_new(preview->stills);
  preview->reduction = ib_reduction_to(preview->background->rect, longest);

  /* A tile is a whole number of reduced pixels, so that each patch can be reduced on its own. */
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
  ib_stills_unref(preview->stills);
  g_free(preview);
}

gboolean ib_preview_renderer_suits(const IbPreviewRenderer *preview, const IbStills *stills) {
  return ib_stills_equal(preview->stills, stills);
}

cairo_surface_t *ib_preview_renderer_frame(IbPreviewRenderer *preview, const IbDrawList *list) {
  cairo_surface_t *frame = ib_reduction_surface(&preview->reduction);
  memcpy(cairo_image_surface_get_data(frame), cairo_image_surface_get_data(preview->empty),
         ib_reduction_size(&preview->reduction));
  cairo_surface_mark_dirty(frame);

  g_autoptr(GPtrArray) patches = ib_painter_patches(preview->painter, list);
  for (guint i = 0; i < patches->len; i++)
    ib_reduce(&preview->reduction, patches->pdata[i], frame);
  return frame;
}
