/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/descriptor.h"

#include "core/image/paper.h"

/* Pixels looked at, past which rows are skipped. */
#define MAX_SAMPLES 400000

/* The share of the canvas from which an opaque layer may be a sheet of paper, and not a block. */
#define LEAST_SHEET 0.25

/* A pixel is ink from this share of the strength that a tenth of the marks exceed. That puts the
 * edge of a soft line in the same place on paper as on transparency. */
#define INK_FROM 0.35f
#define STRENGTHS 64

/* Linear light. Paint that is paler would not show on white paper, and so does not count on
 * transparency either, unless there is no other. */
#define WHITE 0.7f

/* Each of these differences alone is a distance of 1. The first is a share of the ink, the last
 * is in roundness, and the rest are factors. */
#define OTHER_COLORS 0.62
#define OTHER_AMOUNT 2.4
#define OTHER_WIDTH 1.9
#define OTHER_RADIUS 1.9
#define OTHER_ROUNDNESS 0.7

/* Resampling changes a copy's proportions and colours by less than this share. */
#define COPY_SLACK 0.12

/* The factor past which a like shape is more likely another thing than a scaled copy. */
#define COPY_SCALE 3

typedef struct {
  const IbPixels *pixels;
  const IbPaper *paper; /* or NULL */
  IbRect area;
  gboolean skips_white;
  int step; /* between the rows that are looked at */
} Sitter;

/* One row, with a blank pixel on each side. */
typedef struct {
  IbColor *colors;
  float *strengths;
} Row;

typedef struct {
  double n, x, y, xx, xy, yy, edges;
} Sums;

static Row row_new(const Sitter *sitter) {
  return (Row){g_new0(IbColor, sitter->area.width + 2), g_new0(float, sitter->area.width + 2)};
}

static void row_clear(Row *row) {
  g_free(row->colors);
  g_free(row->strengths);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Row, row_clear)

static float strength(const Sitter *sitter, int x, int y, IbColor color) {
  if (sitter->paper)
    return ib_paper_mark(sitter->paper, x, y, color);
  gboolean is_white = MIN(color.r, MIN(color.g, color.b)) > WHITE * color.a;
  return sitter->skips_white && is_white ? 0 : color.a;
}

static void read_row(const Sitter *sitter, int y, Row *row) {
  IbRect area = sitter->area;
  gboolean is_inside = ib_rect_has(area, area.x, y);
  if (is_inside)
    ib_pixels_get(sitter->pixels, area.x, y, area.width, row->colors + 1);
  for (int i = 1; i <= area.width; i++)
    row->strengths[i] = is_inside ? strength(sitter, area.x + i - 1, y, row->colors[i]) : 0;
}

/* Negative if nothing is marked. */
static float find_threshold(const Sitter *sitter) {
  g_auto(Row) row = row_new(sitter);
  gsize counts[STRENGTHS + 1] = {0}, marks = 0;
  for (int y = 0; y < sitter->area.height; y += sitter->step) {
    read_row(sitter, sitter->area.y + y, &row);
    for (int i = 1; i <= sitter->area.width; i++)
      if (row.strengths[i] > 0) {
        counts[(int)(ib_clamp01(row.strengths[i]) * STRENGTHS)]++;
        marks++;
      }
  }
  int level = STRENGTHS;
  for (gsize stronger = counts[level]; level > 0 && 10 * stronger < marks;)
    stronger += counts[--level];
  return marks > 0 ? INK_FROM * level / STRENGTHS : -1;
}

/* Shares it among the eight nearest, so that like colours count as partly the same. */
static void add_color(IbImageDescriptor *descriptor, IbColor color, float weight) {
  IbColor seen = ib_color_over(color, (IbColor){1, 1, 1, 1});
  const float channels[] = {seen.r, seen.g, seen.b};
  int low[3];
  float beyond[3];
  for (int c = 0; c < 3; c++) {
    float level = sqrtf(ib_clamp01(channels[c])) * (IB_DESCRIPTOR_LEVELS - 1);
    low[c] = CLAMP((int)level, 0, IB_DESCRIPTOR_LEVELS - 2);
    beyond[c] = level - low[c];
  }
  for (int corner = 0; corner < 8; corner++) {
    int index = 0;
    float share = weight;
    for (int c = 0; c < 3; c++) {
      index = index * IB_DESCRIPTOR_LEVELS + low[c] + (corner >> c & 1);
      share *= corner >> c & 1 ? beyond[c] : 1 - beyond[c];
    }
    descriptor->colors[index] += share;
  }
}

static void add_row(const Sitter *sitter, int y, const Row *rows, float threshold, Sums *sums,
                    IbImageDescriptor *descriptor) {
  const float *own = rows[0].strengths, *below = rows[1].strengths;
  for (int x = 1; x <= sitter->area.width; x++) {
    if (own[x] <= threshold)
      continue;
    /* A line has as many lower edges as upper, and as many right as left. */
    sums->edges += 2 * ((own[x + 1] <= threshold) + (below[x] <= threshold));
    *sums = (Sums){sums->n + 1,
                   sums->x + x,
                   sums->y + y,
                   sums->xx + (double)x * x,
                   sums->xy + (double)x * y,
                   sums->yy + (double)y * y,
                   sums->edges};
    add_color(descriptor, rows[0].colors[x], own[x] * own[x]);
    descriptor->bounds = ib_rect_union(descriptor->bounds,
                                       (IbRect){sitter->area.x + x - 1, sitter->area.y + y, 1, 1});
  }
}

static void sum_up(const Sums *sums, int step, IbImageDescriptor *descriptor) {
  double n = MAX(sums->n, 1), x = sums->x / n, y = sums->y / n, total = 0;
  /* A pixel is a square, and has a spread of its own. */
  double xx = sums->xx / n - x * x + 1 / 12.0, yy = sums->yy / n - y * y + 1 / 12.0;
  double lean = hypot(xx - yy, 2 * (sums->xy / n - x * y));
  descriptor->amount = n * step;
  descriptor->radius = sqrt(xx + yy);
  descriptor->roundness = sqrt(MAX(xx + yy - lean, 0) / (xx + yy + lean));
  /* Steps along the grid are longer than the edge by 4/pi, on average. */
  descriptor->width = 2 * n / MAX(sums->edges * G_PI / 4, 1);

  for (int i = 0; i < IB_DESCRIPTOR_COLORS; i++)
    total += descriptor->colors[i];
  for (int i = 0; total > 0 && i < IB_DESCRIPTOR_COLORS; i++)
    descriptor->colors[i] /= total;
}

static Sitter seat(const IbPixels *pixels, const IbPaper *paper, IbRect area) {
  return (Sitter){pixels, paper, area, TRUE, (int)(ib_rect_area(area) / MAX_SAMPLES) + 1};
}

IbImageDescriptor *ib_image_descriptor_new(const IbPixels *pixels, IbRect canvas) {
  IbRect shown = ib_rect_intersect(pixels->rect, canvas);
  g_autoptr(IbPaper) paper = ib_rect_area(shown) >= LEAST_SHEET * ib_rect_area(canvas)
                                 ? ib_paper_find(pixels, shown)
                                 : NULL;
  Sitter sitter = seat(pixels, paper, shown);
  float threshold = paper ? find_threshold(&sitter) : -1;
  if (threshold < 0) {
    sitter = seat(pixels, NULL, pixels->rect);
    threshold = find_threshold(&sitter);
  }
  if (threshold < 0) {
    sitter.skips_white = FALSE;
    threshold = MAX(find_threshold(&sitter), 0);
  }

  IbImageDescriptor *descriptor = g_new0(IbImageDescriptor, 1);
  descriptor->is_on_paper = sitter.paper != NULL;
  g_auto(Row) upper = row_new(&sitter);
  g_auto(Row) lower = row_new(&sitter);
  Sums sums = {0};
  for (int y = 0; y < sitter.area.height; y += sitter.step) {
    read_row(&sitter, sitter.area.y + y, &upper);
    read_row(&sitter, sitter.area.y + y + 1, &lower);
    add_row(&sitter, y, (Row[]){upper, lower}, threshold, &sums, descriptor);
  }
  sum_up(&sums, sitter.step, descriptor);
  return descriptor;
}

static double colors_apart(const IbImageDescriptor *a, const IbImageDescriptor *b) {
  double apart = 0;
  for (int i = 0; i < IB_DESCRIPTOR_COLORS; i++)
    apart += fabsf(a->colors[i] - b->colors[i]) / 2;
  return apart;
}

static double factor_apart(double a, double b) {
  return fabs(log(a / b));
}

double ib_image_descriptor_distance(const IbImageDescriptor *a, const IbImageDescriptor *b) {
  /* A thin line's width is known only to about a pixel. */
  const double terms[] = {colors_apart(a, b) / OTHER_COLORS,
                          factor_apart(a->amount, b->amount) / log(OTHER_AMOUNT),
                          factor_apart(a->width + 1, b->width + 1) / log(OTHER_WIDTH),
                          factor_apart(a->radius, b->radius) / log(OTHER_RADIUS),
                          (a->roundness - b->roundness) / OTHER_ROUNDNESS};
  double distance = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(terms); i++)
    distance = hypot(distance, terms[i]);
  return distance;
}

gboolean ib_image_descriptor_is_copy(const IbImageDescriptor *a, const IbImageDescriptor *b) {
  double scale = a->radius / b->radius;
  return factor_apart(scale, 1) < log(COPY_SCALE) && colors_apart(a, b) < COPY_SLACK &&
         factor_apart(a->amount, b->amount * scale * scale) < COPY_SLACK &&
         factor_apart(a->width, b->width * scale) < 2 * COPY_SLACK &&
         factor_apart(a->roundness + 0.1, b->roundness + 0.1) < COPY_SLACK / 2;
}
