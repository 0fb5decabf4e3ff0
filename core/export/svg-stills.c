/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/svg-stills.h"

#include <glib/gi18n-lib.h>

#include "core/export/svg-modes.h"
#include "core/export/svg-text.h"
#include "core/image/reduce.h"
#include "core/image/surface.h"
#include "core/model/report.h"
#include "core/render/camera-stills.h"

static cairo_status_t gather_bytes(void *png, const unsigned char *bytes, unsigned size) {
  g_byte_array_append(png, bytes, size);
  return CAIRO_STATUS_SUCCESS;
}

/* Composites the pictures on `base`, within `rect`, in linear light, which a browser would not
 * do. */
static void flatten(const IbPicture *pictures, guint n, IbColor base, IbRect rect,
                    cairo_surface_t *surface) {
  const Babl *fish =
      babl_fish(ib_color_format(pictures->pixels->format), babl_format("R'aG'aB'aA u8"));
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  g_autofree IbColor *scratch = g_new(IbColor, rect.width);
  g_autofree guint8 *bytes = g_malloc_n(rect.width, 4);
  for (int y = 0; y < rect.height; y++) {
    for (int x = 0; x < rect.width; x++)
      row[x] = base;
    ib_pictures_composite(pictures, n, (IbRect){rect.x, rect.y + y, rect.width, 1}, scratch, row);
    babl_process(fish, row, bytes, rect.width);
    guint32 *words = (guint32 *)(cairo_image_surface_get_data(surface) +
                                 (gsize)y * cairo_image_surface_get_stride(surface));
    for (const guint8 *rgba = bytes; rgba < bytes + 4 * (gsize)rect.width; rgba += 4)
      *words++ = (guint32)rgba[3] << 24 | rgba[0] << 16 | rgba[1] << 8 | rgba[2];
  }
  cairo_surface_mark_dirty(surface);
}

static gboolean write_image(const IbPicture *pictures, guint n, IbColor base,
                            const char *attributes, GString *svg, GError **error) {
  IbRect rect = {0};
  for (guint i = 0; i < n; i++)
    rect = ib_rect_union(rect, pictures[i].pixels->rect);
  g_autoptr(cairo_surface_t) surface = ib_surface_new(CAIRO_FORMAT_ARGB32, rect.width, rect.height);
  if (cairo_surface_status(surface) != CAIRO_STATUS_SUCCESS)
    return ib_fail(error, IB_ERROR_LIMIT,
                   _("The pictures cover %d × %d pixels, and the limit for SVG is %d a side. "
                     "Crop them, or scale the image down."),
                   rect.width, rect.height, IB_COVERAGE_SIDE);

  flatten(pictures, n, base, rect, surface);
  g_autoptr(GByteArray) png = g_byte_array_new();
  cairo_surface_write_to_png_stream(surface, gather_bytes, png);
  g_autofree char *text = g_base64_encode(png->data, png->len);
  g_string_append_printf(svg,
                         "<image%s x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" "
                         "xlink:href=\"data:image/png;base64,%s\"/>\n",
                         attributes, rect.x, rect.y, rect.width, rect.height, text);
  return TRUE;
}

void ib_svg_write_base_color(const IbStills *stills, const IbSvgColors *colors, GString *svg) {
  guint n_blank;
  IbColor base = ib_stills_base_color(stills, &n_blank);
  if (base.a == 0)
    return;
  g_autofree char *color = ib_svg_color(colors, base);
  g_autofree char *opacity = ib_svg_number(base.a, 3);
  g_string_append_printf(
      svg, "<rect width=\"100%%\" height=\"100%%\" fill=\"%s\" fill-opacity=\"%s\"/>\n", color,
      opacity);
}

gboolean ib_svg_write_behind(const IbStills *stills, GString *svg, GError **error) {
  guint first;
  IbColor base = ib_stills_base_color(stills, &first);
  /* A translucent base colour is left out of the image, as it would otherwise be applied twice. */
  return first == stills->behind->len ||
         write_image(&g_array_index(stills->behind, IbPicture, first), stills->behind->len - first,
                     base.a < 1 ? (IbColor){0} : base, "", svg, error);
}

gboolean ib_svg_write_picture(IbPicture picture, GString *svg, GError **error) {
  g_autofree char *attributes = ib_svg_mode_attribute(picture.blend);
  picture.blend = ib_blend_as_lowest(picture.blend);
  return write_image(&picture, 1, (IbColor){0}, attributes, svg, error);
}
