/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/tool.h"

/* What tools share: hit testing under the pointer, and drawing over the frame. Points are in canvas
 * coordinates, to which `cr` must be transformed. */

extern const GdkRGBA ib_accent_color, ib_highlight_color;

/* The nth of a run of colours, each far from the one before. */
GdkRGBA ib_nth_color(guint n);

float ib_line_distance(const IbLine *line, IbPoint point);

/* The nearest editable stroke within IB_PICK_RADIUS of the pointer, or NULL. */
const IbDrawnStroke *ib_pick_stroke(const IbToolContext *context, const IbPreparedScene *prepared,
                                    const IbDrawing *drawing);

/* The stroke chain of that stroke in the drawing of the context's edit, or 0. */
int ib_pick_stroke_chain(const IbToolContext *context);

/* The id of the track whose art is under the pointer, or 0. */
int ib_pick_track_under(const IbToolContext *context);

/* If that is another track, makes it active, starts the context's edit again, and returns TRUE. */
gboolean ib_select_track_under(IbToolContext *context);

/* Starts the context's edit again, after the active track or the playhead has changed. */
void ib_restart_gesture(IbToolContext *context);

/* The bone under the pointer, or -1. */
int ib_pick_bone(const IbToolContext *context, const IbBone *bones, guint n);

/* A new line through the context's samples. */
IbLine *ib_drag_line(const IbToolContext *context, gboolean closed);

/* ib_cairo_line() adds to the current path. Widths and radii are in screen pixels. */
void ib_cairo_line(cairo_t *cr, const IbLine *line);
void ib_cairo_stroke(cairo_t *cr, const IbToolContext *context, GdkRGBA color, double width);
void ib_draw_dot(cairo_t *cr, const IbToolContext *context, IbPoint at, double radius,
                 GdkRGBA color);

/* A white square, `radius` screen pixels to each side of the point. */
void ib_draw_handle(cairo_t *cr, const IbToolContext *context, IbPoint at, double radius);

/* Whitens the canvas, so that colours stand out on it. */
void ib_fade_canvas(cairo_t *cr, const IbToolContext *context);

/* The first paints a stroke blue. The second only adds a glow and a thin line to the selected ones,
 * so that their colours show. */
void ib_draw_stroke_chain(cairo_t *cr, const IbToolContext *context, int chain);
void ib_draw_selection(cairo_t *cr, const IbToolContext *context);

/* Draws the strokes that guide painted art. They are on no frame, but must be seen to be edited. */
void ib_draw_guides(cairo_t *cr, const IbToolContext *context);

/* Draws the stroke in progress, with that style's colour and width. */
void ib_draw_live_stroke(cairo_t *cr, const IbToolContext *context, const IbStyle *style);

void ib_draw_bone(cairo_t *cr, const IbToolContext *context, IbBone bone, GdkRGBA color);
void ib_draw_skeleton(cairo_t *cr, const IbToolContext *context);

void ib_draw_trail(cairo_t *cr, const IbToolContext *context);
