/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/edit/strokes.h"
#include "ui/editor/overlay.h"

static const char *hint(const IbSession *session) {
  return ib_scene_n_keys(ib_session_scene(session)) == 1 && session->time == 0
             ? _("Press K or click later on the timeline, then draw the blue stroke's new shape.")
             : _("Draw the blue stroke's new shape, and the next one turns blue. Click a stroke "
                 "to pick it. P plays.");
}

/* The stroke to redraw: the first that is selected, or else the first of all. NULL if none
 * shows. */
static const IbDrawnStroke *find_target(const IbSession *session, const IbPreparedScene *prepared,
                                        const IbDrawing *drawing) {
  g_autoptr(GArray) selected = ib_session_stroke_chains(session, prepared);
  const IbDrawnStroke *first = NULL;
  for (guint i = 0; i < drawing->strokes->len; i++) {
    int chain = ib_prepared_drawn_chain(prepared, ib_drawing_stroke(drawing, i));
    if (ib_ids_have(selected, chain))
      return ib_drawing_stroke(drawing, i);
    first = first || !chain ? first : ib_drawing_stroke(drawing, i);
  }
  return first;
}

/* The chain of the next editable stroke in the drawing, or 0 after the last. */
static int next_chain(const IbEdit *edit, const IbDrawnStroke *drawn) {
  int done = ib_prepared_drawn_chain(edit->prepared, drawn);
  while (++drawn < ib_drawing_stroke(edit->drawing, edit->drawing->strokes->len)) {
    int chain = ib_prepared_drawn_chain(edit->prepared, drawn);
    if (chain && chain != done)
      return chain;
  }
  return 0;
}

static gboolean press(IbToolContext *context) {
  if (find_target(context->session, context->edit->prepared, context->edit->drawing))
    return TRUE;
  ib_session_inform(context->session,
                    _("There is no stroke to redraw at this time. Draw one first."));
  return FALSE;
}

static void release(IbToolContext *context) {
  IbEdit *edit = context->edit;
  if (!context->has_moved) {
    ib_session_select_stroke_chain(context->session, ib_pick_stroke_chain(context));
    return;
  }
  const IbDrawnStroke *target = find_target(context->session, edit->prepared, edit->drawing);
  g_auto(IbShape) shape =
      ib_freehand((IbPenSample *)context->samples->data, context->samples->len, context->pixel);
  ib_edit_redraw(edit, ib_prepared_drawn_chain(edit->prepared, target), &shape);
  int next = next_chain(edit, target);
  ib_session_commit(context->session, edit, NULL);
  ib_session_select_stroke_chain(context->session, next);
  if (!next)
    ib_session_inform(context->session,
                      _("That was the last stroke. Press P to play, or K for another "
                        "key."));
}

static void draw(IbToolContext *context, cairo_t *cr) {
  const IbCanvasContent *content = context->content;
  const IbDrawnStroke *target = find_target(context->session, content->prepared, content->drawing);
  ib_draw_guides(cr, context);
  if (!target)
    return;
  ib_draw_stroke_chain(cr, context, ib_prepared_drawn_chain(content->prepared, target));
  ib_draw_live_stroke(cr, context, &target->style);
}

const IbTool ib_redraw_tool = {
    .label = N_("Redraw"),
    .tooltip = N_("Give each stroke in turn a new shape at this time"),
    .icon = "gimp-tool-ink",
    .accelerator = "e",
    .options = IB_OPTIONS_STROKE,
    .hint = hint,
    .press = press,
    .release = release,
    .draw = draw,
};
