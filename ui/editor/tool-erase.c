/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/edit/stroke-nodes.h"
#include "ui/editor/overlay.h"

static const char *hint(const IbSession *session G_GNUC_UNUSED) {
  return _("Drag across a stroke to cut that part out of it, in this key.");
}

static gboolean press(IbToolContext *context G_GNUC_UNUSED) {
  return TRUE;
}

static void release(IbToolContext *context) {
  g_autoptr(IbLine) eraser = ib_drag_line(context, FALSE);
  if (ib_edit_erase(context->edit, eraser, context->session->eraser_radius))
    ib_session_commit(context->session, context->edit, NULL);
}

static void draw(IbToolContext *context, cairo_t *cr) {
  float radius = context->session->eraser_radius;
  ib_draw_guides(cr, context);
  if (context->samples->len > 0) {
    g_autoptr(IbLine) eraser = ib_drag_line(context, FALSE);
    ib_cairo_line(cr, eraser);
    ib_cairo_stroke(cr, context, (GdkRGBA){0.6, 0.6, 0.6, 0.6}, 2 * radius / context->pixel);
  }
  if (context->is_inside)
    cairo_arc(cr, context->at.x, context->at.y, radius, 0, 2 * G_PI);
  ib_cairo_stroke(cr, context, ib_accent_color, 1.5);
}

const IbTool ib_erase_tool = {
    .label = N_("Erase"),
    .tooltip = N_("Cut parts out of strokes at this time"),
    .icon = "gimp-tool-eraser",
    .accelerator = "<Shift>e",
    .options = IB_OPTIONS_ERASER,
    .shows_pointer = TRUE,
    .hint = hint,
    .press = press,
    .release = release,
    .draw = draw,
};
