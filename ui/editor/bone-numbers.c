/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/bone-numbers.h"

#include "core/edit/ids.h"

/* Pixels of the screen. */
#define RADIUS 8.5f
#define FONT "Sans Bold 10px"

/* A label is tried on so many rings round its bone, each a radius wider than the last. */
#define RINGS 8

static const GdkRGBA dark = {0.1, 0.1, 0.1, 0.9}, white = {1, 1, 1, 1};

static gboolean is_free(const IbPoint *places, guint n, IbPoint place) {
  for (guint i = 0; i < n; i++)
    if (ib_distance(places[i], place) < 2 * RADIUS + 1)
      return FALSE;
  return TRUE;
}

/* The nearest place to `wanted` that none of the `n` earlier labels covers. */
static IbPoint find_place(const IbPoint *places, guint n, IbPoint wanted) {
  for (int ring = 0; ring < RINGS; ring++)
    for (int i = 0, count = MAX(6 * ring, 1); i < count; i++) {
      IbPoint place = ib_add(wanted, ib_polar(ring * RADIUS, 2 * IB_PI * i / count));
      if (is_free(places, n, place))
        return place;
    }
  return wanted;
}

static void draw_leader(cairo_t *cr, IbPoint from, IbPoint to) {
  cairo_move_to(cr, from.x, from.y);
  cairo_line_to(cr, to.x, to.y);
  gdk_cairo_set_source_rgba(cr, &dark);
  cairo_set_line_width(cr, 3);
  cairo_stroke_preserve(cr);
  gdk_cairo_set_source_rgba(cr, &white);
  cairo_set_line_width(cr, 1);
  cairo_stroke(cr);
}

/* `mark` is the colour of a marked label, or NULL. */
static void draw_label(cairo_t *cr, PangoLayout *layout, IbPoint at, guint number,
                       const GdkRGBA *mark) {
  cairo_new_path(cr);
  cairo_arc(cr, at.x, at.y, RADIUS, 0, 2 * G_PI);
  gdk_cairo_set_source_rgba(cr, mark ? mark : &dark);
  cairo_fill_preserve(cr);
  gdk_cairo_set_source_rgba(cr, mark ? &dark : &white);
  cairo_set_line_width(cr, 1);
  cairo_stroke(cr);

  g_autofree char *text = g_strdup_printf("%u", number);
  int width, height;
  pango_layout_set_text(layout, text, -1);
  pango_layout_get_pixel_size(layout, &width, &height);
  cairo_move_to(cr, round(at.x - width / 2.0), round(at.y - height / 2.0));
  pango_cairo_show_layout(cr, layout);
  cairo_new_path(cr);
}

void ib_draw_bone_numbers(cairo_t *cr, const IbBone *bones, guint n, const GArray *marked,
                          const GdkRGBA *color) {
  g_autofree IbPoint *middles = g_new(IbPoint, n), *places = g_new(IbPoint, n);
  for (guint i = 0; i < n; i++) {
    IbPoint middle = ib_lerp(bones[i].head, bones[i].tail, 0.5f);
    double x = middle.x, y = middle.y;
    cairo_user_to_device(cr, &x, &y);
    middles[i] = ib_point(x, y);
    places[i] = find_place(places, i, middles[i]);
  }
  cairo_save(cr);
  cairo_identity_matrix(cr);
  g_autoptr(PangoLayout) layout = pango_cairo_create_layout(cr);
  g_autoptr(PangoFontDescription) font = pango_font_description_from_string(FONT);
  pango_layout_set_font_description(layout, font);
  for (guint i = 0; i < n; i++)
    draw_leader(cr, middles[i], places[i]);
  for (guint i = 0; i < n; i++)
    draw_label(cr, layout, places[i], i + 1, ib_ids_have(marked, (int)i) ? color : NULL);
  cairo_restore(cr);
}
