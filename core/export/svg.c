/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/svg.h"

#include <glib/gi18n-lib.h>

#include "core/export/options.h"
#include "core/export/svg-stills.h"
#include "core/export/svg-strokes.h"

/* Bytes of strokes that are gathered before they are written out, which bounds the memory. */
#define STRETCH_SIZE (2 << 20)

gboolean ib_svg_check(const IbTrackArt *art, GError **error) {
  for (guint i = 0; i < art->keys->len; i++) {
    const IbKeyArt *key = ib_art_key(art, i);
    const IbKeyArt *art_key =
        art->is_posed && !ib_key_art_is_insert(key) ? ib_art_key(art, key->art_key) : key;
    gboolean has_pixels = art_key->picture.pixels || (art_key->pieces && art_key->pieces->len > 0);
    if (has_pixels && (!art_key->draws_strokes || ib_key_art_is_insert(art_key)))
      return ib_fail(error, IB_ERROR_INPUT,
                     _("SVG can move only strokes, and the key “%s” is made of pixels. Export as "
                       "GIF, WebP or a sprite sheet, or move the paths alone: set Draw to Paths "
                       "(“draw” to “strokes” in a script)."),
                     art_key->item->name);
  }
  return TRUE;
}

static void write_head(const IbTrackArt *art, const char *path, GString *svg) {
  IbRect canvas = art->snapshot->canvas;
  g_string_append_printf(svg,
                         "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                         "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                         "xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
                         "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\"",
                         canvas.width, canvas.height, canvas.width, canvas.height);
  if (art->settings.pixel_art)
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

/* SMIL cannot animate a matrix, so the camera is three groups, one within another. */
static void open_camera(const IbPlan *plan, IbSvgClock clock, GString *svg) {
  static const char *const types[] = {"translate", "rotate", "scale"};
  const IbTiming *timing = ib_plan_timing(plan);
  IbSvgAttribute tracks[G_N_ELEMENTS(types)] = {0};
  for (guint i = 0; i < timing->frames->len; i++) {
    g_autoptr(IbDrawing) drawing = ib_plan_at(plan, ib_timing_frame(timing, i)->position);
    g_autofree char *x = ib_svg_number(drawing->view.shift.x, 2);
    g_autofree char *y = ib_svg_number(drawing->view.shift.y, 2);
    g_autofree char *shift = g_strjoin(" ", x, y, NULL);
    g_autofree char *angle = ib_svg_number(glm_deg(ib_angle(drawing->view.x)), 4);
    g_autofree char *zoom = ib_svg_number(ib_affine_zoom(drawing->view), 6);
    ib_svg_attribute_set(&tracks[0], &clock, shift);
    ib_svg_attribute_set(&tracks[1], &clock, angle);
    ib_svg_attribute_set(&tracks[2], &clock, zoom);
    clock.now += ib_timing_frame(timing, i)->delay;
  }
  for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
    ib_svg_attribute_open_transform(&tracks[i], types[i], &clock, svg);
    ib_svg_attribute_clear(&tracks[i]);
  }
  g_string_append_c(svg, '\n');
}

static gboolean write_strokes(const IbPlan *plan, const IbSvgInk *ink, IbSvgClock clock,
                              IbProgressFunc progress, IbDraft *draft, GError **error) {
  const IbTiming *timing = ib_plan_timing(plan);
  g_autoptr(GString) svg = g_string_new(NULL);
  g_autoptr(IbSvgStrokes) strokes = ib_svg_strokes_new(ink, &clock);
  for (guint i = 0; i < timing->frames->len; i++) {
    g_autoptr(IbDrawing) drawing = ib_plan_at(plan, ib_timing_frame(timing, i)->position);
    /* On a key's own frame its ink stands in for its strokes, but not here. */
    for (guint m = 0; m < drawing->strokes->len; m++)
      ib_drawing_stroke(drawing, m)->hidden = FALSE;
    gsize gathered = ib_svg_strokes_add(strokes, drawing);
    clock.now += ib_timing_frame(timing, i)->delay;
    if (gathered > STRETCH_SIZE || clock.now == clock.duration) {
      ib_svg_strokes_write(strokes, svg);
      if (!flush(svg, draft, error))
        return FALSE;
    }
    progress((i + 1.0) / timing->frames->len);
  }
  ib_svg_strokes_write_filters(strokes, svg);
  return flush(svg, draft, error);
}

gboolean ib_svg_write(const IbPlan *plan, gboolean repeats, IbProgressFunc progress, IbDraft *draft,
                      GError **error) {
  const IbTrackArt *art = ib_plan_scene(plan);
  IbSvgClock clock = {.duration = ib_plan_timing(plan)->duration, .repeats = repeats};
  IbSvgInk ink = ib_svg_ink(art);
  g_autoptr(GString) svg = g_string_new(NULL);
  write_head(art, draft->target, svg);
  ib_svg_write_ground(art, &ink, svg);
  if (ib_art_has_camera(art))
    open_camera(plan, clock, svg);
  if (!ib_svg_write_behind(art, svg, error) || !flush(svg, draft, error) ||
      !write_strokes(plan, &ink, clock, progress, draft, error) ||
      !ib_svg_write_front(art, svg, error))
    return FALSE;
  g_string_append(svg, ib_art_has_camera(art) ? "</g></g></g></svg>\n" : "</svg>\n");
  return flush(svg, draft, error);
}
