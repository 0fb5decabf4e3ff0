/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/provenance/tiles.h"

#include <string.h>

#define DIGITS 8

/* The most squares along a picture, and their least width in pixels. */
#define MOST_SQUARES 20
#define LEAST_WIDTH 4

/* Copies that reach over more squares than this are not merged. */
#define MOST_MERGED 10000

static int width_of_square(IbRect rect) {
  return MAX((MAX(rect.width, rect.height) - 1) / MOST_SQUARES + 1, LEAST_WIDTH);
}

/* The columns and rows, counted from the corner of `rect`, of the squares that cover `area`. */
static IbRect squares_over(IbRect rect, IbRect area) {
  double width = width_of_square(rect);
  int x = (int)floor((area.x - rect.x) / width), y = (int)floor((area.y - rect.y) / width);
  return (IbRect){x, y, (int)ceil((area.x + area.width - rect.x) / width) - x,
                  (int)ceil((area.y + area.height - rect.y) / width) - y};
}

/* Returns new pixels. */
static IbPixels *cut_square(const IbPixels *pixels, IbRect rect, int x, int y) {
  int width = width_of_square(rect);
  IbPixels *square =
      ib_pixels_new((IbRect){rect.x + x * width, rect.y + y * width, width, width}, pixels->format);
  ib_pixels_paste(square, pixels);
  return square;
}

/* It is 0 for an empty square. */
static guint32 digest_square(const IbPixels *pixels, IbRect rect, int x, int y) {
  g_autoptr(IbPixels) square = cut_square(pixels, rect, x, y);
  g_autoptr(IbPixels) paint = ib_pixels_trim(square);
  IbDigest digest = ib_pixels_hash(paint);
  return (guint32)(digest ^ (digest >> 32));
}

static guint32 recorded_digest(IbTiles tiles, int x, int y) {
  IbRect grid = squares_over(tiles.rect, tiles.rect);
  char digits[DIGITS + 1] = "";
  if (ib_rect_has(grid, x, y))
    memcpy(digits, tiles.digests + DIGITS * ib_rect_index(grid, x, y), DIGITS);
  return (guint32)g_ascii_strtoull(digits, NULL, 16);
}

char *ib_tiles_digest(const IbPixels *pixels) {
  GString *digests = g_string_new(NULL);
  IbRect grid = squares_over(pixels->rect, pixels->rect);
  for (int y = 0; y < grid.height; y++)
    for (int x = 0; x < grid.width; x++)
      g_string_append_printf(digests, "%08x", digest_square(pixels, pixels->rect, x, y));
  return g_string_free(digests, FALSE);
}

gboolean ib_tiles_are_valid(IbTiles tiles) {
  IbRect grid = squares_over(tiles.rect, tiles.rect);
  return !ib_rect_is_empty(tiles.rect) &&
         strlen(tiles.digests) == (gsize)DIGITS * grid.width * grid.height;
}

float ib_tiles_share_kept(IbTiles tiles, const IbPixels *pixels) {
  /* This spares a look at pixels that are plainly something else. */
  IbRect common = ib_rect_intersect(tiles.rect, pixels->rect);
  if (4.0 * common.width * common.height < (double)tiles.rect.width * tiles.rect.height)
    return 0;
  IbRect grid = squares_over(tiles.rect, tiles.rect);
  guint painted = 0, kept = 0;
  for (int y = 0; y < grid.height; y++)
    for (int x = 0; x < grid.width; x++) {
      guint32 digest = recorded_digest(tiles, x, y);
      painted += digest != 0;
      kept += digest != 0 && digest == digest_square(pixels, tiles.rect, x, y);
    }
  return (float)kept / MAX(painted, 1);
}

IbPixels *ib_tiles_merge(IbTiles tiles, const IbPixels *a, const IbPixels *b) {
  IbRect both = ib_rect_union(a->rect, b->rect), grid = squares_over(tiles.rect, both);
  if (a->format != b->format || (double)grid.width * grid.height > MOST_MERGED)
    return NULL;
  g_autoptr(IbPixels) merged = ib_pixels_new(both, a->format);
  for (int y = grid.y; y < grid.y + grid.height; y++)
    for (int x = grid.x; x < grid.x + grid.width; x++) {
      guint32 base = recorded_digest(tiles, x, y);
      guint32 first = digest_square(a, tiles.rect, x, y);
      guint32 second = digest_square(b, tiles.rect, x, y);
      if (first != base && second != base && first != second)
        return NULL;
      g_autoptr(IbPixels) square = cut_square(first != base ? a : b, tiles.rect, x, y);
      ib_pixels_paste(merged, square);
    }
  return ib_pixels_trim(merged);
}
