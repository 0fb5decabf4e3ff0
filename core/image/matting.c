/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/matting.h"

#include "core/image/color-stats.h"

/* A pixel is STRONG if it differs from the background by this many times the tolerance. */
#define STRONG_FACTOR 2

/* A connected component of fewer pixels is dropped: as dust on grainy paper if it has a STRONG
 * pixel, and as grain if it has none. */
#define MIN_STRONG_AREA 6
#define MIN_WEAK_AREA 60

/* The colour distance that rounding to 8 bits may put between a pixel and its known background. */
#define ROUNDING 0.008f

/* JPEG and sharpening put a pale halo round a pencil line. It is removed where it is within the
 * colour distance HALO of paper whose green channel is above LIGHT. */
#define HALO 0.2f
#define LIGHT 0.3f

/* Pixels paler than the paper are paint, and not a halo, if they fill this many squares of this
 * many pixels a side. */
#define PALE_SQUARES 12
#define PALE_SIDE 4

/* A change of this colour distance from one pixel to the next is an edge. */
#define EDGE_STEP 0.05f

/* The share of a veil's border that has no edge. */
#define MIN_OPEN_SHARE 0.3f

typedef enum {
  BACKGROUND,
  WEAK,
  STRONG,
  VISITED,
  EDGE,
  VEIL,
} Label;

/* `labels` has a Label for each pixel of `padded`, which is `area` with a margin of one pixel. */
typedef struct {
  const IbPixels *pixels;
  IbRect area, padded;
  const IbPaper *paper; /* NULL if `background` is given */
  const IbColor *background;
  gboolean has_halo;
  guint8 *labels;
} Matte;

static IbColor background_at(const Matte *matte, int x, int y) {
  return matte->background ? matte->background[ib_rect_index(matte->area, x, y)]
                           : ib_paper_color(matte->paper, x, y);
}

/* Reads part of a row, removing any halo and filling the empty corners of a rotated scan with
 * paper. */
static void read_row(const Matte *matte, int x, int y, int n, IbColor *row) {
  ib_pixels_get(matte->pixels, x, y, n, row);
  for (int i = 0; i < n; i++)
    if (ib_paper_is_bare_corner(matte->paper, row[i]))
      row[i] = background_at(matte, x + i, y);
  for (int i = 0; matte->has_halo && i < n; i++) {
    IbColor background = background_at(matte, x + i, y), seen = row[i];
    if (background.g > LIGHT && ib_colors_within(seen, background, HALO))
      row[i] = (IbColor){MIN(seen.r, background.r), MIN(seen.g, background.g),
                         MIN(seen.b, background.b), seen.a};
  }
}

/* The least opacity at which some colour over `background` gives `seen`, in one channel. */
static float min_opacity(float seen, float background) {
  return seen < background ? (background - seen) / background
         : background < 1  ? (seen - background) / (1 - background)
                           : 0;
}

static IbColor unmix(IbColor seen, IbColor background) {
  float red = min_opacity(seen.r, background.r), green = min_opacity(seen.g, background.g),
        blue = min_opacity(seen.b, background.b), alpha = min_opacity(seen.a, background.a);
  float opacity = ib_clamp01(MAX(MAX(red, green), MAX(blue, alpha)));
  return ib_color_sub(seen, ib_color_scale(background, 1 - opacity));
}

/* Labels the pixels that differ from the background, and returns their bounds. */
static IbRect label_pixels(const Matte *matte, float tolerance) {
  IbRect area = matte->area, bounds = {0};
  g_autofree IbColor *row = g_new(IbColor, area.width);
  for (int y = area.y; y < area.y + area.height; y++) {
    guint8 *labels = matte->labels + ib_rect_index(matte->padded, area.x, y);
    int first = area.width, last = -1;
    read_row(matte, area.x, y, area.width, row);
    for (int i = 0; i < area.width; i++) {
      IbColor background = background_at(matte, area.x + i, y);
      if (ib_colors_within(row[i], background, tolerance))
        continue;
      labels[i] = ib_colors_within(row[i], background, STRONG_FACTOR * tolerance) ? WEAK : STRONG;
      first = MIN(first, i);
      last = i;
    }
    bounds = ib_rect_union(bounds, (IbRect){area.x + first, y, last - first + 1, 1});
  }
  return bounds;
}

/* Lists the 8-connected component of WEAK and STRONG pixels at `start`, and labels it
 * VISITED. Returns whether any of them was STRONG. */
static gboolean flood_component(const Matte *matte, gsize start, GArray *pixels) {
  gboolean is_strong = matte->labels[start] == STRONG;
  matte->labels[start] = VISITED;
  g_array_set_size(pixels, 0);
  g_array_append_val(pixels, start);
  for (guint i = 0; i < pixels->len; i++)
    for (int around = 0; around < 9; around++) {
      gsize next = g_array_index(pixels, gsize, i) + (gsize)(around / 3) * matte->padded.width +
                   around % 3 - matte->padded.width - 1;
      if (matte->labels[next] == BACKGROUND || matte->labels[next] > STRONG)
        continue;
      is_strong |= matte->labels[next] == STRONG;
      matte->labels[next] = VISITED;
      g_array_append_val(pixels, next);
    }
  return is_strong;
}

static void despeckle(const Matte *matte, guint min_strong_area) {
  g_autoptr(GArray) pixels = g_array_new(FALSE, FALSE, sizeof(gsize));
  for (gsize start = 0; start < ib_rect_area(matte->padded); start++) {
    if (matte->labels[start] == BACKGROUND || matte->labels[start] == VISITED)
      continue;
    guint min_area = flood_component(matte, start, pixels) ? min_strong_area : MIN_WEAK_AREA;
    for (guint i = 0; pixels->len < min_area && i < pixels->len; i++)
      matte->labels[g_array_index(pixels, gsize, i)] = BACKGROUND;
  }
}

static int count_foreground_around(const Matte *matte, int x, int y) {
  int count = 0;
  for (int row = y - 1; row <= y + 1; row++)
    for (int column = x - 1; column <= x + 1; column++)
      count += matte->labels[ib_rect_index(matte->padded, column, row)] != BACKGROUND;
  return count;
}

/* Labels the drawing's pixels as EDGE where its difference from the background has one. The rest
 * are STRONG if that difference is more than an edge could hide, and else WEAK. */
static void label_edges(const Matte *matte, IbRect rect) {
  g_autofree IbColor *rows = g_new(IbColor, 2 * (gsize)rect.width);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    IbColor *row = rows + (y & 1) * (gsize)rect.width, *above = rows + !(y & 1) * (gsize)rect.width;
    guint8 *label = matte->labels + ib_rect_index(matte->padded, rect.x, y);
    read_row(matte, rect.x, y, rect.width, row);
    for (int i = 0; i < rect.width; i++, label++) {
      row[i] = *label == BACKGROUND
                   ? (IbColor){0}
                   : ib_color_sub(ib_color_as_seen(row[i]),
                                  ib_color_as_seen(background_at(matte, rect.x + i, y)));
      if (*label != BACKGROUND)
        *label = ib_color_max_norm(row[i]) > STRONG_FACTOR * EDGE_STEP ? STRONG : WEAK;
      for (int up = 0; up < 2; up++) {
        guint8 *before = label - (up ? matte->padded.width : 1);
        if ((up ? y > rect.y : i > 0) &&
            ib_color_max_norm(ib_color_sub(row[i], up ? above[i] : row[i - 1])) > EDGE_STEP) {
          *label = *label == BACKGROUND ? BACKGROUND : EDGE;
          *before = *before == BACKGROUND ? BACKGROUND : EDGE;
        }
      }
    }
  }
}

/* Whether a region of smooth pixels meets the background along much of its border. */
static gboolean fades_out(const Matte *matte, const GArray *region) {
  gsize width = matte->padded.width, open = 0, edged = 0;
  IbRect area = {1, 1, matte->area.width, matte->area.height};
  for (guint i = 0; i < region->len; i++) {
    gsize pixel = g_array_index(region, gsize, i);
    const gsize around[] = {pixel - 1, pixel + 1, pixel - width, pixel + width};
    for (const gsize *next = around; next < around + 4; next++) {
      edged += matte->labels[*next] == EDGE;
      open += matte->labels[*next] == BACKGROUND &&
              ib_rect_has(area, (int)(*next % width), (int)(*next / width));
    }
  }
  return open > MIN_OPEN_SHARE * (open + edged);
}

/* A veil is paint that fades into the background with no edge, as a glow or a shadow does. */
static void label_veils(const Matte *matte) {
  g_autoptr(GArray) region = g_array_new(FALSE, FALSE, sizeof(gsize));
  for (gsize start = 0; start < ib_rect_area(matte->padded); start++) {
    if (matte->labels[start] != STRONG)
      continue;
    flood_component(matte, start, region);
    if (fades_out(matte, region))
      for (guint i = 0; i < region->len; i++)
        matte->labels[g_array_index(region, gsize, i)] = VEIL;
  }
}

/* Interior pixels stay opaque, to hide whatever the drawing moves over. Those at its edge or in a
 * veil are partly background, and are unmixed. */
static IbPixels *cut_out(const Matte *matte, IbRect rect) {
  label_edges(matte, rect);
  label_veils(matte);
  g_autoptr(IbPixels) foreground = ib_pixels_new(rect, matte->pixels->format);
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    read_row(matte, rect.x, y, rect.width, row);
    for (int i = 0, x = rect.x; i < rect.width; i++, x++) {
      int around = count_foreground_around(matte, x, y);
      if (around < 9 || matte->labels[ib_rect_index(matte->padded, x, y)] == VEIL)
        row[i] = around > 0 ? unmix(row[i], background_at(matte, x, y)) : (IbColor){0};
    }
    ib_pixels_set(foreground, rect.x, y, rect.width, row);
  }
  return ib_pixels_trim(foreground);
}

static IbPixels *extract_foreground(Matte matte, float tolerance, guint min_strong_area) {
  matte.padded = ib_rect_grow(matte.area, 1);
  g_autofree guint8 *labels = matte.labels = g_malloc0(ib_rect_area(matte.padded));
  IbRect bounds = label_pixels(&matte, tolerance);
  if (ib_rect_is_empty(bounds))
    return NULL;
  despeckle(&matte, min_strong_area);
  return cut_out(&matte, ib_rect_intersect(ib_rect_grow(bounds, 1), matte.area));
}

static gboolean has_pale_paint(const IbPixels *pixels, const IbPaper *paper) {
  IbRect area = ib_paper_area(paper);
  int squares = 0;
  for (int y = area.y; y + PALE_SIDE <= area.y + area.height; y += PALE_SIDE)
    for (int x = area.x; x + PALE_SIDE <= area.x + area.width; x += PALE_SIDE) {
      gboolean is_pale = TRUE;
      for (int i = 0; is_pale && i < PALE_SIDE; i++) {
        IbColor seen;
        ib_pixels_get(pixels, x + i, y + i, 1, &seen);
        is_pale = seen.g > ib_paper_color(paper, x, y).g && ib_paper_mark(paper, x, y, seen) > 0;
      }
      squares += is_pale;
    }
  return squares >= PALE_SQUARES;
}

IbPixels *ib_matte_from_paper(const IbPixels *pixels, const IbPaper *paper) {
  gboolean is_flat = ib_paper_is_flat(paper);
  Matte matte = {pixels, is_flat ? pixels->rect : ib_paper_area(paper), .paper = paper,
                 .has_halo = !is_flat && !has_pale_paint(pixels, paper)};
  return extract_foreground(matte, ib_paper_tolerance(paper), is_flat ? 0 : MIN_STRONG_AREA);
}

IbPixels *ib_matte_from_ground(const IbPixels *pixels, const IbColor *background) {
  return extract_foreground((Matte){pixels, pixels->rect, .background = background}, ROUNDING, 0);
}

IbPixels *ib_matte_from_mask(const IbPixels *pixels, const IbRaster *background,
                             const guint8 *mask) {
  IbRect area = background->rect, padded = ib_rect_grow(area, 1);
  g_autofree guint8 *labels = g_malloc0(ib_rect_area(padded));
  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      labels[ib_rect_index(padded, x, y)] = *mask++ ? STRONG : BACKGROUND;
  return cut_out(&(Matte){pixels, area, padded, .background = background->colors, .labels = labels},
                 area);
}

void ib_matte_harden(IbPixels *matte, const IbPixels *pixels) {
  IbRect rect = matte ? ib_rect_intersect(matte->rect, pixels->rect) : (IbRect){0};
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    ib_pixels_get(matte, rect.x, y, rect.width, row);
    for (int i = 0; i < rect.width; i++)
      if (row[i].a > 0)
        memcpy(ib_pixels_at(matte, rect.x + i, y), ib_pixels_at(pixels, rect.x + i, y),
               matte->pixel_size);
  }
}
