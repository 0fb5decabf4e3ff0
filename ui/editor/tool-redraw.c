/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/edit/strokes.h"
#include "ui/editor/overlay.h"

static const char *hint(const IbSession *session) {
  return ib_session_work(session)->keys->len == 1 && session->time == 0
             ? _("Press K or click later on the timeline, then draw the blue stroke's new shape.")
             : _("Draw the blue stroke's new shape, and the next one turns blue. Click a stroke "
                 "to pick it. P plays.");
}

/* The mark to redraw: the first that is selected, or else the first of all. NULL if none shows. */
static const IbMark *find_target(const IbSession *session, const IbTake *take,
                                 const IbDrawing *drawing) {
  g_autoptr(GArray) selected = ib_session_threads(session, take);
  const IbMark *first = NULL;
  for (guint i = 0; i < drawing->marks->len; i++) {
    int thread = ib_take_mark_thread(take, ib_drawing_mark(drawing, i));
    if (ib_ids_have(selected, thread))
      return ib_drawing_mark(drawing, i);
    first = first || !thread ? first : ib_drawing_mark(drawing, i);
  }
  return first;
}

/* 0 after the last. */
static int next_thread(const IbEdit *edit, const IbMark *mark) {
  int done = ib_take_mark_thread(edit->take, mark);
  while (++mark < ib_drawing_mark(edit->drawing, edit->drawing->marks->len)) {
    int thread = ib_take_mark_thread(edit->take, mark);
    if (thread && thread != done)
      return thread;
  }
  return 0;
}

static gboolean press(IbHand *hand) {
  if (find_target(hand->session, hand->edit->take, hand->edit->drawing))
    return TRUE;
  ib_session_say(hand->session, _("There is no stroke to redraw at this time. Draw one first."));
  return FALSE;
}

static void release(IbHand *hand) {
  IbEdit *edit = hand->edit;
  if (!hand->has_moved) {
    ib_session_select_thread(hand->session, ib_hand_thread(hand));
    return;
  }
  const IbMark *target = find_target(hand->session, edit->take, edit->drawing);
  g_auto(IbShape) shape =
      ib_freehand((IbPenSample *)hand->trace->data, hand->trace->len, hand->pixel);
  ib_edit_redraw(edit, ib_take_mark_thread(edit->take, target), &shape);
  int next = next_thread(edit, target);
  ib_session_commit(hand->session, edit, NULL);
  ib_session_select_thread(hand->session, next);
  if (!next)
    ib_session_say(hand->session, _("That was the last stroke. Press P to play, or K for another "
                                    "key."));
}

static void draw(IbHand *hand, cairo_t *cr) {
  const IbSight *sight = hand->sight;
  const IbMark *target = find_target(hand->session, sight->take, sight->drawing);
  ib_draw_guides(cr, hand);
  if (!target)
    return;
  ib_draw_thread(cr, hand, ib_take_mark_thread(sight->take, target));
  ib_draw_wet_ink(cr, hand, &target->style);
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
