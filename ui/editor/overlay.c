/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/overlay.h"

#include <gtk/gtk.h>

#include "core/edit/bones.h"
#include "core/edit/pieces.h"
#include "ui/editor/bone-numbers.h"
#include "ui/editor/controls.h"

/* Turns of the colour wheel. Steps of the golden ratio keep any number of hues well apart. */
#define HUE_STEP 0.618034

/* Pixels of the screen. */
#define BONE_HALF_WIDTH 6
#define JOINT_RADIUS 4
#define HANDLE_RADIUS 6

/* More selected strokes than this would be one blue cloud, and slow to draw. */
#define MAX_GLOWS 24

/* The most pixels of the canvas that are searched to each side of a click. */
#define MAX_REACH 32

const GdkRGBA ib_accent_color = {0.16, 0.5, 0.96, 1}, ib_highlight_color = {1, 0.5, 0.05, 1};

static const GdkRGBA white = {1, 1, 1, 1}, shadow = {0, 0, 0, 0.7}, pinned = {0.88, 0.1, 0.15, 1};

static GdkRGBA faded(GdkRGBA color, double alpha) {
  color.alpha *= alpha;
  return color;
}

GdkRGBA ib_nth_color(guint n) {
  GdkRGBA color = {.alpha = 1};
  gtk_hsv_to_rgb(fmod(n * HUE_STEP, 1), 0.9, 0.85, &color.red, &color.green, &color.blue);
  return color;
}

float ib_line_distance(const IbLine *line, IbPoint point) {
  float least = ib_distance(point, line->points[0]);
  for (guint i = 0; i < ib_line_edges(line); i++)
    least = fminf(least, ib_segment_distance(point, line->points[i], ib_line_point(line, i + 1)));
  return least;
}

const IbDrawnStroke *ib_pick_stroke(const IbToolContext *context, const IbPreparedScene *prepared,
                                    const IbDrawing *drawing) {
  const IbDrawnStroke *nearest = NULL;
  float radius = IB_PICK_RADIUS * context->pixel, least = radius;
  for (guint i = 0; i < drawing->strokes->len; i++) {
    const IbDrawnStroke *drawn = ib_drawing_stroke(drawing, i);
    float distance = ib_line_distance(drawn->line, context->at) - drawn->style.pen.width / 2;
    if (drawn->line->closed && ib_style_has_fill(&drawn->style) &&
        ib_line_contains(drawn->line, context->at))
      distance = MIN(distance, radius);
    if (distance <= least && ib_prepared_drawn_chain(prepared, drawn)) {
      least = distance;
      nearest = drawn;
    }
  }
  return nearest;
}

int ib_pick_stroke_chain(const IbToolContext *context) {
  const IbDrawnStroke *drawn =
      ib_pick_stroke(context, context->edit->prepared, context->edit->drawing);
  return drawn ? ib_prepared_drawn_chain(context->edit->prepared, drawn) : 0;
}

int ib_pick_track_under(const IbToolContext *context) {
  const IbCanvasContent *content = context->content;
  const IbScene *scene = ib_session_scene(context->session);
  /* Art that is right under the pointer comes before a thin line that is near it. */
  int track = ib_pick_track(scene, content->list, context->on_canvas, 0);
  return track ? track
               : ib_pick_track(scene, content->list, context->on_canvas,
                               MIN(IB_PICK_RADIUS * context->pixel / 2, MAX_REACH));
}

void ib_restart_gesture(IbToolContext *context) {
  ib_edit_free(context->edit);
  context->edit = ib_session_edit(context->session);
}

gboolean ib_select_track_under(IbToolContext *context) {
  int track = ib_pick_track_under(context);
  if (!track || track == context->edit->scene->active->id)
    return FALSE;
  ib_session_select_track(context->session, track);
  ib_restart_gesture(context);
  return TRUE;
}

int ib_pick_bone(const IbToolContext *context, const IbBone *bones, guint n) {
  int nearest = -1;
  float least = (IB_PICK_RADIUS + BONE_HALF_WIDTH) * context->pixel;
  for (guint i = 0; i < n; i++) {
    float distance = ib_segment_distance(context->at, bones[i].head, bones[i].tail);
    if (distance < least) {
      least = distance;
      nearest = (int)i;
    }
  }
  return nearest;
}

IbLine *ib_drag_line(const IbToolContext *context, gboolean closed) {
  IbLine *line = ib_line_new(NULL, context->samples->len, closed);
  for (guint i = 0; i < line->n; i++)
    line->points[i] = g_array_index(context->samples, IbPenSample, i).at;
  return line;
}

void ib_cairo_line(cairo_t *cr, const IbLine *line) {
  cairo_move_to(cr, line->points[0].x, line->points[0].y);
  for (guint i = 0; i < line->n; i++)
    cairo_line_to(cr, line->points[i].x, line->points[i].y);
  if (line->closed)
    cairo_close_path(cr);
}

void ib_cairo_stroke(cairo_t *cr, const IbToolContext *context, GdkRGBA color, double width) {
  gdk_cairo_set_source_rgba(cr, &color);
  cairo_set_line_width(cr, width * context->pixel);
  cairo_stroke(cr);
}

void ib_draw_dot(cairo_t *cr, const IbToolContext *context, IbPoint at, double radius,
                 GdkRGBA color) {
  cairo_new_sub_path(cr);
  cairo_arc(cr, at.x, at.y, radius * context->pixel, 0, 2 * G_PI);
  gdk_cairo_set_source_rgba(cr, &color);
  cairo_fill_preserve(cr);
  ib_cairo_stroke(cr, context, shadow, 1);
}

void ib_draw_handle(cairo_t *cr, const IbToolContext *context, IbPoint at, double radius) {
  double half = radius * context->pixel;
  cairo_rectangle(cr, at.x - half, at.y - half, 2 * half, 2 * half);
  gdk_cairo_set_source_rgba(cr, &white);
  cairo_fill_preserve(cr);
  ib_cairo_stroke(cr, context, ib_accent_color, 1.5);
}

void ib_fade_canvas(cairo_t *cr, const IbToolContext *context) {
  IbRect canvas = ib_session_scene(context->session)->image->canvas;
  cairo_rectangle(cr, 0, 0, canvas.width, canvas.height);
  cairo_set_source_rgba(cr, 1, 1, 1, 0.85);
  cairo_fill(cr);
}

/* Draws a glow, and a line `core` screen pixels wide, which together show on ink of any colour. */
static void draw_chains(cairo_t *cr, const IbToolContext *context, const GArray *chains,
                        double core) {
  const IbDrawing *drawing = context->content->drawing;
  for (guint i = 0; chains->len > 0 && i < drawing->strokes->len; i++) {
    const IbDrawnStroke *drawn = ib_drawing_stroke(drawing, i);
    if (!ib_ids_have(chains, ib_prepared_drawn_chain(context->content->prepared, drawn)))
      continue;
    if (chains->len <= MAX_GLOWS) {
      ib_cairo_line(cr, drawn->line);
      ib_cairo_stroke(cr, context, faded(ib_accent_color, 0.3), 10);
    }
    ib_cairo_line(cr, drawn->line);
    ib_cairo_stroke(cr, context, ib_accent_color, core);
  }
}

void ib_draw_stroke_chain(cairo_t *cr, const IbToolContext *context, int chain) {
  g_autoptr(GArray) chains = g_array_append_val(ib_ids_new(), chain);
  draw_chains(cr, context, chains, 3);
}

void ib_draw_selection(cairo_t *cr, const IbToolContext *context) {
  g_autoptr(GArray) chains = ib_session_stroke_chains(context->session, context->content->prepared);
  draw_chains(cr, context, chains, 1);
}

void ib_draw_guides(cairo_t *cr, const IbToolContext *context) {
  const IbDrawing *drawing = context->content->drawing;
  for (guint i = 0; i < drawing->strokes->len; i++)
    if (ib_drawing_stroke(drawing, i)->hidden)
      ib_cairo_line(cr, ib_drawing_stroke(drawing, i)->line);
  ib_cairo_stroke(cr, context, ib_highlight_color, 1.5);
}

void ib_draw_live_stroke(cairo_t *cr, const IbToolContext *context, const IbStyle *style) {
  const IbPenSample *samples = (IbPenSample *)context->samples->data;
  GdkRGBA color = ib_color_to_rgba(style->color, ib_session_scene(context->session)->image->format);
  color.alpha = 1;
  for (guint i = 1; i < context->samples->len; i++) {
    cairo_move_to(cr, samples[i - 1].at.x, samples[i - 1].at.y);
    cairo_line_to(cr, samples[i].at.x, samples[i].at.y);
    ib_cairo_stroke(cr, context, color,
                    MAX(style->pen.width * ib_pen_factor(samples[i].pressure) / context->pixel, 1));
  }
}

/* A bone is drawn as a kite that is widest near its head, about which it turns. */
void ib_draw_bone(cairo_t *cr, const IbToolContext *context, IbBone bone, GdkRGBA color) {
  float half_width = MIN(BONE_HALF_WIDTH * context->pixel, ib_bone_length(&bone) / 5);
  IbPoint along = ib_unit(ib_bone_vector(&bone)),
          widest = ib_step(bone.head, along, 2 * half_width);
  IbPoint corners[] = {bone.head, ib_step(widest, ib_perpendicular(along), half_width), bone.tail,
                       ib_step(widest, ib_perpendicular(along), -half_width)};
  g_autoptr(IbLine) kite = ib_line_new(corners, G_N_ELEMENTS(corners), TRUE);
  ib_cairo_line(cr, kite);
  GdkRGBA fill = faded(color, 0.6);
  gdk_cairo_set_source_rgba(cr, &fill);
  cairo_fill_preserve(cr);
  ib_cairo_stroke(cr, context, shadow, 1);
}

void ib_draw_skeleton(cairo_t *cr, const IbToolContext *context) {
  const IbBone *bones = context->content->prepared
                            ? ib_edit_bones(context->content->prepared, context->content->drawing)
                            : NULL;
  if (!bones)
    return;
  const IbSkeleton *skeleton = context->content->prepared->skeleton;
  const IbSession *session = context->session;
  int piece = session->shows_bone_numbers ? session->pointed_piece : 0;
  g_autoptr(GArray) marked =
      piece ? ib_prepared_piece_bones(context->content->prepared, piece, session->time)
            : ib_ids_new();
  if (!piece && session->bone >= 0)
    ib_ids_add(marked, session->bone);
  for (guint i = 0; i < skeleton->n; i++)
    ib_draw_bone(cr, context, bones[i],
                 ib_ids_have(marked, (int)i) ? ib_highlight_color : ib_accent_color);
  for (guint i = 0; i < skeleton->n; i++) {
    gboolean is_end = skeleton->links[i].children == 0;
    gboolean is_pinned = ib_scene_is_pinned(ib_session_scene(session), ib_session_key_time(session),
                                            ib_bone_tail(skeleton, i));
    ib_draw_dot(cr, context, bones[i].tail, is_end || is_pinned ? HANDLE_RADIUS : JOINT_RADIUS,
                is_pinned ? pinned : white);
  }
  for (guint i = 0; i < skeleton->n; i++) {
    if (skeleton->links[i].parent >= 0)
      continue;
    float half = HANDLE_RADIUS * context->pixel;
    cairo_rectangle(cr, bones[i].head.x - half, bones[i].head.y - half, 2 * half, 2 * half);
    cairo_set_source_rgb(cr, 1, 0.85, 0.2);
    cairo_fill_preserve(cr);
    ib_cairo_stroke(cr, context, shadow, 1);
  }
  if (session->shows_bone_numbers)
    ib_draw_bone_numbers(cr, bones, skeleton->n, marked, &ib_highlight_color);
}

void ib_draw_trail(cairo_t *cr, const IbToolContext *context) {
  const GArray *trail = context->content->trail;
  if (!trail || trail->len == 0)
    return;
  g_autoptr(IbLine) line = ib_line_new((IbPoint *)trail->data, trail->len, FALSE);
  ib_cairo_line(cr, line);
  ib_cairo_stroke(cr, context, faded(ib_highlight_color, 0.6), 1);
  for (guint i = 0; i < line->n; i++) {
    cairo_move_to(cr, line->points[i].x, line->points[i].y);
    cairo_close_path(cr);
  }
  ib_cairo_stroke(cr, context, ib_highlight_color, 4);
}
