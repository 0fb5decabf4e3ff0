/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/marks.h"

/* Pixels. A canvas may be larger than a mask can be; this leaves room for any blur. */
#define PIECE_SIDE (IB_COVERAGE_SIDE / 2)

/* One outline, or one shape's fill. */
typedef struct {
  const IbMark *mark;
  GPtrArray *lines; /* of the shape; NULL for an outline */
  IbColor color;    /* opaque */
  float opacity, softness;
  gboolean is_hard; /* with no anti-aliasing */
  IbRect bounds;
} Job;

static void clear_job(gpointer job) {
  g_clear_pointer(&((Job *)job)->lines, g_ptr_array_unref);
}

static Job job_for(const IbMark *mark, IbColor color) {
  return (Job){.mark = mark,
               .color = {color.r / color.a, color.g / color.a, color.b / color.a, 1},
               .opacity = color.a * mark->opacity};
}

static void add_outline(GArray *jobs, const IbMark *mark) {
  Job job = job_for(mark, mark->style.color);
  IbPen widest = mark->style.pen;
  for (guint i = 0; mark->pressure && i < mark->line->n; i++)
    widest.width = MAX(widest.width, mark->style.pen.width * mark->pressure[i]);
  job.softness = widest.softness;
  job.bounds = ib_line_bounds(mark->line, ib_pen_reach(&widest));
  g_array_append_val(jobs, job);
}

/* `shapes` gives each shape's job, counted from 1. Its largest line decides its colour. */
static void add_fill(GArray *jobs, GHashTable *shapes, const IbMark *mark) {
  Job own = job_for(mark, mark->style.fill);
  IbRect bounds = ib_line_bounds(mark->line, 1);
  guint number = GPOINTER_TO_UINT(g_hash_table_lookup(shapes, mark->shape));
  if (number == 0) {
    own.lines = g_ptr_array_new();
    g_array_append_val(jobs, own);
    number = jobs->len;
    g_hash_table_insert(shapes, (gpointer)mark->shape, GUINT_TO_POINTER(number));
  }
  Job *job = &g_array_index(jobs, Job, number - 1);
  if (ib_rect_covers(bounds, job->bounds)) {
    job->color = own.color;
    job->opacity = own.opacity;
  }
  job->bounds = ib_rect_union(job->bounds, bounds);
  g_ptr_array_add(job->lines, mark->line);
}

static GArray *list_jobs(const IbDrawing *drawing) {
  GArray *jobs = g_array_new(FALSE, FALSE, sizeof(Job));
  g_array_set_clear_func(jobs, clear_job);
  g_autoptr(GHashTable) shapes = g_hash_table_new(NULL, NULL);
  const IbMark *marks = (IbMark *)drawing->marks->data;

  for (guint first = 0, end = 0; first < drawing->marks->len; first = end) {
    while (end < drawing->marks->len && marks[end].path == marks[first].path)
      end++;
    for (guint i = first; i < end; i++)
      if (!marks[i].hidden && ib_style_has_fill(&marks[i].style))
        add_fill(jobs, shapes, &marks[i]);
    for (guint i = first; i < end; i++)
      if (!marks[i].hidden && ib_style_has_outline(&marks[i].style))
        add_outline(jobs, &marks[i]);
  }
  for (guint i = 0; i < jobs->len; i++)
    g_array_index(jobs, Job, i).is_hard = drawing->is_pixel_art;
  return jobs;
}

static gboolean same_ink(const Job *a, const Job *b) {
  IbColor difference = ib_color_sub(a->color, b->color);
  return ib_color_dot(difference, difference) < 1e-12f && a->softness == b->softness;
}

/* Neighbours in one ink share a mask, as long as that is less to scan than a mask each. Returns
 * how many do, and the mask's bounds. */
static guint batch(const Job *jobs, guint n, IbRect visible, IbRect *bounds) {
  gsize apart = 0;
  guint count = 0;
  for (*bounds = (IbRect){0}; count < n && same_ink(&jobs[0], &jobs[count]); count++) {
    IbRect own = ib_rect_intersect(jobs[count].bounds, visible),
           together = ib_rect_union(*bounds, own);
    apart += ib_rect_area(own);
    if (ib_rect_area(together) > 2 * apart)
      break;
    *bounds = together;
  }
  return count;
}

static void cover(IbCoverage *coverage, const Job *job) {
  if (job->lines)
    ib_coverage_fill(coverage, (const IbLine *const *)job->lines->pdata, job->lines->len,
                     job->opacity);
  else
    ib_coverage_stroke(coverage, job->mark->line, &job->mark->style.pen, job->mark->pressure,
                       job->opacity);
}

static int blur_reach(const Job *job) {
  return (int)ceilf(3 * job->softness);
}

/* Paints `piece` from a mask that is larger by what a blur draws in, but within `bounds`. */
static void paint_piece(const Job *jobs, guint n, IbRect piece, IbRect bounds, IbCanvas *canvas) {
  g_autoptr(IbCoverage) coverage =
      ib_coverage_new(ib_rect_intersect(ib_rect_grow(piece, blur_reach(jobs)), bounds));
  if (jobs->is_hard)
    ib_coverage_harden(coverage);
  for (guint i = 0; i < n; i++)
    cover(coverage, &jobs[i]);
  ib_coverage_blur(coverage, jobs->softness);
  IbCoverage inner = {piece, coverage->stride, ib_coverage_pixel(coverage, piece.x, piece.y), NULL};
  ib_canvas_paint(canvas, &inner, jobs->color);
}

static void paint_batch(const Job *jobs, guint n, IbRect bounds, IbCanvas *canvas) {
  for (int y = bounds.y; y < bounds.y + bounds.height; y += PIECE_SIDE)
    for (int x = bounds.x; x < bounds.x + bounds.width; x += PIECE_SIDE)
      paint_piece(jobs, n, ib_rect_intersect((IbRect){x, y, PIECE_SIDE, PIECE_SIDE}, bounds),
                  bounds, canvas);
}

void ib_render_marks(const IbDrawing *drawing, IbCanvas *canvas) {
  g_autoptr(GArray) list = list_jobs(drawing);
  for (guint first = 0, n; first < list->len; first += n) {
    const Job *jobs = &g_array_index(list, Job, first);
    /* A blur draws in what lies just off the canvas. */
    IbRect bounds, visible = ib_rect_grow(canvas->rect, blur_reach(jobs));
    n = batch(jobs, list->len - first, visible, &bounds);
    paint_batch(jobs, n, bounds, canvas);
  }
}
