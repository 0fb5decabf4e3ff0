/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/svg.h"

#include <glib/gi18n-lib.h>

#include "core/export/options.h"
#include "core/export/svg-marks.h"
#include "core/export/svg-stills.h"

/* Bytes of strokes that are gathered before they are written out, which bounds the memory. */
#define STRETCH_SIZE (8 << 20)

gboolean ib_svg_check(const IbScene *scene, GError **error) {
  for (guint i = 0; i < scene->keys->len; i++) {
    const IbKey *key = ib_scene_key(scene, i);
    const IbKey *art =
        scene->is_posed && !ib_key_is_insert(key) ? ib_scene_key(scene, key->art) : key;
    gboolean has_pixels = art->picture.pixels || (art->pieces && art->pieces->len > 0);
    if (has_pixels && (!art->draws_strokes || ib_key_is_insert(art)))
      return ib_fail(error, IB_ERROR_INPUT,
                     _("SVG can move only strokes, and the key “%s” is made of pixels. Export as "
                       "GIF, WebP or a sprite sheet, or set “draw” to paths to move the paths "
                       "alone."),
                     art->item->name);
  }
  return TRUE;
}

static void write_head(const IbScene *scene, const char *path, GString *svg) {
  IbRect canvas = scene->snapshot->canvas;
  g_string_append_printf(svg,
                         "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                         "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                         "xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
                         "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\"",
                         canvas.width, canvas.height, canvas.width, canvas.height);
  if (scene->settings.pixel_art)
    g_string_append(svg, " shape-rendering=\"crispEdges\" image-rendering=\"pixelated\"");

  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *stem = ib_path_stem(name);
  g_autofree char *title = ib_svg_escape(stem);
  g_string_append_printf(svg, ">\n<title>%s</title>\n", title);
  g_string_append(svg, "<style>.multiply { mix-blend-mode: multiply }</style>\n");
}

static gboolean flush(GString *svg, IbDraft *draft, GError **error) {
  gboolean is_written = ib_draft_append(draft, svg->str, svg->len, error);
  g_string_truncate(svg, 0);
  return is_written;
}

gboolean ib_svg_write(const IbPlan *plan, gboolean repeats, IbProgressFunc progress, IbDraft *draft,
                      GError **error) {
  const IbScene *scene = ib_plan_scene(plan);
  const IbTiming *timing = ib_plan_timing(plan);
  g_autoptr(GString) svg = g_string_new(NULL);
  IbSvgInk ink = ib_svg_ink(scene);
  write_head(scene, draft->target, svg);
  if (!ib_svg_write_behind(scene, &ink, svg, error))
    return FALSE;

  IbSvgClock clock = {.duration = timing->duration, .repeats = repeats};
  g_autoptr(IbSvgMarks) marks = ib_svg_marks_new(&ink, &clock);
  for (guint i = 0; i < timing->frames->len; i++) {
    const IbFrame *frame = ib_timing_frame(timing, i);
    g_autoptr(IbDrawing) drawing = ib_plan_at(plan, frame->position);
    gsize gathered = ib_svg_marks_add(marks, drawing);
    clock.now += frame->delay;
    if (gathered > STRETCH_SIZE || clock.now == clock.duration) {
      ib_svg_marks_write(marks, svg);
      if (!flush(svg, draft, error))
        return FALSE;
    }
    progress((i + 1.0) / timing->frames->len);
  }

  ib_svg_marks_write_filters(marks, svg);
  if (!ib_svg_write_front(scene, svg, error))
    return FALSE;
  g_string_append(svg, "</svg>\n");
  return flush(svg, draft, error);
}
