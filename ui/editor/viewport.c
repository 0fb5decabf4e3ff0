/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/viewport.h"

#include <gdk/gdk.h>

#include "ui/checkerboard.h"

/* Pixels of the screen. */
#define MARGIN 12
#define CHECK_SIDE 8
#define MIN_VISIBLE 48

/* The opacity of what lies outside the frame. */
#define SURROUND_ALPHA 0.45

#define MIN_ZOOM (1.0 / 64)
#define MAX_ZOOM 64

/* From this zoom on, pixels show as squares. */
#define NEAREST_ZOOM 4

static IbPoint extent_of(const IbViewport *view) {
  return ib_point(view->zoom * view->canvas.width, view->zoom * view->canvas.height);
}

void ib_viewport_show(IbViewport *view, IbRect area) {
  double zoom =
      MIN((view->size.x - 2 * MARGIN) / area.width, (view->size.y - 2 * MARGIN) / area.height);
  view->zoom = CLAMP(zoom, MIN_ZOOM, MAX_ZOOM);
  IbPoint origin = ib_step(ib_scale(view->size, 0.5f), ib_rect_centre(area), -view->zoom);
  view->origin = ib_point(roundf(origin.x), roundf(origin.y));
  view->fits = ib_rect_covers(view->canvas, area);
}

void ib_viewport_resize(IbViewport *view, IbRect canvas, IbPoint size) {
  view->canvas = canvas;
  view->size = size;
  if (view->fits)
    ib_viewport_show(view, canvas);
  else
    ib_viewport_pan(view, ib_point(0, 0));
}

void ib_viewport_pan(IbViewport *view, IbPoint by) {
  IbPoint extent = extent_of(view);
  for (int axis = 0; axis < 2; axis++) {
    float kept = fminf(MIN_VISIBLE, extent.raw[axis]);
    view->origin.raw[axis] = CLAMP(view->origin.raw[axis] + by.raw[axis], kept - extent.raw[axis],
                                   view->size.raw[axis] - kept);
  }
  view->fits = FALSE;
}

void ib_viewport_zoom(IbViewport *view, IbPoint fixed, double zoom) {
  zoom = CLAMP(zoom, MIN_ZOOM, MAX_ZOOM);
  IbPoint origin = ib_lerp(fixed, view->origin, zoom / view->zoom);
  view->zoom = zoom;
  ib_viewport_pan(view, ib_sub(origin, view->origin));
}

IbRect ib_viewport_rect(const IbViewport *view) {
  IbPoint extent = extent_of(view);
  return (IbRect){(int)lroundf(view->origin.x), (int)lroundf(view->origin.y),
                  (int)lroundf(extent.x), (int)lroundf(extent.y)};
}

static cairo_pattern_t *pattern_of(IbScaledSurface image, double zoom) {
  cairo_pattern_t *pattern = cairo_pattern_create_for_surface(image.surface);
  double size = image.scale * zoom;
  cairo_pattern_set_matrix(pattern, &(cairo_matrix_t){.xx = 1 / size, .yy = 1 / size});
  cairo_pattern_set_filter(pattern, image.scale == 1 && zoom >= NEAREST_ZOOM
                                        ? CAIRO_FILTER_NEAREST
                                        : CAIRO_FILTER_BILINEAR);
  cairo_pattern_set_extend(pattern, CAIRO_EXTEND_PAD);
  return pattern;
}

/* By convention the key before is red, and the one after is green. A skin that does not have the
 * frame's art cut out is multiplied, which keeps that art's ink but shows nothing on a dark
 * background. */
static void paint_skins(const IbCanvasContent *content, double zoom, cairo_t *cr) {
  static const GdkRGBA tints[] = {{0.9, 0.2, 0.2, 0.3}, {0.1, 0.65, 0.3, 0.3}};
  cairo_set_operator(cr, content->skins_lie_behind ? CAIRO_OPERATOR_OVER : CAIRO_OPERATOR_MULTIPLY);
  for (int side = 0; side < 2; side++)
    if (content->skins[side].surface) {
      cairo_pattern_t *skin = pattern_of(content->skins[side], zoom);
      gdk_cairo_set_source_rgba(cr, &tints[side]);
      cairo_mask(cr, skin);
      cairo_pattern_destroy(skin);
    }
}

/* The frame, which is left out, starts at the origin and has the size of `frame`. */
static void paint_surround(const IbSurround *surround, double zoom, IbRect frame, cairo_t *cr) {
  IbRect reach = surround->reach;
  cairo_save(cr);
  cairo_rectangle(cr, 0, 0, frame.width, frame.height);
  cairo_scale(cr, zoom, zoom);
  cairo_translate(cr, reach.x, reach.y);
  cairo_rectangle(cr, 0, 0, reach.width, reach.height);
  cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_clip(cr);
  cairo_scale(cr, surround->scale, surround->scale);
  cairo_set_source_surface(cr, surround->surface, 0, 0);
  cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
  cairo_paint_with_alpha(cr, SURROUND_ALPHA);
  cairo_restore(cr);
}

void ib_viewport_paint(const IbViewport *view, const IbCanvasContent *content, gboolean with_skins,
                       cairo_t *cr) {
  IbRect rect = ib_viewport_rect(view);
  cairo_save(cr);
  cairo_set_source_rgba(cr, 0, 0, 0, 0.18);
  cairo_paint(cr);
  cairo_translate(cr, rect.x, rect.y);
  if (content->placement.surround.surface)
    paint_surround(&content->placement.surround, view->zoom, rect, cr);
  cairo_rectangle(cr, 0, 0, rect.width, rect.height);
  cairo_clip(cr);
  ib_paint_checkerboard(cr, CHECK_SIDE);
  if (content->frame.surface) {
    cairo_pattern_t *frame = pattern_of(content->frame, view->zoom);
    cairo_set_source(cr, frame);
    cairo_paint(cr);
    cairo_pattern_destroy(frame);
  }
  if (with_skins)
    paint_skins(content, view->zoom, cr);
  cairo_restore(cr);
}
