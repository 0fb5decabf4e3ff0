/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/overlay.h"

#include <gtk/gtk.h>

#include "core/edit/bones.h"
#include "ui/editor/controls.h"

/* The golden ratio's share of the colour wheel never comes back near a hue already used. */
#define HUE_STEP 0.618034

/* Pixels of the screen. */
#define BONE_GIRTH 6
#define JOINT_RADIUS 4
#define HANDLE_RADIUS 6

/* More selected strokes than this would be one blue cloud, and slow to draw. */
#define MOST_GLOWS 24

const GdkRGBA ib_accent = {0.16, 0.5, 0.96, 1}, ib_contrast = {1, 0.5, 0.05, 1};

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

const IbMark *ib_hand_mark(const IbHand *hand, const IbTake *take, const IbDrawing *drawing) {
  const IbMark *nearest = NULL;
  float grip = IB_GRIP * hand->pixel, least = grip;
  for (guint i = 0; i < drawing->marks->len; i++) {
    const IbMark *mark = ib_drawing_mark(drawing, i);
    float distance = ib_line_distance(mark->line, hand->at) - mark->style.pen.width / 2;
    if (mark->line->closed && ib_style_has_fill(&mark->style) &&
        ib_line_contains(mark->line, hand->at))
      distance = MIN(distance, grip);
    if (distance <= least && ib_take_mark_thread(take, mark)) {
      least = distance;
      nearest = mark;
    }
  }
  return nearest;
}

int ib_hand_thread(const IbHand *hand) {
  const IbMark *mark = ib_hand_mark(hand, hand->edit->take, hand->edit->drawing);
  return mark ? ib_take_mark_thread(hand->edit->take, mark) : 0;
}

int ib_hand_bone(const IbHand *hand, const IbBone *bones, guint n) {
  int nearest = -1;
  float least = (IB_GRIP + BONE_GIRTH) * hand->pixel;
  for (guint i = 0; i < n; i++) {
    float distance = ib_segment_distance(hand->at, bones[i].head, bones[i].tail);
    if (distance < least) {
      least = distance;
      nearest = (int)i;
    }
  }
  return nearest;
}

IbLine *ib_hand_line(const IbHand *hand, gboolean closed) {
  IbLine *line = ib_line_new(NULL, hand->trace->len, closed);
  for (guint i = 0; i < line->n; i++)
    line->points[i] = g_array_index(hand->trace, IbPenSample, i).at;
  return line;
}

void ib_trace_line(cairo_t *cr, const IbLine *line) {
  cairo_move_to(cr, line->points[0].x, line->points[0].y);
  for (guint i = 0; i < line->n; i++)
    cairo_line_to(cr, line->points[i].x, line->points[i].y);
  if (line->closed)
    cairo_close_path(cr);
}

void ib_stroke_in(cairo_t *cr, const IbHand *hand, GdkRGBA color, double width) {
  gdk_cairo_set_source_rgba(cr, &color);
  cairo_set_line_width(cr, width * hand->pixel);
  cairo_stroke(cr);
}

void ib_draw_dot(cairo_t *cr, const IbHand *hand, IbPoint at, double radius, GdkRGBA color) {
  cairo_new_sub_path(cr);
  cairo_arc(cr, at.x, at.y, radius * hand->pixel, 0, 2 * G_PI);
  gdk_cairo_set_source_rgba(cr, &color);
  cairo_fill_preserve(cr);
  ib_stroke_in(cr, hand, shadow, 1);
}

void ib_draw_veil(cairo_t *cr, const IbHand *hand) {
  IbRect canvas = ib_session_work(hand->session)->image->canvas;
  cairo_rectangle(cr, 0, 0, canvas.width, canvas.height);
  cairo_set_source_rgba(cr, 1, 1, 1, 0.85);
  cairo_fill(cr);
}

/* A glow, and a core of that width, which shows on ink of any colour. */
static void draw_threads(cairo_t *cr, const IbHand *hand, const GArray *threads, double core) {
  const IbDrawing *drawing = hand->sight->drawing;
  for (guint i = 0; threads->len > 0 && i < drawing->marks->len; i++) {
    const IbMark *mark = ib_drawing_mark(drawing, i);
    if (!ib_ids_have(threads, ib_take_mark_thread(hand->sight->take, mark)))
      continue;
    if (threads->len <= MOST_GLOWS) {
      ib_trace_line(cr, mark->line);
      ib_stroke_in(cr, hand, faded(ib_accent, 0.3), 10);
    }
    ib_trace_line(cr, mark->line);
    ib_stroke_in(cr, hand, ib_accent, core);
  }
}

void ib_draw_thread(cairo_t *cr, const IbHand *hand, int thread) {
  g_autoptr(GArray) threads = g_array_append_val(ib_ids_new(), thread);
  draw_threads(cr, hand, threads, 3);
}

void ib_draw_selection(cairo_t *cr, const IbHand *hand) {
  g_autoptr(GArray) threads = ib_session_threads(hand->session, hand->sight->take);
  draw_threads(cr, hand, threads, 1);
}

void ib_draw_guides(cairo_t *cr, const IbHand *hand) {
  const IbDrawing *drawing = hand->sight->drawing;
  for (guint i = 0; i < drawing->marks->len; i++)
    if (ib_drawing_mark(drawing, i)->hidden)
      ib_trace_line(cr, ib_drawing_mark(drawing, i)->line);
  ib_stroke_in(cr, hand, ib_contrast, 1.5);
}

void ib_draw_wet_ink(cairo_t *cr, const IbHand *hand, const IbStyle *style) {
  const IbPenSample *samples = (IbPenSample *)hand->trace->data;
  GdkRGBA color = ib_color_to_rgba(style->color, ib_session_work(hand->session)->image->format);
  color.alpha = 1;
  for (guint i = 1; i < hand->trace->len; i++) {
    cairo_move_to(cr, samples[i - 1].at.x, samples[i - 1].at.y);
    cairo_line_to(cr, samples[i].at.x, samples[i].at.y);
    ib_stroke_in(cr, hand, color,
                 MAX(style->pen.width * ib_pen_factor(samples[i].pressure) / hand->pixel, 1));
  }
}

/* A kite, widest near the joint that it turns about. */
void ib_draw_bone(cairo_t *cr, const IbHand *hand, IbBone bone, GdkRGBA color) {
  float girth = MIN(BONE_GIRTH * hand->pixel, ib_bone_length(&bone) / 5);
  IbPoint along = ib_unit(ib_bone_vector(&bone)), waist = ib_step(bone.head, along, 2 * girth);
  IbPoint corners[] = {bone.head, ib_step(waist, ib_perpendicular(along), girth), bone.tail,
                       ib_step(waist, ib_perpendicular(along), -girth)};
  g_autoptr(IbLine) kite = ib_line_new(corners, G_N_ELEMENTS(corners), TRUE);
  ib_trace_line(cr, kite);
  GdkRGBA fill = faded(color, 0.6);
  gdk_cairo_set_source_rgba(cr, &fill);
  cairo_fill_preserve(cr);
  ib_stroke_in(cr, hand, shadow, 1);
}

void ib_draw_skeleton(cairo_t *cr, const IbHand *hand) {
  const IbBone *bones =
      hand->sight->take ? ib_edit_bones(hand->sight->take, hand->sight->drawing) : NULL;
  if (!bones)
    return;
  const IbSkeleton *skeleton = hand->sight->take->skeleton;
  const IbSession *session = hand->session;
  for (guint i = 0; i < skeleton->n; i++)
    ib_draw_bone(cr, hand, bones[i], (int)i == session->bone ? ib_contrast : ib_accent);
  for (guint i = 0; i < skeleton->n; i++) {
    gboolean is_end = skeleton->links[i].children == 0;
    gboolean is_pinned =
        ib_work_is_pinned(ib_session_work(session), session->time, ib_bone_tail(skeleton, i));
    ib_draw_dot(cr, hand, bones[i].tail, is_end || is_pinned ? HANDLE_RADIUS : JOINT_RADIUS,
                is_pinned ? pinned : white);
  }
  for (guint i = 0; i < skeleton->n; i++) {
    if (skeleton->links[i].parent >= 0)
      continue;
    float half = HANDLE_RADIUS * hand->pixel;
    cairo_rectangle(cr, bones[i].head.x - half, bones[i].head.y - half, 2 * half, 2 * half);
    cairo_set_source_rgb(cr, 1, 0.85, 0.2);
    cairo_fill_preserve(cr);
    ib_stroke_in(cr, hand, shadow, 1);
  }
}

void ib_draw_trail(cairo_t *cr, const IbHand *hand) {
  const GArray *trail = hand->sight->trail;
  if (!trail || trail->len == 0)
    return;
  g_autoptr(IbLine) line = ib_line_new((IbPoint *)trail->data, trail->len, FALSE);
  ib_trace_line(cr, line);
  ib_stroke_in(cr, hand, faded(ib_contrast, 0.6), 1);
  for (guint i = 0; i < line->n; i++) {
    cairo_move_to(cr, line->points[i].x, line->points[i].y);
    cairo_close_path(cr);
  }
  ib_stroke_in(cr, hand, ib_contrast, 4);
}
