/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/edit/pairs.h"
#include "ui/editor/overlay.h"

/* An arrow's size in screen pixels, and its position as a share of the stroke's arc length. */
#define ARROW_SIZE 6
#define ARROW_U 0.6

typedef struct {
  IbPreparedScene *prepared; /* from which `ends` borrow; or NULL */
  int gap;
  IbDrawing *ends[2];
  int picked, side; /* the stroke chain first clicked, or 0, and its index in `ends` */
} State;

static const char *hint(const IbSession *session) {
  return ib_scene_n_keys(ib_session_scene(session)) < 2
             ? _("Pairs show here once there are two keys. Press K to make another.")
             : _("A solid stroke goes to the dashed one of its color. Click one of each to pair "
                 "them, or two partners to flip them.");
}

static void finish(IbToolContext *context) {
  State *state = context->state;
  g_clear_pointer(&state->ends[0], ib_drawing_free);
  g_clear_pointer(&state->ends[1], ib_drawing_free);
  g_clear_pointer(&state->prepared, ib_prepared_unref);
  state->picked = 0;
}

/* Updates the state for the gap at the playhead. Returns FALSE if there is no gap. */
static gboolean update_gap(IbToolContext *context, IbPreparedScene *prepared) {
  State *state = context->state;
  if (!prepared || ib_scene_n_keys(prepared->scene) < 2)
    return FALSE;
  int before =
      ib_scene_key_before(prepared->scene, ib_scene_fold(prepared->scene, context->session->time));
  int gap = CLAMP(before, 0, (int)ib_scene_n_keys(prepared->scene) - 2);
  if (state->prepared != prepared || state->gap != gap) {
    finish(context);
    *state = (State){
        .prepared = ib_prepared_ref(prepared),
        .gap = gap,
        .ends = {ib_prepared_gap_end(prepared, gap, 0), ib_prepared_gap_end(prepared, gap, 1)}};
  }
  return TRUE;
}

/* Finds the stroke under the pointer, and its side. If both ends have one there, a second click
 * takes the side that the first did not. */
static const IbDrawnStroke *pick(const IbToolContext *context, int *side) {
  const State *state = context->state;
  const IbDrawnStroke *strokes[] = {ib_pick_stroke(context, state->prepared, state->ends[0]),
                                    ib_pick_stroke(context, state->prepared, state->ends[1])};
  if (!strokes[0] || !strokes[1])
    *side = !strokes[0];
  else if (state->picked)
    *side = !state->side;
  else
    *side = ib_line_distance(strokes[1]->line, context->at) <
            ib_line_distance(strokes[0]->line, context->at);
  return strokes[*side];
}

static gboolean press(IbToolContext *context) {
  State *state = context->state;
  if (!update_gap(context, context->edit->prepared))
    return FALSE;
  int side;
  const IbDrawnStroke *drawn = pick(context, &side);
  int chain = drawn ? ib_prepared_drawn_chain(state->prepared, drawn) : 0, first = state->picked;
  if (!chain || !first || side == state->side) {
    state->picked = chain;
    state->side = side;
    return FALSE;
  }
  if (chain == first)
    ib_edit_flip_pair(context->edit, state->gap, chain);
  else
    ib_edit_pair(context->edit, state->gap, side ? first : chain, side ? chain : first);
  state->picked = 0;
  ib_session_commit(context->session, context->edit, NULL);
  ib_session_inform(context->session, "%s",
                    chain == first ? _("Flipped. The arrows show which way the two now run.")
                                   : _("Paired."));
  return FALSE;
}

/* The arrow is partway along, as the ends of several strokes often coincide. */
static void draw_arrow(cairo_t *cr, const IbToolContext *context, const IbLine *line,
                       GdkRGBA color) {
  g_autoptr(IbMeasure) measure = ib_measure_new(line);
  float size = ARROW_SIZE * context->pixel;
  IbPoint at = ib_measure_point(measure, ARROW_U);
  IbPoint along = ib_unit(ib_sub(ib_measure_point(measure, ARROW_U + 0.02), at));
  IbPoint base = ib_step(at, along, -size), across = ib_perpendicular(along);
  IbPoint corners[] = {ib_step(at, along, size), ib_step(base, across, size),
                       ib_step(base, across, -size)};
  g_autoptr(IbLine) head = ib_line_new(corners, G_N_ELEMENTS(corners), TRUE);
  ib_cairo_line(cr, head);
  gdk_cairo_set_source_rgba(cr, &color);
  cairo_fill(cr);
}

static void draw_stroke(cairo_t *cr, const IbToolContext *context, const IbDrawnStroke *drawn,
                        int side) {
  static const GdkRGBA unpaired = {0.1, 0.1, 0.1, 1};
  const State *state = context->state;
  int chain = ib_prepared_drawn_chain(state->prepared, drawn);
  const IbStroke *source = drawn->from;
  GdkRGBA color = source && drawn->to ? ib_nth_color(source->rank) : unpaired;
  if (chain && chain == state->picked && side == state->side) {
    ib_cairo_line(cr, drawn->line);
    ib_cairo_stroke(cr, context, (GdkRGBA){color.red, color.green, color.blue, 0.35}, 12);
  }
  cairo_set_dash(cr, &(double){7 * context->pixel}, side, 0);
  ib_cairo_line(cr, drawn->line);
  ib_cairo_stroke(cr, context, color, 3);
  cairo_set_dash(cr, NULL, 0, 0);
  if (drawn->line->closed || drawn->line->n == 1)
    ib_draw_dot(cr, context, drawn->line->points[0], 4.5, color);
  if (drawn->line->n > 1)
    draw_arrow(cr, context, drawn->line, color);
}

static void draw(IbToolContext *context, cairo_t *cr) {
  const State *state = context->state;
  if (!update_gap(context, context->session->prepared))
    return;
  ib_fade_canvas(cr, context);
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < state->ends[side]->strokes->len; i++)
      draw_stroke(cr, context, ib_drawing_stroke(state->ends[side], i), side);
}

const IbTool ib_pair_tool = {
    .label = N_("Pair"),
    .tooltip = N_("See which stroke goes to which in the next key, and mend it"),
    .icon = "gimp-linked",
    .accelerator = "a",
    .options = IB_OPTIONS_PAIRS,
    .fades_canvas = TRUE,
    .state_size = sizeof(State),
    .hint = hint,
    .press = press,
    .finish = finish,
    .draw = draw,
};
