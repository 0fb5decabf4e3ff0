/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/coverage.h"

#include <cairo.h>
#include <string.h>

#include "core/geom/curve.h"
#include "core/system/memory-guard.h"

/* GIMP's default, in line widths. */
#define MITER_LIMIT 10

float ib_pen_reach(const IbPen *pen) {
  float corner = pen->join == IB_JOIN_MITER ? MITER_LIMIT : pen->cap == IB_CAP_SQUARE ? G_SQRT2 : 1;
  return corner * pen->width / 2 + 3 * pen->softness + 1;
}

IbCoverage *ib_coverage_new(IbRect rect) {
  IbCoverage *coverage = g_new0(IbCoverage, 1);
  coverage->rect = rect;
  coverage->stride = cairo_format_stride_for_width(CAIRO_FORMAT_A8, rect.width);
  coverage->data = g_malloc0_n(rect.height, coverage->stride);

  cairo_surface_t *surface = cairo_image_surface_create_for_data(
      coverage->data, CAIRO_FORMAT_A8, rect.width, rect.height, coverage->stride);
  coverage->cairo = cairo_create(surface);
  cairo_surface_destroy(surface);
  cairo_translate(coverage->cairo, -rect.x, -rect.y);
  cairo_set_miter_limit(coverage->cairo, MITER_LIMIT);
  return coverage;
}

void ib_coverage_free(IbCoverage *coverage) {
  /* Cairo silently stops drawing when it has no memory. */
  if (cairo_status(coverage->cairo) == CAIRO_STATUS_NO_MEMORY)
    ib_out_of_memory();
  cairo_destroy(coverage->cairo);
  g_free(coverage->data);
  g_free(coverage->scratch);
  g_free(coverage);
}

void ib_coverage_harden(IbCoverage *coverage) {
  cairo_set_antialias(coverage->cairo, CAIRO_ANTIALIAS_NONE);
}

static void append_line(cairo_t *cr, const IbLine *line) {
  cairo_move_to(cr, line->points[0].x, line->points[0].y);
  for (guint i = 1; i < line->n; i++)
    cairo_line_to(cr, line->points[i].x, line->points[i].y);
  if (line->closed || line->n == 1)
    cairo_close_path(cr);
}

/* Adds the convex hull of two discs. It always runs clockwise, so that overlapping capsules fill as
 * one shape under the nonzero rule. */
static void append_capsule(cairo_t *cr, IbPoint a, float radius_a, IbPoint b, float radius_b) {
  float length = ib_distance(a, b);
  cairo_new_sub_path(cr);
  if (length <= fabsf(radius_a - radius_b)) {
    IbPoint centre = radius_a > radius_b ? a : b;
    cairo_arc(cr, centre.x, centre.y, MAX(radius_a, radius_b), 0, 2 * G_PI);
  } else {
    double heading = ib_angle(ib_sub(b, a)), spread = acosf((radius_a - radius_b) / length);
    cairo_arc(cr, a.x, a.y, radius_a, heading + spread, heading - spread + 2 * G_PI);
    cairo_arc(cr, b.x, b.y, radius_b, heading - spread, heading + spread);
  }
  cairo_close_path(cr);
}

static void fill_path(cairo_t *cr, cairo_fill_rule_t rule, float opacity) {
  cairo_set_source_rgba(cr, 0, 0, 0, opacity);
  cairo_set_fill_rule(cr, rule);
  cairo_fill(cr);
  cairo_surface_flush(cairo_get_target(cr));
}

void ib_coverage_stroke(IbCoverage *coverage, const IbLine *line, const IbPen *pen,
                        const float *pressure, float opacity) {
  if (!pressure) {
    ib_coverage_stroke_lines(coverage, &line, 1, pen, opacity);
    return;
  }
  for (guint i = 0; i < MAX(ib_line_edges(line), 1); i++) {
    guint next = (i + 1) % line->n;
    append_capsule(coverage->cairo, line->points[i], pen->width / 2 * pressure[i],
                   line->points[next], pen->width / 2 * pressure[next]);
  }
  fill_path(coverage->cairo, CAIRO_FILL_RULE_WINDING, opacity);
}

void ib_coverage_stroke_lines(IbCoverage *coverage, const IbLine *const *lines, guint n,
                              const IbPen *pen, float opacity) {
  static const cairo_line_cap_t caps[] = {CAIRO_LINE_CAP_ROUND, CAIRO_LINE_CAP_BUTT,
                                          CAIRO_LINE_CAP_SQUARE};
  static const cairo_line_join_t joins[] = {CAIRO_LINE_JOIN_ROUND, CAIRO_LINE_JOIN_MITER,
                                            CAIRO_LINE_JOIN_BEVEL};
  cairo_t *cr = coverage->cairo;
  cairo_set_source_rgba(cr, 0, 0, 0, opacity);
  cairo_set_line_width(cr, pen->width);
  cairo_set_line_cap(cr, caps[pen->cap]);
  cairo_set_line_join(cr, joins[pen->join]);
  for (guint i = 0; i < n; i++) {
    /* Cairo computes a join at every point, and a morphed line has the points of both its keys. */
    g_autoptr(IbLine) simplified = ib_line_simplify(lines[i], IB_FLATNESS);
    append_line(cr, simplified);
  }
  /* Cairo's short cut for upright lines overfills a mitre whose leg is shorter than the pen is
   * wide, as that of a dash often is. A shear that is far too slight to see turns it off. */
  cairo_save(cr);
  if (n > 1)
    cairo_transform(cr, &(cairo_matrix_t){.xx = 1, .xy = 1e-9, .yy = 1});
  cairo_stroke(cr);
  cairo_restore(cr);
  cairo_surface_flush(cairo_get_target(cr));
}

void ib_coverage_fill(IbCoverage *coverage, const IbLine *const *lines, guint n, float opacity) {
  for (guint i = 0; i < n; i++)
    append_line(coverage->cairo, lines[i]);
  fill_path(coverage->cairo, CAIRO_FILL_RULE_EVEN_ODD, opacity);
}

void ib_coverage_fill_nonzero(IbCoverage *coverage, const IbLine *const *lines, guint n,
                              float opacity) {
  for (guint i = 0; i < n; i++)
    append_line(coverage->cairo, lines[i]);
  fill_path(coverage->cairo, CAIRO_FILL_RULE_WINDING, opacity);
}
