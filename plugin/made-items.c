/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/made-items.h"

#include <string.h>

#include "plugin/layers.h"
#include "plugin/parasites.h"

/* Every parasite that a made item is given. Any other is the user's addition. */
enum {
  MADE,
  POSITION,
  TIME,
  FINGERPRINT,
  N_PARASITES
};
static const char *const parasites[N_PARASITES + 1] = {
    /* It holds the hash as 16 hexadecimal digits, a space and the name. */
    [MADE] = "inbetween-frame",
    /* Each holds a number, with a point whatever the locale. */
    [POSITION] = "inbetween-position",
    [TIME] = "inbetween-time",
    [FINGERPRINT] = "inbetween-fingerprint",
};

/* A parasite of the image. It holds a GVariant of the record's members. */
#define RUN_RECORD "inbetween-frames"
#define RUN_RECORD_TYPE "(iit@at)"

void ib_item_set_made(GimpItem *item, IbContents contents) {
  g_autofree char *name = gimp_item_get_name(item);
  g_autofree char *text = g_strdup_printf("%016" G_GINT64_MODIFIER "x %s", contents.hash, name);
  ib_item_set_text(item, parasites[MADE], text);
  ib_item_set_parasite(item, parasites[FINGERPRINT], contents.fingerprint);
}

void ib_item_forget_made(GimpItem *item) {
  ib_item_set_parasite(item, parasites[MADE], NULL);
  ib_item_drop_fingerprint(item);
}

gboolean ib_item_was_made(GimpItem *item) {
  return ib_item_has_parasite(item, parasites[MADE]);
}

gboolean ib_item_has_hash(GimpItem *item, IbDigest hash) {
  g_autofree char *stored = ib_item_get_text(item, parasites[MADE]);
  return stored && g_ascii_strtoull(stored, NULL, 16) == hash;
}

GBytes *ib_item_get_fingerprint(GimpItem *item) {
  return ib_item_get_parasite(item, parasites[FINGERPRINT]);
}

void ib_item_drop_fingerprint(GimpItem *item) {
  ib_item_set_parasite(item, parasites[FINGERPRINT], NULL);
}

static gboolean is_renamed(GimpItem *item) {
  g_autofree char *stored = ib_item_get_text(item, parasites[MADE]);
  g_autofree char *name = gimp_item_get_name(item);
  const char *space = stored ? strchr(stored, ' ') : NULL;
  return !space || g_strcmp0(space + 1, name) != 0;
}

static gboolean has_other_parasites(GimpItem *item) {
  g_auto(GStrv) names = gimp_item_get_parasite_list(item);
  for (char **name = names; name && *name; name++)
    if (!g_strv_contains(parasites, *name))
      return TRUE;
  return FALSE;
}

/* Removing a layer removes the floating selection that has been pasted into it. */
static gboolean has_floating_selection(GimpLayer *layer) {
  return gimp_image_floating_sel_attached_to(gimp_item_get_image(GIMP_ITEM(layer))) ==
         GIMP_DRAWABLE(layer);
}

static gboolean layer_has_additions(GimpLayer *layer) {
  return gimp_layer_get_opacity(layer) < 100 ||
         gimp_layer_get_mode(layer) != GIMP_LAYER_MODE_NORMAL ||
         gimp_layer_get_blend_space(layer) != GIMP_LAYER_COLOR_SPACE_AUTO ||
         gimp_layer_get_composite_space(layer) != GIMP_LAYER_COLOR_SPACE_AUTO ||
         gimp_layer_get_composite_mode(layer) != GIMP_LAYER_COMPOSITE_AUTO ||
         gimp_layer_get_mask(layer) || ib_layer_holds_filters(layer) ||
         has_floating_selection(layer);
}

gboolean ib_item_has_additions(GimpItem *item) {
  GimpColorTag own_tag = GIMP_IS_PATH(item) ? IB_PARASITE_PATH_TAG : GIMP_COLOR_TAG_NONE,
               tag = gimp_item_get_color_tag(item);
  return is_renamed(item) || has_other_parasites(item) ||
         (tag != own_tag && tag != GIMP_COLOR_TAG_NONE) ||
         (GIMP_IS_LAYER(item) && layer_has_additions(GIMP_LAYER(item)));
}

static void set_number(GimpItem *item, const char *parasite, double number) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  ib_item_set_text(item, parasite, g_ascii_dtostr(text, sizeof text, number));
}

static double get_number(GimpItem *item, const char *parasite) {
  g_autofree char *text = ib_item_get_text(item, parasite);
  double number = text ? g_ascii_strtod(text, NULL) : -1;
  return isfinite(number) ? number : -1;
}

void ib_item_set_made_at(GimpItem *item, double position) {
  set_number(item, parasites[POSITION], position);
}

double ib_item_get_made_at(GimpItem *item) {
  return get_number(item, parasites[POSITION]);
}

void ib_item_set_made_time(GimpItem *item, double time) {
  set_number(item, parasites[TIME], time);
}

double ib_item_get_made_time(GimpItem *item) {
  return get_number(item, parasites[TIME]);
}

void ib_image_set_run_record(GimpImage *image, const IbRunRecord *record) {
  GVariant *hashes = g_variant_new_fixed_array(G_VARIANT_TYPE_UINT64, record->user_hashes->data,
                                               record->user_hashes->len, sizeof(IbDigest));
  g_autoptr(GVariant) stored = g_variant_ref_sink(g_variant_new(
      RUN_RECORD_TYPE, record->canvas.width, record->canvas.height, record->encoding, hashes));
  g_autoptr(GBytes) data = g_variant_get_data_as_bytes(stored);
  ib_image_set_parasite(image, RUN_RECORD, data);
}

gboolean ib_image_get_run_record(GimpImage *image, IbRunRecord *record) {
  g_autoptr(GBytes) data = ib_image_get_parasite(image, RUN_RECORD);
  if (!data)
    return FALSE;
  g_autoptr(GVariant) stored =
      g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE("(iitat)"), data, FALSE));
  g_autoptr(GVariant) hashes = NULL;
  IbRect canvas = {0};
  g_variant_get(stored, RUN_RECORD_TYPE, &canvas.width, &canvas.height, &record->encoding, &hashes);
  if (ib_rect_is_empty(canvas) || MAX(canvas.width, canvas.height) > GIMP_MAX_IMAGE_SIZE)
    return FALSE;
  gsize n;
  gconstpointer values = g_variant_get_fixed_array(hashes, &n, sizeof(IbDigest));
  record->canvas = canvas;
  record->user_hashes = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(IbDigest)), values, n);
  return TRUE;
}

GArray *ib_image_palette(GimpImage *image) {
  if (gimp_image_get_base_type(image) != GIMP_INDEXED)
    return NULL;
  int n = 0;
  g_autofree guint8 *colors = gimp_palette_get_colormap(gimp_image_get_palette(image),
                                                        babl_format("RaGaBaA float"), &n, NULL);
  return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(IbColor)), colors, MIN(n, 256));
}

IbDigest ib_image_encoding(GimpImage *image) {
  IbDigest digest = ib_digest_new(babl_get_name(ib_image_format(image)));
  return ib_digest_word(digest, gimp_image_get_base_type(image));
}
