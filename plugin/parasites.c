/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/parasites.h"

#include <string.h>

#include "core/model/document-schema.h"

/* Holds the hash as 16 hexadecimal digits, a space and the name. */
#define MADE "inbetween-frame"
/* Holds a number, with a point whatever the locale. */
#define POSITION "inbetween-position"
#define STAMP "inbetween-id"

#define FLAGS (GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE)

/* The text of the item's parasite, or NULL. */
static char *get_note(GimpItem *item, const char *name) {
  /* Asking for a parasite that is not there is a PDB error. */
  g_auto(GStrv) names = gimp_item_get_parasite_list(item);
  if (!names || !g_strv_contains((const char *const *)names, name))
    return NULL;

  GimpParasite *parasite = gimp_item_get_parasite(item, name);
  guint32 size = 0;
  const char *data = gimp_parasite_get_data(parasite, &size);
  char *text = g_strndup(data, size);
  gimp_parasite_free(parasite);
  return text;
}

/* The parasite is saved with the image, and can be undone. */
static void set_note(GimpItem *item, const char *name, const char *text) {
  /* GIMP saves simple, hidden paths in an old form that has no parasites, unless one has a tag. */
  if (GIMP_IS_PATH(item) && gimp_item_get_color_tag(item) == GIMP_COLOR_TAG_NONE)
    gimp_item_set_color_tag(item, GIMP_COLOR_TAG_GRAY);

  GimpParasite *parasite = gimp_parasite_new(name, FLAGS, strlen(text), text);
  gimp_item_attach_parasite(item, parasite);
  gimp_parasite_free(parasite);
}

static char *describe(GimpItem *item, guint64 hash) {
  g_autofree char *name = gimp_item_get_name(item);
  return g_strdup_printf("%016" G_GINT64_MODIFIER "x %s", hash, name);
}

void ib_item_set_made(GimpItem *item, guint64 hash) {
  g_autofree char *text = describe(item, hash);
  set_note(item, MADE, text);
}

gboolean ib_item_was_made(GimpItem *item) {
  g_autofree char *then = get_note(item, MADE);
  return then != NULL;
}

void ib_item_forget_made(GimpItem *item) {
  if (ib_item_was_made(item))
    gimp_item_detach_parasite(item, MADE);
}

IbOrigin ib_item_origin(GimpItem *item, guint64 hash) {
  g_autofree char *then = get_note(item, MADE);
  g_autofree char *now = describe(item, hash);
  return !then ? IB_ORIGIN_USER : g_str_equal(then, now) ? IB_ORIGIN_MADE : IB_ORIGIN_RETOUCHED;
}

gboolean ib_item_has_hash(GimpItem *item, guint64 hash) {
  g_autofree char *then = get_note(item, MADE);
  return then && g_ascii_strtoull(then, NULL, 16) == hash;
}

void ib_item_set_made_at(GimpItem *item, double position) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  set_note(item, POSITION, g_ascii_dtostr(text, sizeof text, position));
}

double ib_item_get_made_at(GimpItem *item) {
  g_autofree char *text = get_note(item, POSITION);
  double position = text ? g_ascii_strtod(text, NULL) : -1;
  return isfinite(position) ? position : -1;
}

char *ib_item_get_stamp(GimpItem *item) {
  return get_note(item, STAMP);
}

GBytes *ib_image_get_note(GimpImage *image, const char *name) {
  g_auto(GStrv) names = gimp_image_get_parasite_list(image);
  if (!names || !g_strv_contains((const char *const *)names, name))
    return NULL;

  GimpParasite *parasite = gimp_image_get_parasite(image, name);
  guint32 size = 0;
  gconstpointer data = gimp_parasite_get_data(parasite, &size);
  GBytes *note = g_bytes_new(data, size);
  gimp_parasite_free(parasite);
  return note;
}

GBytes *ib_image_get_document(GimpImage *image) {
  return ib_image_get_note(image, IB_DOCUMENT_PARASITE);
}

static void write_stamp(gpointer item, gpointer stamp, gpointer data G_GNUC_UNUSED) {
  GimpItem *target = gimp_item_get_by_id(((const IbItem *)item)->id);
  if (stamp)
    set_note(target, STAMP, stamp);
  else
    gimp_item_detach_parasite(target, STAMP);
}

void ib_image_set_document(GimpImage *image, GBytes *document) {
  GimpParasite *parasite = gimp_parasite_new(
      IB_DOCUMENT_PARASITE, FLAGS, g_bytes_get_size(document), g_bytes_get_data(document, NULL));
  gimp_image_attach_parasite(image, parasite);
  gimp_parasite_free(parasite);
}

void ib_image_change_document(GimpImage *image, const IbDocumentChange *change) {
  g_hash_table_foreach(change->stamps, write_stamp, NULL);
  if (change->document)
    ib_image_set_document(image, change->document);
}
