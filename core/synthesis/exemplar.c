/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/synthesis/exemplar.h"

#define MARGIN (2 * IB_PATCH_RADIUS + 1)

guint ib_exemplar_pixel(const IbExemplar *exemplar, int key, int x, int y) {
  IbRect rect = exemplar->rects[key];
  int reach = IB_PATCH_RADIUS + 1, top = MARGIN + key * (exemplar->rects[0].height + MARGIN);
  return ib_rect_index(exemplar->atlas->rect,
                       MARGIN + CLAMP(x - rect.x, -reach, rect.width - 1 + reach),
                       top + CLAMP(y - rect.y, -reach, rect.height - 1 + reach));
}

/* The canvas may cut through the cells at the border. */
static void copy_key(IbExemplar *exemplar, int key, const IbPixels *pixels, IbPixelGrid grid) {
  IbRect cells = exemplar->rects[key], rect = pixels->rect;
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  for (int y = cells.y; y < cells.y + cells.height; y++) {
    int middle = grid.y + y * grid.size + grid.size / 2;
    ib_pixels_get(pixels, rect.x, CLAMP(middle, rect.y, rect.y + rect.height - 1), rect.width, row);
    for (int x = cells.x; x < cells.x + cells.width; x++) {
      int column = grid.x + x * grid.size + grid.size / 2 - rect.x;
      exemplar->atlas->colors[ib_exemplar_pixel(exemplar, key, x, y)] =
          row[CLAMP(column, 0, rect.width - 1)];
    }
  }
}

static guint hash_color(gconstpointer color) {
  IbDigest digest = 1;
  IB_DIGEST_ADD(digest, *(const IbColor *)color);
  return (guint)digest;
}

static gboolean colors_equal(gconstpointer a, gconstpointer b) {
  return ib_color_miss2(*(const IbColor *)a, *(const IbColor *)b) == 0;
}

static void number_shades(IbExemplar *exemplar) {
  g_autoptr(GHashTable) shades = g_hash_table_new(hash_color, colors_equal);
  for (gsize i = 0; i < ib_rect_area(exemplar->atlas->rect); i++) {
    IbColor *color = &exemplar->atlas->colors[i];
    if (color->a <= 0)
      continue;
    guint shade = colors_equal(color, color - 1)
                      ? exemplar->shades[i - 1]
                      : GPOINTER_TO_UINT(g_hash_table_lookup(shades, color));
    if (shade == 0) {
      shade = g_hash_table_size(shades) + 1;
      g_hash_table_insert(shades, color, GUINT_TO_POINTER(shade));
    }
    exemplar->shades[i] = shade;
    exemplar->seen[i] = ib_color_as_seen(*color);
  }
  for (guint shade = 0; shade <= g_hash_table_size(shades); shade++)
    g_ptr_array_add(exemplar->details, g_array_new(FALSE, FALSE, sizeof(guint)));
}

static void list_details(IbExemplar *exemplar) {
  gssize width = exemplar->atlas->rect.width;
  for (guint i = 0; i < ib_rect_area(exemplar->atlas->rect); i++) {
    const guint *at = exemplar->shades + i;
    if (ib_exemplar_has_patch(exemplar, i) &&
        (*at != at[-1] || *at != at[1] || *at != at[-width] || *at != at[width]))
      g_array_append_val(exemplar->details->pdata[*at], i);
  }
}

static void sum_patches(IbExemplar *exemplar) {
  gssize width = exemplar->atlas->rect.width, n = (gssize)ib_rect_area(exemplar->atlas->rect);
  g_autofree IbColor *rows = g_new0(IbColor, n);
  for (int step = -IB_PATCH_RADIUS; step <= IB_PATCH_RADIUS; step++)
    for (gssize i = MARGIN * width; i < n - MARGIN * width; i++)
      rows[i] = ib_color_add(rows[i], exemplar->seen[i + step]);
  for (int step = -IB_PATCH_RADIUS; step <= IB_PATCH_RADIUS; step++)
    for (gssize i = IB_PATCH_RADIUS * width; i < n - IB_PATCH_RADIUS * width; i++)
      exemplar->sums[i] = ib_color_add(exemplar->sums[i], rows[i + step * width]);
}

IbExemplar *ib_exemplar_new(const IbPixels *const keys[2], const IbPixelGrid grids[2]) {
  IbExemplar *exemplar = g_new0(IbExemplar, 1);
  IbRect *rects = exemplar->rects;
  for (int key = 0; key < 2 && keys[key]; key++)
    rects[key] = ib_pixel_grid_cells(grids[key], keys[key]->rect);
  IbRect all = {0, 0, MAX(rects[0].width, rects[1].width) + 2 * MARGIN,
                rects[0].height + rects[1].height + 3 * MARGIN};
  exemplar->atlas = ib_raster_new(all);
  exemplar->seen = g_new0(IbColor, ib_rect_area(all));
  exemplar->sums = g_new0(IbColor, ib_rect_area(all));
  exemplar->shades = g_new0(guint, ib_rect_area(all));
  exemplar->details = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (int key = 0; key < 2 && keys[key]; key++)
    copy_key(exemplar, key, keys[key], grids[key]);
  number_shades(exemplar);
  return exemplar;
}

void ib_exemplar_index(IbExemplar *exemplar) {
  list_details(exemplar);
  sum_patches(exemplar);
}

void ib_exemplar_free(IbExemplar *exemplar) {
  ib_raster_free(exemplar->atlas);
  g_free(exemplar->seen);
  g_free(exemplar->sums);
  g_free(exemplar->shades);
  g_ptr_array_unref(exemplar->details);
  g_free(exemplar);
}
