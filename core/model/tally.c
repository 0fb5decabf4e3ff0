/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/tally.h"

#include <glib/gi18n-lib.h>

#include "core/model/limits.h"

#define MEGA G_GUINT64_CONSTANT(1000000)

/* Bytes that matching takes for each stroke, at the least. */
#define STROKE_SIZE 6000

static guint64 area(IbRect rect) {
  return (guint64)rect.width * rect.height;
}

gboolean ib_tally_path(IbTally *tally, const char *name, gsize strokes, gsize nodes,
                       GError **error) {
  tally->strokes += strokes;
  tally->nodes += nodes;
  if (tally->strokes > IB_MAX_STROKES)
    return ib_fail(error, IB_ERROR_LIMIT,
                   _("The path “%s” takes the image past the limit of %d strokes. Delete some "
                     "paths, or split the animation into several images."),
                   name, IB_MAX_STROKES);
  if (tally->nodes > IB_MAX_NODES)
    return ib_fail(error, IB_ERROR_LIMIT,
                   _("The path “%s” takes the image past the limit of %d anchors. Delete some "
                     "paths, or split the animation into several images."),
                   name, IB_MAX_NODES);
  return TRUE;
}

static gboolean tally_layer(IbTally *tally, const char *name, IbRect bounds, GError **error) {
  tally->pixels += area(bounds);
  if (area(bounds) > IB_MAX_MEGAPIXELS * MEGA)
    return ib_fail(error, IB_ERROR_LIMIT,
                   _("The layer “%s” is %d × %d pixels, and the limit is %d megapixels. Crop it to "
                     "its content, or scale it down."),
                   name, bounds.width, bounds.height, IB_MAX_MEGAPIXELS);
  if (tally->pixels > IB_MAX_TOTAL_MEGAPIXELS * MEGA)
    return ib_fail(error, IB_ERROR_LIMIT,
                   _("The layer “%s” takes the image past the limit of %d megapixels in all. Crop "
                     "the layers to their content, or delete some."),
                   name, IB_MAX_TOTAL_MEGAPIXELS);
  return TRUE;
}

gboolean ib_check_snapshot(const IbSnapshot *snapshot, GError **error) {
  IbTally tally = {0};
  g_autoptr(GPtrArray) layers = ib_snapshot_all_layers(snapshot);
  for (guint i = 0; i < layers->len; i++) {
    const IbLayer *layer = layers->pdata[i];
    if (!tally_layer(&tally, layer->item.name, layer->bounds, error))
      return FALSE;
  }
  for (guint i = 0; i < snapshot->paths->len; i++) {
    const IbPath *path = snapshot->paths->pdata[i];
    gsize nodes = 0;
    for (guint c = 0; c < path->curves->len; c++)
      nodes += ((const IbCurve *)path->curves->pdata[c])->n;
    if (path->item.origin == IB_ORIGIN_USER &&
        !ib_tally_path(&tally, path->item.name, path->curves->len, nodes, error))
      return FALSE;
  }
  return TRUE;
}

gboolean ib_check_frames(IbRect canvas, guint frames, GError **error) {
  if (area(canvas) > IB_MAX_MEGAPIXELS * MEGA)
    return ib_fail(error, IB_ERROR_LIMIT,
                   _("The image is %d × %d pixels, and the limit for a frame is %d megapixels. "
                     "Crop the image, or scale it down."),
                   canvas.width, canvas.height, IB_MAX_MEGAPIXELS);
  if (area(canvas) * frames > IB_MAX_TOTAL_MEGAPIXELS * MEGA)
    return ib_fail(error, IB_ERROR_LIMIT,
                   _("That would make %u frames of %d × %d pixels, and the limit is %d megapixels "
                     "in all. Use fewer in-betweens, or scale the image down."),
                   frames, canvas.width, canvas.height, IB_MAX_TOTAL_MEGAPIXELS);
  return TRUE;
}

static gboolean fits(guint64 needed, guint64 available, const char *cause, GError **error) {
  if (needed <= available)
    return TRUE;
  g_autofree char *needs = g_format_size(needed), *has = g_format_size(available);
  /* Translators: two amounts such as "3.2 GB", and then one of the next three messages. */
  return ib_fail(error, IB_ERROR_MEMORY,
                 _("This needs at least %s of memory, and only %s is free. %s"), needs, has, cause);
}

gboolean ib_check_memory(const IbSnapshot *snapshot, gboolean draws, guint64 available,
                         GError **error) {
  guint64 pixel_size = babl_format_get_bytes_per_pixel(snapshot->format), strokes = 0;
  for (guint i = 0; i < snapshot->paths->len; i++) {
    const IbPath *path = snapshot->paths->pdata[i];
    strokes += path->item.origin == IB_ORIGIN_USER ? path->curves->len : 0;
  }
  guint64 frame = draws ? area(snapshot->canvas) * (pixel_size + sizeof(IbColor)) : 0;
  g_autofree char *cause =
      frame > strokes * STROKE_SIZE
          ? g_strdup_printf(_("The image is %d × %d pixels: crop it, or scale it down."),
                            snapshot->canvas.width, snapshot->canvas.height)
          : g_strdup_printf(_("The paths have %.0f strokes: delete some, or split the animation "
                              "into several images."),
                            (double)strokes);
  if (!fits(frame + strokes * STROKE_SIZE, available, cause, error))
    return FALSE;

  g_autoptr(GPtrArray) layers = ib_snapshot_all_layers(snapshot);
  for (guint i = 0; i < layers->len; i++) {
    const IbLayer *layer = layers->pdata[i];
    g_autofree char *remedy = g_strdup_printf(
        _("The layer “%s” is %d × %d pixels: crop it to its content, or scale it down."),
        layer->item.name, layer->bounds.width, layer->bounds.height);
    if (!fits(area(layer->bounds) * pixel_size, available, remedy, error))
      return FALSE;
  }
  return TRUE;
}

gboolean ib_check_path(const IbPath *path, GError **error) {
  return ib_path_is_in_reach(path) ||
         ib_fail(error, IB_ERROR_LIMIT,
                 _("A point of the path “%s” lies past the limit of %d pixels from the canvas. "
                   "Move or delete that point."),
                 path->item.name, IB_MAX_COORDINATE);
}
