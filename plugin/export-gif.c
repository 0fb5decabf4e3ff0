/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/export-gif.h"

#include <glib/gi18n-lib.h>

#include "core/export/frame-differ.h"
#include "core/export/lzw-optimizer.h"
#include "core/export/palette-builder.h"
#include "plugin/cleanup.h"
#include "plugin/exporters.h"
#include "plugin/frames.h"

/* The frames are drawn twice, to choose the palette and then to use it, so that none is kept. */

typedef struct {
  GimpImage *image;
  gboolean is_full; /* the palette has no spare index */
  guint count;
  gboolean erased; /* the last frame is erased before the next one shows */
} Layers;

static IbPalette choose_palette(IbAnimation *animation, const IbBackground *background,
                                const IbExportOptions *options) {
  gimp_progress_init(_("Choosing colors"));
  g_autoptr(IbPaletteBuilder) builder = ib_palette_builder_new(background->rect);
  g_autoptr(IbFrameStream) stream =
      ib_frame_stream_new(animation->plan, background, gimp_get_num_processors(), options->matte);
  while (ib_frame_stream_next(stream)) {
    ib_palette_builder_add(builder, stream);
    ib_frames_report((stream->index + 1.0) / stream->length);
  }
  return ib_palette_builder_finish(builder, options->colors,
                                   ib_plan_scene(animation->plan)->settings.pixel_art,
                                   animation->warnings);
}

static IbScratchImage *new_indexed_image(IbRect canvas, const IbPalette *palette) {
  guint8 colors[IB_PALETTE_SIZE][3];
  for (int i = 0; i < palette->n; i++)
    for (int c = 0; c < 3; c++)
      colors[i][c] = palette->channels[c][i];
  GimpImage *image = ib_scratch_image_new(canvas, GIMP_INDEXED);
  gimp_palette_set_colormap(gimp_image_get_palette(image), babl_format("R'G'B' u8"), colors[0],
                            palette->n * sizeof colors[0]);
  return image;
}

static void write_indices(const IbDeltaFrame *delta, gboolean has_alpha, GimpLayer *layer) {
  gsize n = ib_rect_area(delta->rect);
  g_autofree guint8 *bytes = g_malloc_n(n, 1 + has_alpha);
  guint8 *byte = bytes;
  for (const IbIndex *index = delta->indices; index < delta->indices + n; index++) {
    *byte++ = *index == IB_CLEAR ? 0 : *index;
    if (has_alpha)
      *byte++ = *index == IB_CLEAR ? 0 : 255;
  }
  g_autoptr(GeglBuffer) buffer = gimp_drawable_get_buffer(GIMP_DRAWABLE(layer));
  gegl_buffer_set(buffer, NULL, 0, NULL, bytes, GEGL_AUTO_ROWSTRIDE);
  gegl_buffer_flush(buffer);
}

static const char *disposal(const Layers *layers) {
  return layers->erased ? "replace" : "combine";
}

static void add_layer(Layers *layers, const IbDeltaFrame *delta) {
  /* A layer's tag says what becomes of the frame before it. */
  g_autofree char *name =
      g_strdup_printf("%u (%dms)(%s)", ++layers->count, delta->delay, disposal(layers));
  /* The exporter gives a layer's transparency an index that the layer does not use. */
  gboolean has_alpha =
      !layers->is_full || ib_indices_leave_room(delta->indices, ib_rect_area(delta->rect));
  GimpLayer *layer = gimp_layer_new(layers->image, name, delta->rect.width, delta->rect.height,
                                    has_alpha ? GIMP_INDEXEDA_IMAGE : GIMP_INDEXED_IMAGE, 100,
                                    GIMP_LAYER_MODE_NORMAL);
  write_indices(delta, has_alpha, layer);
  gimp_layer_set_offsets(layer, delta->rect.x, delta->rect.y);
  gimp_image_insert_layer(layers->image, layer, NULL, 0);
  layers->erased = delta->erases;
}

static void add_layers(const IbPlan *plan, const IbBackground *background, const IbPalette *palette,
                       const IbExportOptions *options, Layers *layers) {
  gimp_progress_init(_("Drawing in-betweens"));
  g_autoptr(IbFrameDiffer) differ =
      ib_frame_differ_new(background->rect, palette, options->dither, options->repeat);
  g_autoptr(IbFrameStream) stream =
      ib_frame_stream_new(plan, background, gimp_get_num_processors(), options->matte);
  while (ib_frame_stream_next(stream)) {
    g_autoptr(IbDeltaFrame) delta = ib_frame_differ_add(differ, stream);
    if (delta)
      add_layer(layers, delta);
    ib_frames_report((stream->index + 1.0) / stream->length);
  }
  g_autoptr(IbDeltaFrame) last = ib_frame_differ_finish(differ);
  add_layer(layers, last);
}

gboolean ib_export_gif(IbAnimation *animation, const IbExportOptions *options, IbDraft *draft,
                       GError **error) {
  g_autoptr(IbBackground) background = ib_background_new(ib_plan_stills(animation->plan));
  IbPalette palette = choose_palette(animation, background, options);
  if (!ib_animation_check(animation, error))
    return FALSE;

  g_autoptr(IbScratchImage) image = new_indexed_image(background->rect, &palette);
  Layers layers = {.image = image, .is_full = palette.n == IB_PALETTE_SIZE};
  add_layers(animation->plan, background, &palette, options, &layers);
  /* The last frame has no layer after it, and takes the default disposal. */
  return ib_exporter_run(IB_FORMAT_GIF, image, draft, error, "as-animation", TRUE, "loop",
                         options->repeat, "default-dispose", disposal(&layers), NULL);
}
