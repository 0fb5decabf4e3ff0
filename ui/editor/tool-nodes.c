/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/edit/stroke-nodes.h"
#include "ui/editor/controls.h"
#include "ui/editor/overlay.h"

typedef struct {
  /* The curve is that of this chain, in this prepared scene, at this time. */
  IbPreparedScene *prepared;
  int chain;
  double time;
  IbCurve *curve; /* or NULL */

  guint node;
  IbNodePart part;
  IbPoint grip; /* from the pointer to what it holds */
  gboolean is_changed;
} State;

static const char *hint(const IbSession *session) {
  return session->strokes->len == 0
             ? _("Click a stroke to see its nodes.")
             : _("Drag a node or a handle, with Shift to make a corner. Click the stroke to add a "
                 "node, and Ctrl+click one to remove it.");
}

static void finish(IbToolContext *context) {
  State *state = context->state;
  g_clear_pointer(&state->prepared, ib_prepared_unref);
  g_clear_pointer(&state->curve, ib_curve_free);
  state->is_changed = FALSE;
}

static void update_curve(IbToolContext *context, IbPreparedScene *prepared) {
  State *state = context->state;
  const IbSession *session = context->session;
  g_autoptr(GArray) chains = ib_session_stroke_chains(session, prepared);
  int chain = chains->len > 0 ? g_array_index(chains, int, 0) : 0;
  if (state->prepared == prepared && state->chain == chain && state->time == session->time &&
      !state->is_changed)
    return;
  finish(context);
  g_autoptr(IbEdit) edit = chain ? ib_edit_new(prepared, session->time) : NULL;
  *state = (State){ib_prepared_ref(prepared), chain, session->time,
                   .curve = edit ? ib_edit_stroke_curve(edit, chain) : NULL};
}

static IbPoint point_of(const IbNode *node, IbNodePart part) {
  return part == IB_NODE_IN ? node->in : part == IB_NODE_OUT ? node->out : node->anchor;
}

/* The outer handles of an open curve's ends shape nothing. */
static gboolean is_unused(const IbCurve *curve, guint node, IbNodePart part) {
  return !curve->closed && part != IB_NODE_ANCHOR &&
         node == (part == IB_NODE_IN ? 0 : curve->n - 1);
}

/* An anchor comes before a handle that lies on it. */
static gboolean pick_node(const IbToolContext *context) {
  static const IbNodePart parts[] = {IB_NODE_ANCHOR, IB_NODE_IN, IB_NODE_OUT};
  State *state = context->state;
  float radius = IB_PICK_RADIUS * context->pixel, least = radius;
  for (guint i = 0; state->curve && i < G_N_ELEMENTS(parts) * state->curve->n; i++) {
    guint node = i % state->curve->n;
    IbNodePart part = parts[i / state->curve->n];
    IbPoint grip = ib_sub(point_of(&state->curve->nodes[node], part), context->at);
    if (!is_unused(state->curve, node, part) && ib_norm(grip) < least) {
      least = ib_norm(grip);
      state->node = node;
      state->part = part;
      state->grip = grip;
    }
  }
  return least < radius;
}

/* Takes over the curve. */
static gboolean replace_curve(State *state, IbCurve *curve) {
  if (!curve)
    return FALSE;
  ib_curve_free(state->curve);
  state->curve = curve;
  return state->is_changed = TRUE;
}

static void release(IbToolContext *context) {
  State *state = context->state;
  if (!state->is_changed)
    return;
  ib_edit_reshape(context->edit, state->chain, state->curve);
  ib_session_commit(context->session, context->edit, NULL);
}

static gboolean press(IbToolContext *context) {
  State *state = context->state;
  update_curve(context, context->edit->prepared);
  if (pick_node(context)) {
    if (!(context->modifiers & ib_primary_mask()))
      return TRUE;
    if (replace_curve(state, ib_curve_remove_node(state->curve, state->node)))
      release(context);
    return FALSE;
  }
  int chain = ib_pick_stroke_chain(context);
  if (!chain || chain != state->chain || !state->curve || state->curve->n < 2) {
    ib_session_select_stroke_chain(context->session, chain);
    return FALSE;
  }
  replace_curve(state, ib_curve_add_node(state->curve, context->at, &state->node));
  state->part = IB_NODE_ANCHOR;
  state->grip = ib_sub(state->curve->nodes[state->node].anchor, context->at);
  return TRUE;
}

static void drag(IbToolContext *context) {
  State *state = context->state;
  ib_curve_move_node(state->curve, state->node, state->part, ib_add(context->at, state->grip),
                     (context->modifiers & ib_extend_mask()) != 0);
  state->is_changed = TRUE;
}

static void draw(IbToolContext *context, cairo_t *cr) {
  const State *state = context->state;
  IbPreparedScene *prepared = context->session->prepared;
  ib_draw_guides(cr, context);
  if (!context->is_down && prepared && prepared->scene == ib_session_scene(context->session))
    update_curve(context, prepared);
  if (!state->curve)
    return;
  g_autoptr(IbLine) line = ib_curve_flatten(state->curve, context->pixel / 4);
  ib_cairo_line(cr, line);
  ib_cairo_stroke(cr, context, ib_accent_color, 1.5);
  for (guint i = 0; i < state->curve->n; i++) {
    const IbNode *node = &state->curve->nodes[i];
    for (IbNodePart part = IB_NODE_IN; part <= IB_NODE_OUT; part += 2) {
      IbPoint handle = point_of(node, part);
      if (is_unused(state->curve, i, part))
        continue;
      cairo_move_to(cr, node->anchor.x, node->anchor.y);
      cairo_line_to(cr, handle.x, handle.y);
      ib_cairo_stroke(cr, context, ib_highlight_color, 1);
      ib_draw_dot(cr, context, handle, 3, ib_highlight_color);
    }
    ib_draw_handle(cr, context, node->anchor, 3.5);
  }
}

const IbTool ib_nodes_tool = {
    .label = N_("Nodes"),
    .tooltip = N_("Reshape a stroke by its nodes at this time"),
    .icon = "gimp-tool-path",
    .accelerator = "<Shift>s",
    .options = IB_OPTIONS_STROKE,
    .state_size = sizeof(State),
    .hint = hint,
    .press = press,
    .drag = drag,
    .release = release,
    .finish = finish,
    .draw = draw,
};
