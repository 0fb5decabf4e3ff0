/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/descriptor.h"

#include "core/image/paper.h"

/* Rows are skipped so that about this many pixels are read at most. */
#define MAX_SAMPLES 400000

/* An opaque layer that covers less than this fraction of the canvas is a shape, and not paper. */
#define MIN_PAPER_FRACTION 0.25

/* A pixel is ink if its strength passes this fraction of the 90th percentile of the non-zero
 * strengths. That puts the edge of a soft line in the same place on paper as on transparency. */
#define INK_THRESHOLD 0.35f
#define STRENGTH_BINS 64

/* Paint that is paler than this, in linear light, would not show on white paper. So it is ignored
 * on transparency too, unless there is no other paint. */
#define WHITE 0.7f

/* Each of these differences alone gives a distance of 1. The first is a fraction of the histogram,
 * the last is a difference in roundness, and the rest are ratios. */
#define UNIT_COLORS 0.62
#define UNIT_AMOUNT 2.4
#define UNIT_WIDTH 1.9
#define UNIT_RADIUS 1.9
#define UNIT_ROUNDNESS 0.7

/* Resampling changes a copy's proportions and colours by less than this fraction. */
#define COPY_TOLERANCE 0.12

/* Beyond this ratio of sizes, a similar shape is more likely another object than a scaled copy. */
#define MAX_COPY_SCALE 3

/* Ink is a line, and no blob, if its width is under this share of its radius of gyration. */
#define MAX_LINE_WIDTH 0.4

typedef struct {
  const IbPixels *pixels;
  const IbPaper *paper; /* or NULL */
  IbRect area;
  gboolean skips_white;
  int step; /* between the rows that are looked at */
} Sampler;

/* One row, with a blank pixel on each side. */
typedef struct {
  IbColor *colors;
  float *strengths;
} Row;

typedef struct {
  double n, x, y, xx, xy, yy, edges;
} Moments;

static Row row_new(const Sampler *sampler) {
  return (Row){g_new0(IbColor, sampler->area.width + 2), g_new0(float, sampler->area.width + 2)};
}

static void row_clear(Row *row) {
  g_free(row->colors);
  g_free(row->strengths);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Row, row_clear)

static float strength(const Sampler *sampler, int x, int y, IbColor color) {
  if (sampler->paper)
    return ib_paper_mark(sampler->paper, x, y, color);
  gboolean is_white = MIN(color.r, MIN(color.g, color.b)) > WHITE * color.a;
  return sampler->skips_white && is_white ? 0 : color.a;
}

static void read_row(const Sampler *sampler, int y, Row *row) {
  IbRect area = sampler->area;
  gboolean is_inside = ib_rect_has(area, area.x, y);
  if (is_inside)
    ib_pixels_get(sampler->pixels, area.x, y, area.width, row->colors + 1);
  for (int i = 1; i <= area.width; i++)
    row->strengths[i] = is_inside ? strength(sampler, area.x + i - 1, y, row->colors[i]) : 0;
}

/* Returns the strength above which a pixel is ink, or a negative value if there is no ink. */
static float find_threshold(const Sampler *sampler) {
  g_auto(Row) row = row_new(sampler);
  gsize counts[STRENGTH_BINS + 1] = {0}, ink_pixels = 0;
  for (int y = 0; y < sampler->area.height; y += sampler->step) {
    read_row(sampler, sampler->area.y + y, &row);
    for (int i = 1; i <= sampler->area.width; i++)
      if (row.strengths[i] > 0) {
        counts[(int)(ib_clamp01(row.strengths[i]) * STRENGTH_BINS)]++;
        ink_pixels++;
      }
  }
  int level = STRENGTH_BINS;
  for (gsize stronger = counts[level]; level > 0 && 10 * stronger < ink_pixels;)
    stronger += counts[--level];
  return ink_pixels > 0 ? INK_THRESHOLD * level / STRENGTH_BINS : -1;
}

/* Spreads the weight trilinearly over the eight nearest bins, so that similar colours overlap. */
static void add_color(IbImageDescriptor *descriptor, IbColor color, float weight) {
  IbColor seen = ib_color_over(color, (IbColor){1, 1, 1, 1});
  const float channels[] = {seen.r, seen.g, seen.b};
  int low[3];
  float fraction[3];
  for (int c = 0; c < 3; c++) {
    float level = sqrtf(ib_clamp01(channels[c])) * (IB_DESCRIPTOR_LEVELS - 1);
    low[c] = CLAMP((int)level, 0, IB_DESCRIPTOR_LEVELS - 2);
    fraction[c] = level - low[c];
  }
  for (int corner = 0; corner < 8; corner++) {
    int index = 0;
    float share = weight;
    for (int c = 0; c < 3; c++) {
      index = index * IB_DESCRIPTOR_LEVELS + low[c] + (corner >> c & 1);
      share *= corner >> c & 1 ? fraction[c] : 1 - fraction[c];
    }
    descriptor->colors[index] += share;
  }
}

static void add_row(const Sampler *sampler, int y, const Row *rows, float threshold,
                    Moments *moments, IbImageDescriptor *descriptor) {
  const float *own = rows[0].strengths, *below = rows[1].strengths;
  for (int x = 1; x <= sampler->area.width; x++) {
    if (own[x] <= threshold)
      continue;
    /* A shape has as many lower edges as upper, and as many right as left, so half are counted. */
    moments->edges += 2 * ((own[x + 1] <= threshold) + (below[x] <= threshold));
    *moments = (Moments){moments->n + 1,
                         moments->x + x,
                         moments->y + y,
                         moments->xx + (double)x * x,
                         moments->xy + (double)x * y,
                         moments->yy + (double)y * y,
                         moments->edges};
    add_color(descriptor, rows[0].colors[x], own[x] * own[x]);
    descriptor->bounds = ib_rect_union(
        descriptor->bounds, (IbRect){sampler->area.x + x - 1, sampler->area.y + y, 1, 1});
  }
}

static void finish_descriptor(const Moments *moments, int step, IbImageDescriptor *descriptor) {
  double n = MAX(moments->n, 1), x = moments->x / n, y = moments->y / n, total = 0;
  /* A pixel is a unit square, whose own variance is 1/12. */
  double xx = moments->xx / n - x * x + 1 / 12.0, yy = moments->yy / n - y * y + 1 / 12.0;
  double anisotropy = hypot(xx - yy, 2 * (moments->xy / n - x * y));
  descriptor->amount = n * step;
  descriptor->radius = sqrt(xx + yy);
  descriptor->roundness = sqrt(MAX(xx + yy - anisotropy, 0) / (xx + yy + anisotropy));
  /* The width is twice the area over the perimeter. A perimeter measured along the grid is too long
   * by 4/pi on average. */
  descriptor->width = 2 * n / MAX(moments->edges * G_PI / 4, 1);

  for (int i = 0; i < IB_DESCRIPTOR_COLORS; i++)
    total += descriptor->colors[i];
  for (int i = 0; total > 0 && i < IB_DESCRIPTOR_COLORS; i++)
    descriptor->colors[i] /= total;
}

static Sampler make_sampler(const IbPixels *pixels, const IbPaper *paper, IbRect area) {
  return (Sampler){pixels, paper, area, TRUE, (int)(ib_rect_area(area) / MAX_SAMPLES) + 1};
}

IbImageDescriptor *ib_image_descriptor_new(const IbPixels *pixels, IbRect canvas) {
  IbRect shown = ib_rect_intersect(pixels->rect, canvas);
  g_autoptr(IbPaper) paper = ib_rect_area(shown) >= MIN_PAPER_FRACTION * ib_rect_area(canvas)
                                 ? ib_paper_find(pixels, shown)
                                 : NULL;
  Sampler sampler = make_sampler(pixels, paper, shown);
  float threshold = paper ? find_threshold(&sampler) : -1;
  if (threshold < 0) {
    sampler = make_sampler(pixels, NULL, pixels->rect);
    threshold = find_threshold(&sampler);
  }
  if (threshold < 0) {
    sampler.skips_white = FALSE;
    threshold = MAX(find_threshold(&sampler), 0);
  }

  IbImageDescriptor *descriptor = g_new0(IbImageDescriptor, 1);
  descriptor->is_on_paper = sampler.paper != NULL;
  g_auto(Row) upper = row_new(&sampler);
  g_auto(Row) lower = row_new(&sampler);
  Moments moments = {0};
  for (int y = 0; y < sampler.area.height; y += sampler.step) {
    read_row(&sampler, sampler.area.y + y, &upper);
    read_row(&sampler, sampler.area.y + y + 1, &lower);
    add_row(&sampler, y, (Row[]){upper, lower}, threshold, &moments, descriptor);
  }
  finish_descriptor(&moments, sampler.step, descriptor);
  return descriptor;
}

double ib_image_descriptor_color_distance(const IbImageDescriptor *a, const IbImageDescriptor *b) {
  double apart = 0;
  for (int i = 0; i < IB_DESCRIPTOR_COLORS; i++)
    apart += fabsf(a->colors[i] - b->colors[i]) / 2;
  return apart;
}

static double log_distance(double a, double b) {
  return fabs(log(a / b));
}

double ib_image_descriptor_distance(const IbImageDescriptor *a, const IbImageDescriptor *b) {
  /* A thin line's width is known only to about a pixel. */
  const double terms[] = {ib_image_descriptor_color_distance(a, b) / UNIT_COLORS,
                          log_distance(a->amount, b->amount) / log(UNIT_AMOUNT),
                          log_distance(a->width + 1, b->width + 1) / log(UNIT_WIDTH),
                          log_distance(a->radius, b->radius) / log(UNIT_RADIUS),
                          (a->roundness - b->roundness) / UNIT_ROUNDNESS};
  double distance = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(terms); i++)
    distance = hypot(distance, terms[i]);
  return distance;
}

gboolean ib_image_descriptor_is_copy(const IbImageDescriptor *a, const IbImageDescriptor *b) {
  double scale = a->radius / b->radius;
  return log_distance(scale, 1) < log(MAX_COPY_SCALE) &&
         ib_image_descriptor_color_distance(a, b) < COPY_TOLERANCE &&
         log_distance(a->amount, b->amount * scale * scale) < COPY_TOLERANCE &&
         log_distance(a->width, b->width * scale) < 2 * COPY_TOLERANCE &&
         log_distance(a->roundness + 0.1, b->roundness + 0.1) < COPY_TOLERANCE / 2;
}

gboolean ib_image_descriptors_share_pen(const IbImageDescriptor *a, const IbImageDescriptor *b) {
  return MAX(a->width / a->radius, b->width / b->radius) < MAX_LINE_WIDTH &&
         log_distance(a->width + 1, b->width + 1) < 2 * COPY_TOLERANCE;
}
