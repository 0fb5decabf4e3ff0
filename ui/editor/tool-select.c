/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/edit/strokes.h"
#include "ui/editor/controls.h"
#include "ui/editor/overlay.h"

/* Pixels of the screen from the strokes to their box, and from that to the knob that turns it. */
#define BOX_MARGIN 10
#define KNOB_DISTANCE 24

/* Radians. With Ctrl held, a rotation snaps to multiples of this. */
#define ANGLE_STEP (IB_PI / 12)

/* The least scale factor of a drag, as a stroke that was flattened could not be scaled back. */
#define MIN_SCALE 0.02f

typedef enum {
  LASSO,
  MOVE,
  ROTATE,
  SCALE,
} Gesture;

typedef struct {
  Gesture gesture;
  IbPoint pivot;
} State;

typedef struct {
  IbPoint corners[4]; /* clockwise from the top left */
  IbPoint centre, knob;
} Box;

static const char *hint(const IbSession *session) {
  return session->strokes->len == 0
             ? _("Click a stroke, or draw a loop around several. Shift adds to the selection.")
             : _("Drag to move, the round knob to turn, a corner to scale. Ctrl snaps. "
                 "Right-click for more.");
}

/* FALSE if nothing that shows is selected. */
static gboolean find_box(const IbToolContext *context, const IbPreparedScene *prepared,
                         const IbDrawing *drawing, Box *box) {
  g_autoptr(GArray) chains = ib_session_stroke_chains(context->session, prepared);
  IbRect bounds = {0};
  for (guint i = 0; i < drawing->strokes->len; i++)
    if (ib_ids_have(chains, ib_prepared_drawn_chain(prepared, ib_drawing_stroke(drawing, i))))
      bounds = ib_rect_union(
          bounds, ib_line_bounds(ib_drawing_stroke(drawing, i)->line, BOX_MARGIN * context->pixel));
  float left = bounds.x, top = bounds.y, right = left + bounds.width, bottom = top + bounds.height;
  *box = (Box){
      {ib_point(left, top), ib_point(right, top), ib_point(right, bottom), ib_point(left, bottom)},
      ib_point((left + right) / 2, (top + bottom) / 2),
      ib_point((left + right) / 2, top - KNOB_DISTANCE * context->pixel)};
  return !ib_rect_is_empty(bounds);
}

static gboolean grab_handle(const IbToolContext *context, const Box *box, State *state) {
  float radius = IB_PICK_RADIUS * context->pixel;
  if (ib_distance(context->at, box->knob) < radius)
    *state = (State){ROTATE, box->centre};
  for (int i = 0; i < 4; i++)
    if (ib_distance(context->at, box->corners[i]) < radius)
      *state = (State){SCALE, box->corners[(i + 2) % 4]};
  return state->gesture != LASSO;
}

static gboolean press(IbToolContext *context) {
  IbSession *session = context->session;
  State *state = context->state;
  gboolean is_other = session->strokes->len == 0 && !ib_pick_stroke_chain(context) &&
                      ib_select_track_under(context);
  if (context->edit->drawing->strokes->len == 0)
    ib_session_inform(
        session,
        _("This track has no stroke to select at this time. To move all of it, pick Move."));
  if (is_other || context->edit->drawing->strokes->len == 0)
    return FALSE;
  Box box;
  gboolean has_box = find_box(context, context->edit->prepared, context->edit->drawing, &box);
  state->gesture = LASSO;
  if (has_box && grab_handle(context, &box, state))
    return TRUE;

  g_autoptr(GArray) selected = ib_session_stroke_chains(session, context->edit->prepared);
  g_autoptr(IbLine) outline = ib_line_new(box.corners, 4, TRUE);
  gboolean adds = (context->modifiers & ib_extend_mask()) != 0;
  int chain = ib_pick_stroke_chain(context);
  if (chain && adds) {
    ib_ids_toggle(selected, chain);
    ib_session_select_stroke_chains(session, selected);
    return FALSE;
  }
  if (chain || (has_box && !adds && ib_line_contains(outline, context->at)))
    state->gesture = MOVE;
  if (chain ? !ib_ids_have(selected, chain) : !adds && state->gesture == LASSO)
    ib_session_select_stroke_chain(session, chain);
  return TRUE;
}

static float away_from_zero(float factor) {
  return copysignf(MAX(fabsf(factor), MIN_SCALE), factor);
}

static IbAffine drag_transform(const IbToolContext *context) {
  const State *state = context->state;
  gboolean snaps = (context->modifiers & ib_primary_mask()) != 0;
  IbPoint from = ib_sub(context->start, state->pivot), to = ib_sub(context->at, state->pivot);
  if (state->gesture == MOVE) {
    IbPoint offset = ib_sub(context->at, context->start);
    if (snaps)
      offset.raw[fabsf(offset.x) > fabsf(offset.y)] = 0;
    return ib_affine_shift(offset);
  }
  if (state->gesture == ROTATE) {
    float angle = ib_angle_between(from, to);
    angle = snaps ? ANGLE_STEP * roundf(angle / ANGLE_STEP) : angle;
    return ib_affine_of(ib_similarity_through(ib_polar(1, angle), state->pivot, state->pivot));
  }
  IbPoint factors = snaps ? glms_vec2_fill(ib_div(to, from).x) : glms_vec2_div(to, from);
  IbAffine stretch = {.x = ib_point(away_from_zero(factors.x), 0),
                      .y = ib_point(0, away_from_zero(factors.y))};
  return ib_affine_through(stretch, state->pivot, state->pivot);
}

static void drag(IbToolContext *context) {
  IbSession *session = context->session;
  if (((State *)context->state)->gesture == LASSO)
    return;
  if (!session->tweak.chains)
    session->tweak.chains = ib_session_stroke_chains(session, context->edit->prepared);
  session->tweak.map = drag_transform(context);
  ib_session_notify(session, IB_CHANGED_TWEAK);
}

/* A stroke is selected if more than half of it is inside the lasso. */
static void select_in_lasso(const IbToolContext *context) {
  g_autoptr(IbLine) lasso = ib_drag_line(context, TRUE);
  for (guint i = 0; i < context->edit->drawing->strokes->len; i++) {
    const IbDrawnStroke *drawn = ib_drawing_stroke(context->edit->drawing, i);
    g_autoptr(IbMeasure) measure = ib_measure_new(drawn->line);
    IbPoint samples[15];
    guint inside = 0;
    ib_measure_sample(measure, G_N_ELEMENTS(samples), samples);
    for (guint s = 0; s < G_N_ELEMENTS(samples); s++)
      inside += ib_line_contains(lasso, samples[s]);
    int chain = ib_prepared_drawn_chain(context->edit->prepared, drawn);
    if (chain && inside > G_N_ELEMENTS(samples) / 2)
      ib_ids_add(context->session->strokes, chain);
  }
  ib_session_notify(context->session, IB_CHANGED_SELECTION);
}

static void release(IbToolContext *context) {
  const IbTweak *tweak = &context->session->tweak;
  if (tweak->chains) {
    ib_edit_transform(context->edit, tweak->chains, tweak->map);
    ib_session_commit(context->session, context->edit, NULL);
  } else if (context->has_moved) {
    select_in_lasso(context);
  } else if (((State *)context->state)->gesture == MOVE) {
    ib_session_select_stroke_chain(context->session, ib_pick_stroke_chain(context));
  }
}

static void draw_box(cairo_t *cr, const IbToolContext *context, const Box *box) {
  g_autoptr(IbLine) outline = ib_line_new(box->corners, 4, TRUE);
  ib_cairo_line(cr, outline);
  cairo_move_to(cr, box->knob.x, box->corners[0].y);
  cairo_line_to(cr, box->knob.x, box->knob.y);
  ib_cairo_stroke(cr, context, ib_accent_color, 1);
  ib_draw_dot(cr, context, box->knob, 5.5, ib_highlight_color);
  for (int i = 0; i < 4; i++)
    ib_draw_handle(cr, context, box->corners[i], 4);
}

static void draw(IbToolContext *context, cairo_t *cr) {
  Box box;
  ib_draw_guides(cr, context);
  /* What moves is plainly the selection, and marking it would slow the drag. */
  if (context->session->tweak.chains)
    return;
  ib_draw_selection(cr, context);
  if (find_box(context, context->content->prepared, context->content->drawing, &box))
    draw_box(cr, context, &box);
  if (context->is_down && ((State *)context->state)->gesture == LASSO) {
    g_autoptr(IbLine) lasso = ib_drag_line(context, TRUE);
    ib_cairo_line(cr, lasso);
    cairo_set_dash(cr, &(double){5 * context->pixel}, 1, 0);
    ib_cairo_stroke(cr, context, ib_accent_color, 1.5);
  }
}

const IbTool ib_select_tool = {
    .label = N_("Select"),
    .tooltip = N_("Select strokes, and move, turn or scale them at this time"),
    .icon = "gimp-tool-unified-transform",
    .accelerator = "s",
    .options = IB_OPTIONS_STROKE,
    .state_size = sizeof(State),
    .hint = hint,
    .press = press,
    .drag = drag,
    .release = release,
    .draw = draw,
};
