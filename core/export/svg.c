/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/svg.h"

#include <glib/gi18n-lib.h>

#include "core/export/options.h"
#include "core/export/svg-stills.h"
#include "core/export/svg-strokes.h"

/* Bytes of strokes that are gathered before they are written out, which bounds the memory. */
#define FLUSH_SIZE (2 << 20)

/* A key whose pixels would have to move, or NULL. */
static const IbKeyArt *find_painted_key(const IbTrackArt *art) {
  for (guint i = 0; art && i < art->keys->len; i++) {
    const IbKeyArt *key = ib_art_key(art, i);
    if (art->is_posed && !ib_key_art_is_insert(key))
      key = ib_art_key(art, key->art_key);
    if ((key->picture.pixels || key->pieces->len > 0) &&
        (!key->draws_strokes || ib_key_art_is_insert(key)))
      return key;
  }
  return NULL;
}

gboolean ib_svg_check(const IbPlan *plan, GError **error) {
  for (guint t = 0; t < ib_plan_art(plan)->tracks->len; t++) {
    const IbKeyArt *key = find_painted_key(ib_scene_art_track(ib_plan_art(plan), t));
    if (key)
      return ib_fail(error, IB_ERROR_INPUT,
                     _("SVG can move only strokes, and the key “%s” is made of pixels. Export as "
                       "GIF, WebP or a sprite sheet, or move the paths alone: set Draw to Paths "
                       "(“draw” to “strokes” in a script)."),
                     key->item->name);
  }
  return TRUE;
}

static void write_head(const IbStills *stills, const char *path, GString *svg) {
  IbRect canvas = stills->canvas;
  g_string_append_printf(svg,
                         "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                         "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                         "xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
                         "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\"",
                         canvas.width, canvas.height, canvas.width, canvas.height);
  if (stills->is_pixel_art)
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
  IbSvgAttribute attributes[G_N_ELEMENTS(types)] = {0};
  for (guint i = 0; i < timing->frames->len; i++) {
    IbAffine view = ib_plan_view(plan, ib_timing_frame(timing, i)->time);
    g_autofree char *x = ib_svg_number(view.shift.x, 2);
    g_autofree char *y = ib_svg_number(view.shift.y, 2);
    g_autofree char *shift = g_strjoin(" ", x, y, NULL);
    g_autofree char *angle = ib_svg_number(glm_deg(ib_angle(view.x)), 4);
    g_autofree char *zoom = ib_svg_number(ib_affine_zoom(view), 6);
    ib_svg_attribute_set(&attributes[0], &clock, shift);
    ib_svg_attribute_set(&attributes[1], &clock, angle);
    ib_svg_attribute_set(&attributes[2], &clock, zoom);
    clock.now += ib_timing_frame(timing, i)->delay;
  }
  for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
    ib_svg_attribute_open_transform(&attributes[i], types[i], &clock, svg);
    ib_svg_attribute_clear(&attributes[i]);
  }
  g_string_append_c(svg, '\n');
}

typedef struct {
  const IbPlan *plan;
  IbSvgClock clock;
  IbSvgStrokes *strokes;
  IbProgressFunc progress;
  IbDraft *draft;
  GString *svg; /* what is yet to be written to the draft */
} Writer;

/* `done` tracks of the `count` that are drawn come before this one. */
static gboolean write_strokes(Writer *writer, int track, guint done, guint count, GError **error) {
  const IbTiming *timing = ib_plan_timing(writer->plan);
  writer->clock.now = 0;
  for (guint i = 0; i < timing->frames->len; i++) {
    g_autoptr(IbDrawing) drawing =
        ib_plan_track_at(writer->plan, track, ib_timing_frame(timing, i)->time);
    /* The plan hides a key's strokes on its own frame in favour of its ink, but SVG needs them. */
    for (guint m = 0; m < drawing->strokes->len; m++)
      ib_drawing_stroke(drawing, m)->hidden = FALSE;
    gsize gathered = ib_svg_strokes_add(writer->strokes, drawing);
    writer->clock.now += ib_timing_frame(timing, i)->delay;
    if (gathered > FLUSH_SIZE || writer->clock.now == writer->clock.duration) {
      ib_svg_strokes_write(writer->strokes, writer->svg);
      if (!flush(writer->svg, writer->draft, error))
        return FALSE;
    }
    writer->progress((done + (i + 1.0) / timing->frames->len) / count);
  }
  return TRUE;
}

static gboolean write_tracks(Writer *writer, GError **error) {
  const IbSceneArt *art = ib_plan_art(writer->plan);
  for (guint t = art->first; t < art->end; t++) {
    const IbTrack *track = ib_scene_track(art->scene, t);
    if (!(track->kind == IB_TRACK_STILL
              ? ib_svg_write_picture(ib_track_key(track, 0)->picture, writer->svg, error)
              : write_strokes(writer, track->id, t - art->first, art->end - art->first, error)))
      return FALSE;
  }
  ib_svg_strokes_write_filters(writer->strokes, writer->svg);
  for (guint i = 0; i < art->stills->front->len; i++)
    if (!ib_svg_write_picture(g_array_index(art->stills->front, IbPicture, i), writer->svg, error))
      return FALSE;
  return TRUE;
}

gboolean ib_svg_write(const IbPlan *plan, gboolean repeats, IbProgressFunc progress, IbDraft *draft,
                      GError **error) {
  const IbStills *stills = ib_plan_stills(plan);
  gboolean has_camera = ib_plan_art(plan)->camera != NULL;
  ib_plan_prepare(plan);
  IbSvgColors colors = ib_svg_colors(stills);
  g_autoptr(GString) svg = g_string_new(NULL);
  Writer writer = {plan,  {.duration = ib_plan_timing(plan)->duration, .repeats = repeats},
                   NULL,  progress,
                   draft, svg};
  g_autoptr(IbSvgStrokes) strokes = writer.strokes = ib_svg_strokes_new(&colors, &writer.clock);
  write_head(stills, draft->target, svg);
  ib_svg_write_base_color(stills, &colors, svg);
  if (has_camera)
    open_camera(plan, writer.clock, svg);
  if (!ib_svg_write_behind(stills, svg, error) || !flush(svg, draft, error) ||
      !write_tracks(&writer, error))
    return FALSE;
  g_string_append(svg, has_camera ? "</g></g></g></svg>\n" : "</svg>\n");
  return flush(svg, draft, error);
}
