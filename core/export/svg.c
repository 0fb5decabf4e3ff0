/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An SVG that is animated with SMIL, and has no script. Each attribute changes in discrete steps,
 * so that the file plays the same frames as the other formats. */

#include <glib/gi18n-lib.h>

#include "core/art/group-parts.h"
#include "core/art/stills.h"
#include "core/export/svg-modes.h"
#include "core/export/svg-papers.h"
#include "core/export/svg-stills.h"
#include "core/export/svg-strokes.h"
#include "core/export/svg-transform.h"
#include "core/export/writer.h"
#include "core/image/moments.h"
#include "core/motion/moment.h"

/* Bytes of strokes that are gathered before they are written out, which bounds the memory. */
#define FLUSH_SIZE (2 << 20)

/* A key whose pixels would have to be drawn, or NULL. */
static const IbKeyArt *find_painted_key(const IbTrackArt *art) {
  for (guint i = 0; art && i < art->keys->len; i++) {
    const IbKeyArt *key = ib_art_key(art, i);
    if (art->is_posed && !ib_key_art_is_insert(key))
      key = key->shows;
    if ((key->picture.pixels || key->pieces->len > 0) &&
        (!key->draws_strokes || ib_key_art_is_insert(key)))
      return key;
  }
  return NULL;
}

/* Whether the track only ever shows one of its keys' pictures, with no in-betweens. */
static gboolean shows_pictures(const IbTrackArt *art) {
  gboolean shows = !art->is_posed && find_painted_key(art);
  for (guint k = 0; shows && k < art->keys->len; k++) {
    const IbKeyArt *key = ib_art_key(art, k);
    shows = (k >= ib_art_gaps(art) || key->gap.easing == IB_EASING_HOLD) &&
            !ib_key_art_is_retouched(key) && (key->picture.pixels || key->strokes->len == 0);
  }
  return shows;
}

static gboolean refuse_pixels(const char *key, GError **error) {
  return ib_fail(
      error, IB_ERROR_INPUT,
      _("SVG cannot draw in-betweens of pixels, and the key “%s” is made of pixels. Export as "
        "GIF, WebP or a sprite sheet, or move the paths alone: set Draw to Paths "
        "(“draw” to “strokes” in a script)."),
      key);
}

/* A picture can only be shown and placed whole. */
static gboolean check(const IbPlan *plan, const IbExportOptions *options G_GNUC_UNUSED,
                      GError **error) {
  for (guint t = 0; t < ib_plan_art(plan)->tracks->len; t++) {
    const IbTrackArt *art = ib_scene_art_track(ib_plan_art(plan), t);
    if (find_painted_key(art) && !shows_pictures(art))
      return refuse_pixels(find_painted_key(art)->item->name, error);
  }
  for (guint i = 0; i < ib_plan_timing(plan)->frames->len; i++)
    if (ib_plan_retouched_frame(plan, i))
      return refuse_pixels(ib_plan_retouched_frame(plan, i)->item.name, error);
  return TRUE;
}

static void write_head(const IbExportJob *job, GString *svg) {
  const IbStills *stills = ib_plan_stills(job->plan);
  IbRect canvas = stills->canvas, size = ib_export_job_size(job);
  g_string_append_printf(svg,
                         "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                         "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                         "xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
                         "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\"",
                         size.width, size.height, canvas.width, canvas.height);
  if (stills->is_pixel_art)
    g_string_append(svg, " shape-rendering=\"crispEdges\" image-rendering=\"pixelated\"");

  g_autofree char *name = g_filename_display_basename(job->path);
  g_autofree char *stem = ib_path_stem(name);
  g_autofree char *title = ib_svg_escape(stem);
  g_string_append_printf(svg, ">\n<title>%s</title>\n", title);
}

/* Returns how many groups it has opened. */
static guint open_camera(const IbPlan *plan, IbSvgClock clock, GString *svg) {
  const IbTiming *timing = ib_plan_timing(plan);
  g_auto(IbSvgTransform) view = {0};
  for (guint i = 0; i < timing->frames->len; i++) {
    ib_svg_transform_set(&view, &clock, ib_plan_view(plan, ib_timing_frame(timing, i)->time));
    clock.now += ib_timing_frame(timing, i)->delay;
  }
  return ib_svg_transform_open(&view, &clock, svg);
}

static void close_groups(guint count, GString *svg) {
  while (count-- > 0)
    g_string_append(svg, "</g>");
}

typedef struct {
  const IbPlan *plan;
  IbSvgClock clock;
  const IbSvgColors *colors;
  IbSvgStrokes *strokes;
  const IbExportJob *job;
  IbSpool *spool;
  GString *svg; /* what is yet to be written to the spool */
} Writer;

static void flush(Writer *writer) {
  ib_spool_write(writer->spool, writer->svg->str, writer->svg->len);
  g_string_truncate(writer->svg, 0);
}

/* The colour for which the track's opacity is made to look right. */
static IbColor typical_color(const IbTrackArt *art) {
  const IbKeyArt *key = ib_art_key(art, 0);
  IbMoments moments = {0};
  if (key->picture.pixels)
    ib_moments_add_pixels(&moments, key->picture.pixels);
  if (moments.mass > 0)
    return ib_moments_color(&moments);
  const IbStyle *style =
      key->strokes->len > 0 ? &((IbStroke *)key->strokes->pdata[0])->style : NULL;
  IbColor color = !style ? (IbColor){0} : ib_style_has_fill(style) ? style->fill : style->color;
  return color.a > 0 ? ib_color_scale(color, 1 / color.a) : (IbColor){.a = 1};
}

/* Whether the track is ever scaled more one way than another. A browser would then squash its pen
 * too, where the frames keep a round one. */
static gboolean is_ever_squashed(const IbPlan *plan, guint track) {
  const IbTiming *timing = ib_plan_timing(plan);
  for (guint i = 0; i < timing->frames->len; i++) {
    IbAffine a = ib_plan_placement(plan, track, ib_timing_frame(timing, i)->time).transform;
    if (ib_dot(a.x, a.x) + ib_dot(a.y, a.y) > 2.001f * fabsf(ib_affine_area(a)))
      return TRUE;
  }
  return FALSE;
}

/* Returns how many groups it has opened. A group that fades blends as one, so it takes the mode. */
static guint open_placement(Writer *writer, guint track, gboolean with_transform) {
  const IbTiming *timing = ib_plan_timing(writer->plan);
  const IbTrackArt *art = ib_scene_art_track(ib_plan_art(writer->plan), track);
  IbColor color = typical_color(art);
  g_auto(IbSvgTransform) transform = {0};
  IbSvgAttribute opacity = {0};
  writer->clock.now = 0;
  for (guint i = 0; i < timing->frames->len; i++) {
    IbPlacement placement =
        ib_plan_placement(writer->plan, track, ib_timing_frame(timing, i)->time);
    IbPoint shift = placement.transform.shift;
    if (art->settings.pixel_art)
      placement.transform.shift = ib_point(roundf(shift.x), roundf(shift.y));
    ib_svg_transform_set(&transform, &writer->clock, placement.transform);
    g_autofree char *value =
        ib_svg_number(ib_svg_opacity(writer->colors, color, placement.opacity), 3);
    ib_svg_attribute_set(&opacity, &writer->clock, value);
    writer->clock.now += ib_timing_frame(timing, i)->delay;
  }
  g_autofree char *class = ib_svg_mode_attribute(ib_art_key(art, 0)->picture.blend);
  ib_svg_attribute_open_group(&opacity, "opacity", class, &writer->clock, writer->svg);
  return 1 + (with_transform ? ib_svg_transform_open(&transform, &writer->clock, writer->svg) : 0);
}

/* Writes the picture, or if `group` is not NULL, the layers of that Pass through group. */
static gboolean write_layer(Writer *writer, IbPicture picture, const IbLayer *group,
                            GError **error) {
  if (!group)
    return !picture.pixels || ib_svg_write_picture(picture, writer->svg, error);
  g_autoptr(GArray) parts = ib_group_parts(group);
  ib_pieces_mask(parts, group->mask);
  for (guint i = 0; i < parts->len; i++) {
    IbPicture part = g_array_index(parts, IbPiece, i).picture;
    part.opacity *= picture.opacity;
    if (!ib_svg_write_picture(part, writer->svg, error))
      return FALSE;
  }
  return TRUE;
}

/* Each key's picture is stored once, and is displayed on the frames that show it. */
static gboolean write_pictures(Writer *writer, const IbTrackArt *art, GError **error) {
  const IbTiming *timing = ib_plan_timing(writer->plan);
  for (guint k = 0; k < art->keys->len; k++) {
    const IbKeyArt *key = ib_art_key(art, k);
    if (!key->picture.pixels && !art->moves_masks)
      continue;
    IbSvgAttribute display = {0};
    writer->clock.now = 0;
    for (guint i = 0; i < timing->frames->len; i++) {
      IbMoment moment = ib_moment_in_scene(art, ib_timing_frame(timing, i)->time);
      ib_svg_attribute_set(&display, &writer->clock,
                           ib_moment_nearer_key(&moment) == key ? "inline" : "none");
      writer->clock.now += ib_timing_frame(timing, i)->delay;
    }
    ib_svg_attribute_open_group(&display, "display", "", &writer->clock, writer->svg);
    if (!write_layer(writer, art->moves_masks ? key->layer->picture : key->picture,
                     key->passes_through ? key->layer : NULL, error))
      return FALSE;
    close_groups(1, writer->svg);
    flush(writer);
  }
  return TRUE;
}

/* With `is_placed`, the track's transform is applied to the strokes themselves. */
static gboolean write_strokes(Writer *writer, guint track, gboolean is_placed, GError **error) {
  const IbSceneArt *art = ib_plan_art(writer->plan);
  const IbTiming *timing = ib_plan_timing(writer->plan);
  if (!ib_svg_write_papers(ib_scene_art_track(art, track), timing, writer->clock, writer->colors,
                           writer->svg, error))
    return FALSE;
  writer->clock.now = 0;
  for (guint i = 0; i < timing->frames->len; i++) {
    g_autoptr(IbDrawing) drawing =
        ib_plan_track_shown(writer->plan, track, ib_timing_frame(timing, i)->time);
    /* The plan hides a key's strokes on its own frame in favour of its ink, but SVG needs them. */
    for (guint m = 0; m < drawing->strokes->len; m++)
      ib_drawing_stroke(drawing, m)->hidden = FALSE;
    g_autoptr(IbDrawing) placed =
        is_placed ? ib_drawing_viewed(drawing, ib_affine_identity()) : NULL;
    gsize gathered = ib_svg_strokes_add(writer->strokes, placed ? placed : drawing);
    writer->clock.now += ib_timing_frame(timing, i)->delay;
    if (gathered > FLUSH_SIZE || writer->clock.now == writer->clock.duration) {
      ib_svg_strokes_write(writer->strokes, writer->svg);
      flush(writer);
    }
    double share = (track - art->first + (i + 1.0) / timing->frames->len) / (art->end - art->first);
    if (!ib_export_job_report(writer->job, writer->spool, share, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean write_track(Writer *writer, guint index, GError **error) {
  const IbTrack *track = ib_scene_track(ib_plan_scene(writer->plan), index);
  const IbTrackArt *art = ib_scene_art_track(ib_plan_art(writer->plan), index);
  if (!art)
    return write_layer(writer, ib_track_key(track, 0)->picture,
                       ib_still_passing_group(ib_plan_scene(writer->plan), track), error);
  gboolean places_strokes = !shows_pictures(art) && is_ever_squashed(writer->plan, index);
  guint groups = ib_track_is_placed(track) || ib_track_comes_or_goes(track)
                     ? open_placement(writer, index, !places_strokes)
                     : 0;
  if (!(shows_pictures(art) ? write_pictures(writer, art, error)
                            : write_strokes(writer, index, places_strokes, error)))
    return FALSE;
  close_groups(groups, writer->svg);
  return TRUE;
}

static gboolean write_tracks(Writer *writer, GError **error) {
  const IbSceneArt *art = ib_plan_art(writer->plan);
  for (guint t = art->first; t < art->end; t++)
    if (!write_track(writer, t, error))
      return FALSE;
  ib_svg_strokes_write_filters(writer->strokes, writer->svg);
  for (guint i = 0; i < art->stills->front->len; i++)
    if (!ib_svg_write_picture(g_array_index(art->stills->front, IbPicture, i), writer->svg, error))
      return FALSE;
  return TRUE;
}

static gboolean write_svg(const IbExportJob *job, IbSpool *spool, GError **error) {
  const IbPlan *plan = job->plan;
  const IbStills *stills = ib_plan_stills(plan);
  ib_plan_prepare(plan);
  IbSvgColors colors = ib_svg_colors(stills);
  g_autoptr(GString) svg = g_string_new(NULL);
  IbSvgClock clock = {.duration = ib_plan_timing(plan)->duration, .repeats = job->options.repeat};
  Writer writer = {plan, clock, &colors, .job = job, spool, svg};
  g_autoptr(IbSvgStrokes) strokes = writer.strokes = ib_svg_strokes_new(&colors, &writer.clock);
  write_head(job, svg);
  ib_svg_write_mode_classes(plan, svg);
  ib_svg_warn(plan, job->warnings);
  ib_svg_write_base_color(stills, &colors, svg);
  guint groups = open_camera(plan, clock, svg);
  if (!ib_svg_write_behind(stills, svg, error) || !write_tracks(&writer, error))
    return FALSE;
  close_groups(groups, svg);
  g_string_append(svg, "</svg>\n");
  flush(&writer);
  ib_spool_end_file(spool);
  return TRUE;
}

const IbWriter ib_svg_writer = {&ib_clock_milliseconds, .check = check, .write = write_svg};
