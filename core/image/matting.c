/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/matting.h"

#include "core/image/color-stats.h"

/* A mark is bold where it is this many times the paper's tolerance from it. */
#define BOLD 2

/* Pixels. On grainy paper a smaller mark is dust if it is bold, and grain if it is not. */
#define DUST 6
#define GRAIN 60

/* The colour distance that rounding to 8 bits may put between a pixel and its known ground. */
#define ROUNDING 0.008f

/* JPEG and sharpening put a pale halo round a pencil line: within this colour distance of paper
 * that is at least this light. */
#define HALO 0.2f
#define LIGHT 0.3f

/* Pale marks are paint, and no halo, if they fill this many squares of this many pixels a side. */
#define PALE_SQUARES 12
#define PALE_SIDE 4

typedef enum {
  BARE,
  FAINT,
  STRONG,
  KEPT,
} Mark;

/* The marks have a bare margin of one pixel around the area. */
typedef struct {
  const IbPixels *pixels;
  IbRect area, wider;
  const IbPaper *paper; /* or else the ground is given */
  const IbColor *ground;
  gboolean has_halo;
  guint8 *strokes;
} Lifter;

static IbColor ground_at(const Lifter *lifter, int x, int y) {
  return lifter->ground ? lifter->ground[ib_rect_index(lifter->area, x, y)]
                        : ib_paper_color(lifter->paper, x, y);
}

/* Reads a part of a row, less any halo, and with paper in the corners of a turned scan. */
static void read_row(const Lifter *lifter, int x, int y, int n, IbColor *row) {
  ib_pixels_get(lifter->pixels, x, y, n, row);
  for (int i = 0; i < n; i++)
    if (ib_paper_is_bare_corner(lifter->paper, row[i]))
      row[i] = ground_at(lifter, x + i, y);
  for (int i = 0; lifter->has_halo && i < n; i++) {
    IbColor ground = ground_at(lifter, x + i, y), seen = row[i];
    if (ground.g > LIGHT && ib_colors_within(seen, ground, HALO))
      row[i] =
          (IbColor){MIN(seen.r, ground.r), MIN(seen.g, ground.g), MIN(seen.b, ground.b), seen.a};
  }
}

/* The least opacity at which some colour over `ground` gives `seen`, in one channel. */
static float least_opacity(float seen, float ground) {
  return seen < ground ? (ground - seen) / ground : ground < 1 ? (seen - ground) / (1 - ground) : 0;
}

static IbColor unmix(IbColor seen, IbColor ground) {
  float red = least_opacity(seen.r, ground.r), green = least_opacity(seen.g, ground.g),
        blue = least_opacity(seen.b, ground.b), alpha = least_opacity(seen.a, ground.a);
  float opacity = ib_clamp01(MAX(MAX(red, green), MAX(blue, alpha)));
  return ib_color_sub(seen, ib_color_scale(ground, 1 - opacity));
}

/* Returns their bounds. */
static IbRect find_strokes(const Lifter *lifter, float tolerance) {
  IbRect area = lifter->area, bounds = {0};
  g_autofree IbColor *row = g_new(IbColor, area.width);
  for (int y = area.y; y < area.y + area.height; y++) {
    guint8 *strokes = lifter->strokes + ib_rect_index(lifter->wider, area.x, y);
    int first = area.width, last = -1;
    read_row(lifter, area.x, y, area.width, row);
    for (int i = 0; i < area.width; i++) {
      IbColor ground = ground_at(lifter, area.x + i, y);
      if (ib_colors_within(row[i], ground, tolerance))
        continue;
      strokes[i] = ib_colors_within(row[i], ground, BOLD * tolerance) ? FAINT : STRONG;
      first = MIN(first, i);
      last = i;
    }
    bounds = ib_rect_union(bounds, (IbRect){area.x + first, y, last - first + 1, 1});
  }
  return bounds;
}

/* Lists the pixels of the mark at `start`, and keeps them. Returns whether any is strong. */
static gboolean gather_drawn(const Lifter *lifter, gsize start, GArray *pixels) {
  gboolean is_bold = lifter->strokes[start] == STRONG;
  lifter->strokes[start] = KEPT;
  g_array_set_size(pixels, 0);
  g_array_append_val(pixels, start);
  for (guint i = 0; i < pixels->len; i++)
    for (int around = 0; around < 9; around++) {
      gsize next = g_array_index(pixels, gsize, i) + (gsize)(around / 3) * lifter->wider.width +
                   around % 3 - lifter->wider.width - 1;
      if (lifter->strokes[next] == BARE || lifter->strokes[next] == KEPT)
        continue;
      is_bold |= lifter->strokes[next] == STRONG;
      lifter->strokes[next] = KEPT;
      g_array_append_val(pixels, next);
    }
  return is_bold;
}

static void sweep_specks(const Lifter *lifter, guint dust) {
  g_autoptr(GArray) pixels = g_array_new(FALSE, FALSE, sizeof(gsize));
  for (gsize start = 0; start < ib_rect_area(lifter->wider); start++) {
    if (lifter->strokes[start] == BARE || lifter->strokes[start] == KEPT)
      continue;
    guint least = gather_drawn(lifter, start, pixels) ? dust : GRAIN;
    for (guint i = 0; pixels->len < least && i < pixels->len; i++)
      lifter->strokes[g_array_index(pixels, gsize, i)] = BARE;
  }
}

static int count_strokes_around(const Lifter *lifter, int x, int y) {
  int count = 0;
  for (int row = y - 1; row <= y + 1; row++)
    for (int column = x - 1; column <= x + 1; column++)
      count += lifter->strokes[ib_rect_index(lifter->wider, column, row)] != BARE;
  return count;
}

/* The inside of a mark is opaque, to hide what it passes over. Its edge is partly ground. */
static IbPixels *cut_out(const Lifter *lifter, IbRect rect) {
  g_autoptr(IbPixels) strokes = ib_pixels_new(rect, lifter->pixels->format);
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    read_row(lifter, rect.x, y, rect.width, row);
    for (int i = 0, x = rect.x; i < rect.width; i++, x++) {
      int around = count_strokes_around(lifter, x, y);
      if (around < 9)
        row[i] = around > 0 ? unmix(row[i], ground_at(lifter, x, y)) : (IbColor){0};
    }
    ib_pixels_set(strokes, rect.x, y, rect.width, row);
  }
  return ib_pixels_trim(strokes);
}

static IbPixels *lift(Lifter lifter, float tolerance, guint dust) {
  lifter.wider = ib_rect_grow(lifter.area, 1);
  g_autofree guint8 *strokes = lifter.strokes = g_malloc0(ib_rect_area(lifter.wider));
  IbRect bounds = find_strokes(&lifter, tolerance);
  if (ib_rect_is_empty(bounds))
    return NULL;
  sweep_specks(&lifter, dust);
  return cut_out(&lifter, ib_rect_intersect(ib_rect_grow(bounds, 1), lifter.area));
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
  Lifter lifter = {pixels, is_flat ? pixels->rect : ib_paper_area(paper), .paper = paper,
                   .has_halo = !is_flat && !has_pale_paint(pixels, paper)};
  return lift(lifter, ib_paper_tolerance(paper), is_flat ? 0 : DUST);
}

IbPixels *ib_matte_from_ground(const IbPixels *pixels, const IbColor *ground) {
  return lift((Lifter){pixels, pixels->rect, .ground = ground}, ROUNDING, 0);
}
