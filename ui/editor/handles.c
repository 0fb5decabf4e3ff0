/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/handles.h"

#include "ui/editor/overlay.h"

/* Pixels of the screen. */
#define KNOB_DISTANCE 24
#define PIVOT_RADIUS 6
#define TRAIL_REACH 6
#define SMALL_SIDE 44

/* Handles are kept at least this far apart, so that a tiny track can be held between them. */
#define LEAST_SIDE 28

static const GdkRGBA white = {1, 1, 1, 1};

static IbPoint middle_of_side(const IbHandles *handles, int side) {
  return ib_lerp(handles->corners[side], handles->corners[(side + 1) % 4], 0.5f);
}

/* Half of one side of the box, which runs along `otherwise` if the track is flattened. */
static IbPoint half_side(IbPoint side, IbPoint otherwise, float pixel) {
  IbPoint along = ib_norm(side) > 0 ? ib_unit(side) : otherwise;
  return ib_scale(along, MAX(ib_norm(side), LEAST_SIDE * pixel) / 2);
}

static gboolean is_in_shot(const IbToolContext *context, IbPoint point) {
  point = ib_affine_apply(context->content->list->view, point);
  return ib_rect_covers(ib_session_scene(context->session)->image->canvas,
                        ib_rect_around(&point, 1, 0));
}

/* The knob stands above the box. Where that would put it out of the frame, and so perhaps out of
 * sight, it hangs below. The camera's frame may fill the view, so its knob is inside. */
static void place_knob(IbHandles *handles, IbPoint down, const IbToolContext *context) {
  IbPoint step = ib_scale(ib_unit(down), KNOB_DISTANCE * context->pixel);
  IbPoint top = middle_of_side(handles, 0), bottom = middle_of_side(handles, 2);
  gboolean is_below = !handles->is_camera && !is_in_shot(context, ib_sub(top, step)) &&
                      is_in_shot(context, ib_add(bottom, step));
  handles->stem = is_below ? bottom : top;
  handles->knob = ib_step(handles->stem, step, is_below || handles->is_camera ? 1 : -1);
}

IbHandles ib_handles_find(const IbToolContext *context) {
  const IbCanvasContent *content = context->content;
  const IbScene *scene = ib_session_scene(context->session);
  IbHandles handles = {.is_camera = context->session->tool == &ib_camera_tool};
  IbRect box = handles.is_camera ? scene->image->canvas : content->placement.bounds;
  IbAffine map = handles.is_camera ? content->placement.shot : content->placement.state.transform;
  gboolean is_current =
      content->placement.trail && content->prepared->scene->active->id == scene->active->id;
  handles.is_shown = handles.is_camera
                         ? ib_affine_area(map) != 0
                         : is_current && !ib_rect_is_empty(box) && !scene->active->is_hidden;
  IbPoint centre = ib_affine_apply(map, ib_rect_centre(box));
  IbPoint across = half_side(ib_scale(map.x, box.width), ib_point(1, 0), context->pixel);
  IbPoint down = half_side(ib_scale(map.y, box.height), ib_point(0, 1), context->pixel);
  for (int i = 0; i < 4; i++)
    handles.corners[i] =
        ib_step(ib_step(centre, across, i == 1 || i == 2 ? 1 : -1), down, i < 2 ? -1 : 1);
  handles.has_all =
      !handles.is_camera && 2 * MIN(ib_norm(across), ib_norm(down)) >= SMALL_SIDE * context->pixel;
  place_knob(&handles, down, context);
  handles.pivot = is_current && handles.is_camera == (scene->active->kind == IB_TRACK_CAMERA)
                      ? ib_state_pivot(&content->placement.state)
                      : centre;
  return handles;
}

IbHandle ib_handles_pick(const IbHandles *handles, const IbToolContext *context) {
  if (!handles->is_shown)
    return IB_HANDLE_NONE;
  float radius = IB_PICK_RADIUS * context->pixel;
  if (ib_distance(context->at, handles->knob) < radius)
    return IB_HANDLE_KNOB;
  for (int i = 0; i < 4; i++)
    if (ib_distance(context->at, handles->corners[i]) < radius)
      return IB_HANDLE_CORNER;
    else if (handles->has_all && ib_distance(context->at, middle_of_side(handles, i)) < radius)
      return i % 2 ? IB_HANDLE_SIDE : IB_HANDLE_END;
  g_autoptr(IbLine) outline = ib_line_new(handles->corners, 4, TRUE);
  return ib_line_contains(outline, context->at) || ib_line_distance(outline, context->at) < radius
             ? IB_HANDLE_BODY
             : IB_HANDLE_NONE;
}

static const GArray *shown_trail(const IbToolContext *context) {
  const IbCanvasContent *content = context->content;
  const IbTrack *track = ib_session_scene(context->session)->active;
  gboolean is_own = content->placement.trail && content->prepared->scene->active->id == track->id &&
                    (track->kind == IB_TRACK_CAMERA) == (context->session->tool == &ib_camera_tool);
  return is_own && content->placement.trail->len > 1 ? content->placement.trail : NULL;
}

const IbTrailPoint *ib_trail_pick(const IbToolContext *context) {
  const GArray *trail = shown_trail(context);
  const IbTrailPoint *points = trail ? (IbTrailPoint *)trail->data : NULL, *nearest = NULL;
  float reach = TRAIL_REACH * context->pixel, least = G_MAXFLOAT;
  for (guint i = 0; trail && i < trail->len; i++) {
    float distance = ib_distance(context->at, points[i].at);
    if (points[i].is_key && distance < reach)
      return &points[i];
    if (!points[i].is_key && distance < least &&
        MIN(ib_segment_distance(context->at, points[i - 1].at, points[i].at),
            ib_segment_distance(context->at, points[i].at, points[i + 1].at)) < reach) {
      least = distance;
      nearest = &points[i];
    }
  }
  return nearest;
}

static void draw_trail(const GArray *trail, const IbToolContext *context, cairo_t *cr) {
  const IbTrailPoint *points = (IbTrailPoint *)trail->data;
  for (guint i = 0; i < trail->len; i++)
    cairo_line_to(cr, points[i].at.x, points[i].at.y);
  ib_cairo_stroke(cr, context, ib_highlight_color, 1);
  for (guint i = 0; i < trail->len; i++) {
    cairo_move_to(cr, points[i].at.x, points[i].at.y);
    cairo_close_path(cr);
  }
  ib_cairo_stroke(cr, context, ib_highlight_color, 3);
  for (guint i = 0; i < trail->len; i++)
    if (points[i].is_key)
      ib_draw_dot(cr, context, points[i].at, 4, white);
}

void ib_draw_pivot(cairo_t *cr, const IbToolContext *context, IbPoint at) {
  double radius = PIVOT_RADIUS * context->pixel;
  for (int coat = 0; coat < 2; coat++) {
    cairo_arc(cr, at.x, at.y, radius, 0, 2 * G_PI);
    cairo_move_to(cr, at.x - 1.6 * radius, at.y);
    cairo_rel_line_to(cr, 3.2 * radius, 0);
    cairo_move_to(cr, at.x, at.y - 1.6 * radius);
    cairo_rel_line_to(cr, 0, 3.2 * radius);
    ib_cairo_stroke(cr, context, coat ? ib_accent_color : white, coat ? 1.2 : 3);
  }
}

/* What the camera does not film is dimmed. */
static void dim_outside(const IbLine *frame, const IbToolContext *context, cairo_t *cr) {
  IbRect canvas = ib_session_scene(context->session)->image->canvas;
  cairo_save(cr);
  cairo_rectangle(cr, 0, 0, canvas.width, canvas.height);
  cairo_clip_preserve(cr);
  ib_cairo_line(cr, frame);
  cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_set_source_rgba(cr, 0, 0, 0, 0.45);
  cairo_fill(cr);
  cairo_restore(cr);
}

void ib_handles_draw(const IbHandles *handles, const IbToolContext *context, cairo_t *cr) {
  if (!handles->is_shown)
    return;
  g_autoptr(IbLine) outline = ib_line_new(handles->corners, 4, TRUE);
  if (handles->is_camera)
    dim_outside(outline, context, cr);
  if (shown_trail(context))
    draw_trail(shown_trail(context), context, cr);
  ib_cairo_line(cr, outline);
  cairo_move_to(cr, handles->stem.x, handles->stem.y);
  cairo_line_to(cr, handles->knob.x, handles->knob.y);
  ib_cairo_stroke(cr, context, ib_accent_color, 1.2);
  ib_draw_dot(cr, context, handles->knob, 5.5, ib_highlight_color);
  for (int i = 0; i < 4; i++) {
    ib_draw_handle(cr, context, handles->corners[i], 4);
    if (handles->has_all)
      ib_draw_handle(cr, context, middle_of_side(handles, i), 2.5);
  }
  if (handles->has_all)
    ib_draw_pivot(cr, context, handles->pivot);
}
