/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/pixel-art.h"

#include <string.h>

/* The size of an indexed image's palette. */
#define MAX_COLORS 256

/* A colour distance. Shades that an artist picks are further apart than this, and neighbouring
 * levels of a gradient are nearer. */
#define FAINT 0.04f

/* The cosine between two successive changes of colour above which the middle colour is a mix of
 * the outer two. An artist's ramp of shades also shifts in hue, so it bends more than this. */
#define COLLINEAR 0.98f

/* The share of edges that may be soft. Anti-aliased drawings in 32 colours or more have upwards of
 * 0.15. Most sprites have less, and small ones are exempt because some do not. */
#define MAX_SOFT_SHARE 0.1

/* The most colours and cells of a sprite whose soft edges are put down to the artist. A smooth
 * picture that was indexed fills more of its palette. */
#define MAX_SPRITE_COLORS 100
#define MAX_SPRITE_SIDE 128

/* Stair steps for each cell that is not background. Bold sprites of 200 pixels have 0.15, and a
 * disc has fewer than this once it is 30 pixels wide. */
#define MIN_STEP_DENSITY 0.1

/* The share of the changes of colour that may lie off the grid, as in a GIF with lossy compression.
 */
#define MAX_NOISE 0.1

/* A small sprite needs no stair steps if it has this many colours, transparency included. An
 * outlined shape has three. */
#define MIN_BLOCKY_COLORS 5

/* Text has no junctions, since its colours meet only the background, and two shapes that overlap
 * have two. Simple sprites have a dozen. */
#define MIN_JUNCTIONS 10

typedef struct {
  int width, height;
  guint8 *indices; /* row by row */
  IbColor palette[MAX_COLORS];
  int n_colors;
} Indexed;

static void indexed_free(Indexed *image) {
  g_free(image->indices);
  g_free(image);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Indexed, indexed_free)

static guint8 *row_of(const Indexed *image, int y) {
  return image->indices + (gsize)y * image->width;
}

/* Adds the colour if it is new. Returns -1 if there is no room for it. */
static int find_index(Indexed *image, IbColor color) {
  color = color.a > 0 ? ib_color_as_seen(color) : (IbColor){0};
  for (int i = 0; i < image->n_colors; i++)
    if (ib_color_miss2(image->palette[i], color) == 0)
      return i;
  if (image->n_colors == MAX_COLORS)
    return -1;
  image->palette[image->n_colors] = color;
  return image->n_colors++;
}

/* Returns NULL if there are too many colours. The palette is of colours as they are seen. */
static Indexed *index_pixels(const IbPixels *pixels) {
  IbRect rect = pixels->rect;
  g_autoptr(Indexed) image = g_new(Indexed, 1);
  *image = (Indexed){rect.width, rect.height, .indices = g_malloc(ib_rect_area(rect))};
  g_autofree IbColor *colors = g_new(IbColor, rect.width);
  gsize stride = rect.width * pixels->pixel_size;
  for (int y = 0; y < rect.height; y++) {
    const guint8 *source = ib_pixels_at(pixels, rect.x, rect.y + y);
    if (y > 0 && memcmp(source, source - stride, stride) == 0) {
      memcpy(row_of(image, y), row_of(image, y - 1), rect.width);
      continue;
    }
    ib_pixels_get(pixels, rect.x, rect.y + y, rect.width, colors);
    guint8 *row = row_of(image, y);
    for (int x = 0; x < rect.width; x++) {
      gboolean repeats = x > 0 && ib_color_miss2(colors[x], colors[x - 1]) == 0;
      int index = repeats ? row[x - 1] : find_index(image, colors[x]);
      if (index < 0)
        return NULL;
      row[x] = (guint8)index;
    }
  }
  return g_steal_pointer(&image);
}

/* For each column or each row, the number of its pixels that differ from those of the one before.
 */
typedef struct {
  guint *counts;
  int n;
} Changes;

/* A border between cells of that size has at least a cell's side of changes, and no more lie within
 * a cell of it. Any other changes are noise. */
static gboolean is_border(Changes changes, int index, int size) {
  guint count = changes.counts[index];
  gboolean is_greatest = count >= (guint)size;
  for (int step = 1; is_greatest && step < size; step++)
    is_greatest = changes.counts[MAX(index - step, 0)] < count &&
                  (index + step >= changes.n || changes.counts[index + step] <= count);
  return is_greatest;
}

/* Whether each run between two borders is a whole number of cells, which are `size` pixels or one
 * more. The runs at the picture's edges do not count, as those may cut through cells. */
static gboolean runs_fit(Changes changes, int size) {
  double all = 0, noise = 0;
  for (int i = 1, last = 0; i < changes.n; i++) {
    all += changes.counts[i];
    if (!is_border(changes, i, size)) {
      noise += changes.counts[i];
      continue;
    }
    if (last > 0 && (i - last) % size > (i - last) / size)
      return FALSE;
    last = i;
  }
  return noise <= MAX_NOISE * all;
}

/* Where every border lies within a cell of that size, or -1 if they differ. */
static int phase_of(Changes changes, int size) {
  int phase = -1;
  for (int i = 1; i < changes.n; i++) {
    if (!is_border(changes, i, size))
      continue;
    if (phase >= 0 && i % size != phase)
      return -1;
    phase = i % size;
  }
  return phase;
}

/* The largest cell within which colours hardly change. Art is often enlarged by a factor that is
 * not whole: then the size is rounded down, and x or y is -1. */
static IbPixelGrid find_grid(const Indexed *image) {
  g_autofree guint *across = g_new0(guint, image->width), *down = g_new0(guint, image->height);
  for (int y = 0; y < image->height; y++) {
    const guint8 *row = row_of(image, y), *above = row_of(image, MAX(y - 1, 0));
    for (int x = 0; x < image->width; x++) {
      across[x] += row[x] != row[MAX(x - 1, 0)];
      down[y] += row[x] != above[x];
    }
  }
  Changes columns = {across, image->width}, rows = {down, image->height};
  int size = MIN(image->width, image->height);
  while (size > 1 && !(runs_fit(columns, size) && runs_fit(rows, size)))
    size--;
  return (IbPixelGrid){size, phase_of(columns, size), phase_of(rows, size)};
}

/* Keeps one pixel of each cell, in place. */
static void reduce_to_cells(Indexed *image, int size) {
  guint8 *cell = image->indices;
  for (int y = 0; y < image->height; y += size)
    for (int x = 0; x < image->width; x += size)
      *cell++ = row_of(image, y)[x];
  image->width = (image->width + size - 1) / size;
  image->height = (image->height + size - 1) / size;
}

/* Whether the edge between a cell and the next is a gradient's, anti-aliasing or dithering. `step`
 * leads to that next cell, and there are `room` cells from the first to the border. */
static gboolean is_soft_edge(const Indexed *image, const guint8 *cell, gsize step, int room) {
  IbColor change = ib_color_sub(image->palette[cell[step]], image->palette[cell[0]]);
  if (ib_color_max_norm(change) < FAINT)
    return TRUE;
  if (room < 3)
    return FALSE;
  IbColor next = ib_color_sub(image->palette[cell[2 * step]], image->palette[cell[step]]);
  if (ib_color_dot(change, next) >
      COLLINEAR * sqrtf(ib_color_dot(change, change) * ib_color_dot(next, next)))
    return TRUE;
  return room > 3 && cell[2 * step] == cell[0] && cell[3 * step] == cell[step];
}

static gboolean is_smooth(const Indexed *image) {
  gsize edges = 0, soft = 0;
  for (int y = 0; y < image->height; y++) {
    const guint8 *cell = row_of(image, y);
    for (int x = 0; x < image->width; x++, cell++) {
      gboolean across = x + 1 < image->width && cell[1] != cell[0];
      gboolean down = y + 1 < image->height && cell[image->width] != cell[0];
      edges += across + down;
      soft += across && is_soft_edge(image, cell, 1, image->width - x);
      soft += down && is_soft_edge(image, cell, image->width, image->height - y);
    }
  }
  return soft > MAX_SOFT_SHARE * edges;
}

/* The background is taken to be the commonest colour. */
static gsize count_foreground(const Indexed *image) {
  gsize counts[MAX_COLORS] = {0}, area = (gsize)image->width * image->height, most = 0;
  for (gsize i = 0; i < area; i++)
    counts[image->indices[i]]++;
  for (int i = 0; i < image->n_colors; i++)
    most = MAX(most, counts[i]);
  return area - most;
}

/* Looks at each block of two by two cells. It is a stair step if a colour crosses it diagonally,
 * and a junction if three colours meet in it. */
static gboolean has_fine_detail(const Indexed *image, double step_density) {
  gsize steps = 0, junctions = 0;
  for (int y = 1; y < image->height; y++) {
    const guint8 *above = row_of(image, y - 1), *row = row_of(image, y);
    for (int x = 1; x < image->width; x++) {
      guint8 a = above[x - 1], b = above[x], c = row[x - 1], d = row[x];
      int n_colors = 1 + (b != a) + (c != a && c != b) + (d != a && d != b && d != c);
      steps += n_colors > 1 && (a == d || b == c);
      junctions += n_colors > 2;
    }
  }
  return junctions >= MIN_JUNCTIONS && steps >= step_density * count_foreground(image);
}

/* A small cut-out in a small palette was shaded and dithered by hand, if at all. */
static gboolean is_small_sprite(const Indexed *image) {
  int clear = 0, opaque = 0;
  for (int i = 0; i < image->n_colors; i++) {
    clear += image->palette[i].a == 0;
    opaque += image->palette[i].a == 1;
  }
  return clear > 0 && clear + opaque == image->n_colors && opaque <= MAX_SPRITE_COLORS &&
         MAX(image->width, image->height) <= MAX_SPRITE_SIDE;
}

static IbPixelStyle find_style(const IbPixels *pixels, IbPixelGrid *grid) {
  if (!pixels)
    return IB_PIXEL_STYLE_PLAIN;
  g_autoptr(Indexed) image = index_pixels(pixels);
  if (!image)
    return IB_PIXEL_STYLE_SMOOTH;
  *grid = find_grid(image);
  reduce_to_cells(image, grid->size);
  gboolean is_small = is_small_sprite(image);
  if (!is_small && is_smooth(image))
    return IB_PIXEL_STYLE_SMOOTH;
  gboolean may_be_blocky = is_small && image->n_colors >= MIN_BLOCKY_COLORS;
  return has_fine_detail(image, may_be_blocky ? 0 : MIN_STEP_DENSITY) ? IB_PIXEL_STYLE_ART
                                                                      : IB_PIXEL_STYLE_PLAIN;
}

IbPixelStyle ib_pixels_style(const IbPixels *pixels) {
  return find_style(pixels, &(IbPixelGrid){0});
}

IbPixelGrid ib_pixels_grid(const IbPixels *pixels) {
  IbPixelGrid grid;
  if (find_style(pixels, &grid) != IB_PIXEL_STYLE_ART || grid.size == 1 || grid.x < 0 || grid.y < 0)
    return (IbPixelGrid){.size = 1};
  return (IbPixelGrid){grid.size, (pixels->rect.x + grid.x) % grid.size,
                       (pixels->rect.y + grid.y) % grid.size};
}
