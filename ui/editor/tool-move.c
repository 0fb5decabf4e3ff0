/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The Move tool, and the Camera tool, which is the same for the camera's frame. */

#include <glib/gi18n-lib.h>

#include "core/edit/placement.h"
#include "core/edit/tracks.h"
#include "ui/editor/controls.h"
#include "ui/editor/handles.h"
#include "ui/editor/overlay.h"

/* With the primary modifier, degrees and factors snap to multiples of these. */
#define ANGLE_STEP 15
#define SCALE_STEP 0.1

/* The least size of the camera's frame, as a factor. */
#define MIN_SHOT 0.02

typedef struct {
  IbHandle handle;
  IbTransformState before;  /* at the time that is changed */
  double time;              /* of the point of the trail that is held */
  IbPoint pivot, last;      /* on the canvas; `last` is the pointer */
  double turned;            /* degrees so far, which may be more than a turn */
  gboolean adds_camera;     /* so the drag joins that undo step */
  gboolean yields_to_click; /* with no drag, the track that shows there is selected */
} State;

/* Whether the active track's pivot lies outside the frame. */
static gboolean is_out_of_shot(const IbSession *session) {
  const IbPreparedScene *prepared = session->prepared;
  if (!prepared || !prepared->plan || session->is_playing)
    return FALSE;
  IbTransformState state = ib_prepared_transform(prepared, session->time);
  IbPoint at = ib_affine_apply(ib_plan_view(prepared->plan, session->time), ib_state_pivot(&state));
  return !ib_rect_covers(prepared->scene->image->canvas, ib_rect_around(&at, 1, 0));
}

static const char *move_hint(const IbSession *session) {
  const IbTrack *track = ib_session_scene(session)->active;
  if (is_out_of_shot(session))
    return _(
        "This track reaches outside the picture. Shift+F shows what lies there, and F the picture "
        "alone.");
  if (track->transforms->len < 2)
    return _("Click a thing, click a later frame on the timeline, and drag the thing to where it "
             "should be by then. P plays.");
  return _("Drag to move, the knob to turn, a corner to scale. Drag the trail to bend it. "
           "Shift+drag sets the pivot.");
}

static const char *camera_hint(const IbSession *session G_GNUC_UNUSED) {
  return _("Click a frame on the timeline, then drag a corner to zoom, the middle to pan, or the "
           "knob to tilt. P plays.");
}

static gboolean begin(IbToolContext *context, IbHandle handle, double time) {
  State *state = context->state;
  *state = (State){handle, ib_prepared_transform(context->edit->prepared, time), time,
                   .last = context->at, .adds_camera = state->adds_camera};
  state->pivot = ib_state_pivot(&state->before);
  return handle != IB_HANDLE_NONE;
}

/* A key of the trail is moved at its own time. */
static gboolean begin_on_trail(IbToolContext *context, IbTrailPoint point) {
  if (point.is_key) {
    ib_session_go_to(context->session, point.time);
    ib_session_select_transform(context->session, point.time);
    ib_restart_gesture(context);
  }
  return begin(context, point.is_key ? IB_HANDLE_BODY : IB_HANDLE_TRAIL, point.time);
}

/* Within its box, the selected track is dragged rather than a larger one that shows there, which
 * can be held elsewhere. That reaches a track that is covered, or has faded out. */
static int pick_track_to_drag(const IbToolContext *context, IbHandle handle) {
  const IbScene *scene = context->edit->scene;
  const IbDrawList *list = context->content->list;
  int under = ib_pick_track_under(context), own = scene->active->id;
  return under && handle == IB_HANDLE_BODY && !scene->active->is_locked &&
                 ib_track_area(scene, list, own) < ib_track_area(scene, list, under)
             ? own
             : under;
}

static gboolean press_move(IbToolContext *context) {
  IbHandles handles = ib_handles_find(context);
  IbHandle handle = ib_handles_pick(&handles, context);
  double time = context->session->time;
  ((State *)context->state)->adds_camera = FALSE;
  if (context->modifiers & ib_extend_mask())
    return begin(context, handles.is_shown ? IB_HANDLE_PIVOT : IB_HANDLE_NONE, time);
  if (handle > IB_HANDLE_BODY)
    return begin(context, handle, time);
  if (pick_track_to_drag(context, handle) == context->edit->scene->active->id) {
    begin(context, IB_HANDLE_BODY, time);
    ((State *)context->state)->yields_to_click = TRUE;
    return TRUE;
  }
  const IbTrailPoint *point = ib_trail_pick(context);
  if (point)
    return begin_on_trail(context, *point);
  return begin(context, ib_select_track_under(context) ? IB_HANDLE_BODY : handle, time);
}

static gboolean press_camera(IbToolContext *context) {
  State *state = context->state;
  IbHandles handles = ib_handles_find(context);
  IbHandle handle = ib_handles_pick(&handles, context);
  const IbTrailPoint *point = handle > IB_HANDLE_BODY ? NULL : ib_trail_pick(context);
  state->adds_camera = !ib_scene_camera(context->edit->scene);
  if (point && ib_distance(point->at, handles.pivot) > 2 * IB_PICK_RADIUS * context->pixel)
    return begin_on_trail(context, *point);
  if (handle != IB_HANDLE_NONE && state->adds_camera) {
    ib_scene_use_camera(context->edit->scene);
    ib_session_change(context->session, context->edit->scene, state);
    ib_restart_gesture(context);
  }
  return begin(context, handle, context->session->time);
}

/* The pointer's offset in the track's own x and y. */
static IbPoint find_offset(const IbToolContext *context, gboolean snaps) {
  IbPoint offset = ib_sub(context->at, context->start);
  if (snaps)
    offset.raw[fabsf(offset.x) > fabsf(offset.y)] = 0;
  return ib_affine_vector(ib_affine_invert(((State *)context->state)->before.axes), offset);
}

static double turn(const IbToolContext *context, gboolean snaps) {
  State *state = context->state;
  const double *values = state->before.values;
  state->turned += glm_deg(
      ib_angle_between(ib_sub(state->last, state->pivot), ib_sub(context->at, state->pivot)));
  state->last = context->at;
  /* A parent that is flipped turns it the other way. */
  double side = ib_affine_area(state->before.transform) * values[IB_CHANNEL_SCALE_X] *
                            values[IB_CHANNEL_SCALE_Y] <
                        0
                    ? -1
                    : 1;
  double angle = values[IB_CHANNEL_ANGLE] + side * state->turned;
  return snaps ? ANGLE_STEP * round(angle / ANGLE_STEP) : round(angle * 10) / 10;
}

static void scale(const IbToolContext *context, gboolean snaps, double values[IB_CHANNELS]) {
  const State *state = context->state;
  IbPoint from = ib_sub(context->start, state->pivot), to = ib_sub(context->at, state->pivot);
  IbPoint along = ib_unit(state->handle == IB_HANDLE_SIDE  ? state->before.transform.x
                          : state->handle == IB_HANDLE_END ? state->before.transform.y
                                                           : from);
  if (fabsf(ib_dot(from, along)) < context->pixel)
    return;
  double factor = ib_dot(to, along) / ib_dot(from, along);
  for (IbChannel c = IB_CHANNEL_SCALE_X; c <= IB_CHANNEL_SCALE_Y; c++) {
    if (state->handle == (c == IB_CHANNEL_SCALE_X ? IB_HANDLE_END : IB_HANDLE_SIDE))
      continue;
    /* A corner that crosses the pivot shrinks the track to nothing, and does not turn it over. */
    values[c] = values[c] == 0
                    ? factor - 1
                    : values[c] * (state->handle == IB_HANDLE_CORNER ? MAX(factor, 0) : factor);
    values[c] = snaps ? SCALE_STEP * round(values[c] / SCALE_STEP) : values[c];
    if (context->session->tool == &ib_camera_tool)
      values[c] = MAX(values[c], MIN_SHOT);
  }
}

/* Makes the edit afresh, for where the pointer is now. */
static void apply(IbToolContext *context) {
  const State *state = context->state;
  IbEdit *edit = context->edit;
  IbTransformState now = state->before;
  gboolean snaps = (context->modifiers & ib_primary_mask()) != 0;
  ib_edit_restart(edit);
  if (state->handle == IB_HANDLE_TRAIL) {
    ib_edit_bend(edit, state->time, find_offset(context, FALSE));
  } else if (state->handle == IB_HANDLE_BODY) {
    IbPoint offset = find_offset(context, snaps);
    now.values[IB_CHANNEL_X] += roundf(offset.x);
    now.values[IB_CHANNEL_Y] += roundf(offset.y);
    ib_edit_set_transform(edit, now.values, IB_POSITION);
  } else if (state->handle == IB_HANDLE_KNOB) {
    now.values[IB_CHANNEL_ANGLE] = turn(context, snaps);
    ib_edit_set_transform(edit, now.values, 1u << IB_CHANNEL_ANGLE);
  } else {
    scale(context, snaps, now.values);
    ib_edit_set_transform(edit, now.values, IB_SCALE);
  }
}

static void drag(IbToolContext *context) {
  if (((State *)context->state)->handle == IB_HANDLE_PIVOT ||
      context->edit->scene->active->is_locked)
    return;
  apply(context);
  ib_session_preview(context->session, context->edit->scene);
}

static void release(IbToolContext *context) {
  const State *state = context->state;
  IbSession *session = context->session;
  if (state->handle == IB_HANDLE_PIVOT && ib_affine_area(state->before.transform) != 0) {
    ib_edit_set_pivot(context->edit,
                      ib_affine_apply(ib_affine_invert(state->before.transform), context->at));
    ib_session_commit(session, context->edit, NULL);
  } else if (context->has_moved &&
             ib_session_commit(session, context->edit, state->adds_camera ? state : NULL)) {
    ib_history_end_run(session->history);
    ib_session_select_transform(session, session->time);
  } else if (!context->has_moved && state->yields_to_click) {
    ib_select_track_under(context);
  }
}

static void draw(IbToolContext *context, cairo_t *cr) {
  IbHandles handles = ib_handles_find(context);
  ib_handles_draw(&handles, context, cr);
  if (context->is_down && ((State *)context->state)->handle == IB_HANDLE_PIVOT)
    ib_draw_pivot(cr, context, context->at);
}

#define PLACING_TOOL                                                                               \
  .options = IB_OPTIONS_TRANSFORM, .places = TRUE, .state_size = sizeof(State), .drag = drag,      \
  .release = release, .draw = draw

const IbTool ib_move_tool = {
    .label = N_("Move"),
    .tooltip = N_("Move, turn or scale a whole track at this time"),
    .icon = "gimp-tool-move",
    .accelerator = "g",
    .hint = move_hint,
    .press = press_move,
    PLACING_TOOL,
};

const IbTool ib_camera_tool = {
    .label = N_("Camera"),
    .tooltip = N_("Pan, zoom or tilt the view at this time"),
    .icon = "gimp-tool-crop",
    .accelerator = "<Shift>g",
    .hint = camera_hint,
    .press = press_camera,
    PLACING_TOOL,
};
