/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/edit/strokes.h"
#include "ui/editor/overlay.h"

static const char *hint(const IbSession *session) {
  const IbScene *scene = ib_session_scene(session);
  const IbKeyArt *first =
      session->prepared ? ib_prepared_key(session->prepared, ib_scene_key(scene, 0)) : NULL;
  gboolean is_painted = first && !first->draws_strokes;
  if (is_painted && ib_scene_n_keys(scene) == 1)
    return _("Give this picture Bones to pose it, or draw over it to have it as scenery.");
  if (is_painted)
    return _(
        "On painted keys a stroke is a guide: outline a thing, then Redraw it on the next key.");
  if (ib_scene_n_keys(scene) > 1)
    return _("A stroke that you draw exists from this time on. Use Redraw to give it another "
             "shape later.");
  return ib_scene_key(scene, 0)->paths->len == 0
             ? _("Draw a figure on the canvas, stroke by stroke.")
             : _("When the figure is drawn, press K for the next key. Or give it Bones, and Pose "
                 "it.");
}

static gboolean press(IbToolContext *context) {
  g_autoptr(GError) error = NULL;
  if (!ib_prepared_check_strokes(context->edit->prepared, &error))
    ib_session_show_error(context->session, error);
  return !error;
}

static void release(IbToolContext *context) {
  g_auto(IbShape) shape =
      ib_freehand((IbPenSample *)context->samples->data, context->samples->len, context->pixel);
  shape.style = context->session->brush;
  g_array_unref(ib_edit_add_shapes(context->edit, &shape, 1));
  g_array_set_size(context->session->strokes, 0);
  ib_session_commit(context->session, context->edit, NULL);
}

static void draw(IbToolContext *context, cairo_t *cr) {
  ib_draw_guides(cr, context);
  ib_draw_selection(cr, context);
  ib_draw_live_stroke(cr, context, &context->session->brush);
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
