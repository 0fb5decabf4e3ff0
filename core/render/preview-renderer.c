/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/preview-renderer.h"

#include <string.h>

#include "core/render/canvas.h"
#include "core/render/painter.h"

struct IbProjector {
  IbScene *stills; /* a scene with no keys, for the stage to borrow */
  IbStage *stage;
  IbPainter *painter;
  IbReduction reduction;
  cairo_surface_t *empty;
};

static void copy_pictures(const GArray *from, GArray *to) {
  g_array_append_vals(to, from->data, from->len);
  for (guint i = 0; i < from->len; i++)
    ib_pixels_ref(g_array_index(from, IbPicture, i).pixels);
}

IbProjector *ib_projector_new(const IbScene *scene, int longest) {
  IbProjector *projector = g_new0(IbProjector, 1);
  projector->stills = ib_scene_new(scene->snapshot, &scene->settings);
  copy_pictures(scene->behind, projector->stills->behind);
  copy_pictures(scene->front, projector->stills->front);
  projector->stage = ib_stage_new(projector->stills, scene->snapshot->format);
  projector->reduction = ib_reduction_to(projector->stage->rect, longest);

  /* Tiles of whole small pixels, so that each patch is reduced on its own. */
  int tile = IB_CELL * projector->reduction.factor;
  projector->painter = ib_painter_new(projector->stage, tile, tile);
  projector->empty = ib_reduction_surface(&projector->reduction);
  if (projector->stage->empty)
    ib_reduce(&projector->reduction, projector->stage->empty, projector->empty);
  return projector;
}

void ib_projector_free(IbProjector *projector) {
  cairo_surface_destroy(projector->empty);
  ib_painter_free(projector->painter);
  ib_stage_free(projector->stage);
  ib_scene_free(projector->stills);
  g_free(projector);
}

gboolean ib_projector_suits(const IbProjector *projector, const IbScene *scene) {
  return ib_scenes_share_stills(projector->stills, scene);
}

cairo_surface_t *ib_projector_frame(IbProjector *projector, const IbDrawing *drawing) {
  cairo_surface_t *frame = ib_reduction_surface(&projector->reduction);
  memcpy(cairo_image_surface_get_data(frame), cairo_image_surface_get_data(projector->empty),
         ib_reduction_size(&projector->reduction));
  cairo_surface_mark_dirty(frame);

  g_autoptr(GPtrArray) patches = ib_painter_patches(projector->painter, drawing);
  for (guint i = 0; i < patches->len; i++)
    ib_reduce(&projector->reduction, patches->pdata[i], frame);
  return frame;
}
