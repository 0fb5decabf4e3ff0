/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/edit/pairs.h"
#include "ui/editor/overlay.h"

/* Pixels of the screen, and a share of the stroke's length. */
#define ARROW_SIZE 6
#define ARROW_PLACE 0.6

typedef struct {
  IbTake *take; /* that the ends are of; or NULL */
  int gap;
  IbDrawing *ends[2];
  int picked, side; /* the thread of the first click, or 0, and the end that it was in */
} State;

static const char *hint(const IbSession *session) {
  return ib_session_work(session)->keys->len < 2
             ? _("Pairs show here once there are two keys. Press K to make another.")
             : _("A solid stroke goes to the dashed one of its color. Click one of each to pair "
                 "them, or two partners to flip them.");
}

static void finish(IbHand *hand) {
  State *state = hand->state;
  g_clear_pointer(&state->ends[0], ib_drawing_free);
  g_clear_pointer(&state->ends[1], ib_drawing_free);
  g_clear_pointer(&state->take, ib_take_unref);
  state->picked = 0;
}

/* Makes the state that of the gap at the playhead. FALSE if there is none. */
static gboolean look(IbHand *hand, IbTake *take) {
  State *state = hand->state;
  if (!take || take->work->keys->len < 2)
    return FALSE;
  int before = ib_work_key_before(take->work, hand->session->time);
  int gap = CLAMP(before, 0, (int)take->work->keys->len - 2);
  if (state->take != take || state->gap != gap) {
    finish(hand);
    *state = (State){.take = ib_take_ref(take),
                     .gap = gap,
                     .ends = {ib_take_gap_end(take, gap, 0), ib_take_gap_end(take, gap, 1)}};
  }
  return TRUE;
}

/* The second click is for the other end. */
static const IbMark *pick(const IbHand *hand, int *side) {
  const State *state = hand->state;
  const IbMark *marks[] = {ib_hand_mark(hand, state->take, state->ends[0]),
                           ib_hand_mark(hand, state->take, state->ends[1])};
  if (!marks[0] || !marks[1])
    *side = !marks[0];
  else if (state->picked)
    *side = !state->side;
  else
    *side = ib_line_distance(marks[1]->line, hand->at) < ib_line_distance(marks[0]->line, hand->at);
  return marks[*side];
}

static gboolean press(IbHand *hand) {
  State *state = hand->state;
  if (!look(hand, hand->edit->take))
    return FALSE;
  int side;
  const IbMark *mark = pick(hand, &side);
  int thread = mark ? ib_take_mark_thread(state->take, mark) : 0, first = state->picked;
  if (!thread || !first || side == state->side) {
    state->picked = thread;
    state->side = side;
    return FALSE;
  }
  if (thread == first)
    ib_edit_flip_pair(hand->edit, state->gap, thread);
  else
    ib_edit_pair(hand->edit, state->gap, side ? first : thread, side ? thread : first);
  state->picked = 0;
  ib_session_commit(hand->session, hand->edit, NULL);
  ib_session_say(hand->session, "%s",
                 thread == first ? _("Flipped. The arrows show which way the two now run.")
                                 : _("Paired."));
  return FALSE;
}

/* Partway along, as the ends of several strokes often lie on one another. */
static void draw_arrow(cairo_t *cr, const IbHand *hand, const IbLine *line, GdkRGBA color) {
  g_autoptr(IbMeasure) measure = ib_measure_new(line);
  float size = ARROW_SIZE * hand->pixel;
  IbPoint at = ib_measure_point(measure, ARROW_PLACE);
  IbPoint along = ib_unit(ib_sub(ib_measure_point(measure, ARROW_PLACE + 0.02), at));
  IbPoint base = ib_step(at, along, -size), across = ib_perpendicular(along);
  IbPoint corners[] = {ib_step(at, along, size), ib_step(base, across, size),
                       ib_step(base, across, -size)};
  g_autoptr(IbLine) head = ib_line_new(corners, G_N_ELEMENTS(corners), TRUE);
  ib_trace_line(cr, head);
  gdk_cairo_set_source_rgba(cr, &color);
  cairo_fill(cr);
}

static void draw_mark(cairo_t *cr, const IbHand *hand, const IbMark *mark, int side) {
  static const GdkRGBA unpaired = {0.1, 0.1, 0.1, 1};
  const State *state = hand->state;
  int thread = ib_take_mark_thread(state->take, mark);
  const IbStroke *source = mark->from;
  GdkRGBA color = source && mark->to ? ib_nth_color(source->rank) : unpaired;
  if (thread && thread == state->picked && side == state->side) {
    ib_trace_line(cr, mark->line);
    ib_stroke_in(cr, hand, (GdkRGBA){color.red, color.green, color.blue, 0.35}, 12);
  }
  cairo_set_dash(cr, &(double){7 * hand->pixel}, side, 0);
  ib_trace_line(cr, mark->line);
  ib_stroke_in(cr, hand, color, 3);
  cairo_set_dash(cr, NULL, 0, 0);
  if (mark->line->closed || mark->line->n == 1)
    ib_draw_dot(cr, hand, mark->line->points[0], 4.5, color);
  if (mark->line->n > 1)
    draw_arrow(cr, hand, mark->line, color);
}

static void draw(IbHand *hand, cairo_t *cr) {
  const State *state = hand->state;
  if (!look(hand, hand->session->take))
    return;
  ib_draw_veil(cr, hand);
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < state->ends[side]->marks->len; i++)
      draw_mark(cr, hand, ib_drawing_mark(state->ends[side], i), side);
}

const IbTool ib_pair_tool = {
    .label = N_("Pair"),
    .tooltip = N_("See which stroke goes to which in the next key, and mend it"),
    .icon = "gimp-linked",
    .accelerator = "a",
    .options = IB_OPTIONS_PAIRS,
    .veils = TRUE,
    .state_size = sizeof(State),
    .hint = hint,
    .press = press,
    .finish = finish,
    .draw = draw,
};
