/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/edit/strokes.h"
#include "ui/editor/overlay.h"

static const char *hint(const IbSession *session) {
  const IbWork *work = ib_session_work(session);
  const IbKey *first = session->take ? ib_take_key(session->take, ib_work_key(work, 0)) : NULL;
  gboolean is_painted = first && !first->draws_strokes;
  if (is_painted && work->keys->len == 1)
    return _("Give this picture Bones to pose it, or draw over it to have it as scenery.");
  if (is_painted)
    return _(
        "On painted keys a stroke is a guide: outline a thing, then Redraw it on the next key.");
  if (work->keys->len > 1)
    return _("A stroke that you draw exists from this time on. Use Redraw to give it another "
             "shape later.");
  return ib_work_key(work, 0)->paths->len == 0
             ? _("Draw a figure on the canvas, stroke by stroke.")
             : _("When the figure is drawn, press K for the next key. Or give it Bones, and Pose "
                 "it.");
}

static gboolean press(IbHand *hand) {
  g_autoptr(GError) error = NULL;
  if (!ib_take_check_strokes(hand->edit->take, &error))
    ib_session_complain(hand->session, error);
  return !error;
}

static void release(IbHand *hand) {
  g_auto(IbShape) shape =
      ib_freehand((IbPenSample *)hand->trace->data, hand->trace->len, hand->pixel);
  shape.style = hand->session->brush;
  g_array_unref(ib_edit_add_shapes(hand->edit, &shape, 1));
  g_array_set_size(hand->session->strokes, 0);
  ib_session_commit(hand->session, hand->edit, NULL);
}

static void draw(IbHand *hand, cairo_t *cr) {
  ib_draw_guides(cr, hand);
  ib_draw_selection(cr, hand);
  ib_draw_wet_ink(cr, hand, &hand->session->brush);
}

const IbTool ib_draw_tool = {
    .label = N_("Draw"),
    .tooltip = N_("Draw new strokes, with a mouse or a pen"),
    .icon = "gimp-tool-pencil",
    .accelerator = "d",
    .options = IB_OPTIONS_STROKE,
    .hint = hint,
    .press = press,
    .release = release,
    .draw = draw,
};
