/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/parasites.h"

#include <string.h>

#include "core/document/schema.h"

#define STAMP "inbetween-id"

#define FLAGS (GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE)

static GBytes *take_data(GimpParasite *parasite) {
  guint32 size = 0;
  gconstpointer data = gimp_parasite_get_data(parasite, &size);
  GBytes *bytes = g_bytes_new(data, size);
  gimp_parasite_free(parasite);
  return bytes;
}

static char *text_of(GBytes *bytes) {
  return bytes ? g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
}

/* Asking for a parasite that is not there is a PDB error. */
static gboolean is_listed(GStrv names, const char *name) {
  gboolean is_there = names && g_strv_contains((const char *const *)names, name);
  g_strfreev(names);
  return is_there;
}

gboolean ib_item_has_parasite(GimpItem *item, const char *name) {
  return is_listed(gimp_item_get_parasite_list(item), name);
}

GBytes *ib_item_get_parasite(GimpItem *item, const char *name) {
  return ib_item_has_parasite(item, name) ? take_data(gimp_item_get_parasite(item, name)) : NULL;
}

char *ib_item_get_text(GimpItem *item, const char *name) {
  g_autoptr(GBytes) bytes = ib_item_get_parasite(item, name);
  return text_of(bytes);
}

static GimpParasite *new_parasite(const char *name, GBytes *bytes) {
  return gimp_parasite_new(name, FLAGS, g_bytes_get_size(bytes), g_bytes_get_data(bytes, NULL));
}

void ib_item_set_parasite(GimpItem *item, const char *name, GBytes *bytes) {
  if (!bytes) {
    if (ib_item_has_parasite(item, name))
      gimp_item_detach_parasite(item, name);
    return;
  }
  /* GIMP saves simple, hidden paths in an old form that has no parasites, unless one has a tag. */
  if (GIMP_IS_PATH(item) && gimp_item_get_color_tag(item) == GIMP_COLOR_TAG_NONE)
    gimp_item_set_color_tag(item, IB_PARASITE_PATH_TAG);

  GimpParasite *parasite = new_parasite(name, bytes);
  gimp_item_attach_parasite(item, parasite);
  gimp_parasite_free(parasite);
}

void ib_item_set_text(GimpItem *item, const char *name, const char *text) {
  g_autoptr(GBytes) bytes = text ? g_bytes_new(text, strlen(text)) : NULL;
  ib_item_set_parasite(item, name, bytes);
}

char *ib_item_get_stamp(GimpItem *item) {
  return ib_item_get_text(item, STAMP);
}

GBytes *ib_image_get_parasite(GimpImage *image, const char *name) {
  return is_listed(gimp_image_get_parasite_list(image), name)
             ? take_data(gimp_image_get_parasite(image, name))
             : NULL;
}

void ib_image_set_parasite(GimpImage *image, const char *name, GBytes *bytes) {
  GimpParasite *parasite = new_parasite(name, bytes);
  gimp_image_attach_parasite(image, parasite);
  gimp_parasite_free(parasite);
}

char *ib_image_get_text(GimpImage *image, const char *name) {
  g_autoptr(GBytes) bytes = ib_image_get_parasite(image, name);
  return text_of(bytes);
}

void ib_image_set_unsaved_text(GimpImage *image, const char *name, const char *text) {
  GimpParasite *parasite = gimp_parasite_new(name, 0, strlen(text) + 1, text);
  gimp_image_attach_parasite(image, parasite);
  gimp_parasite_free(parasite);
}

void ib_global_set_text(const char *name, guint32 flags, const char *text) {
  GimpParasite *parasite = gimp_parasite_new(name, flags, strlen(text) + 1, text);
  gimp_attach_parasite(parasite);
  gimp_parasite_free(parasite);
}

char *ib_global_take_text(const char *name) {
  /* Another run may take it between these two calls. */
  GimpParasite *parasite =
      is_listed(gimp_get_parasite_list(), name) ? gimp_get_parasite(name) : NULL;
  if (!parasite)
    return NULL;
  gimp_detach_parasite(name);
  g_autoptr(GBytes) bytes = take_data(parasite);
  return text_of(bytes);
}

GBytes *ib_image_get_document(GimpImage *image) {
  return ib_image_get_parasite(image, IB_DOCUMENT_PARASITE);
}

static void write_stamp(gpointer item, gpointer stamp, gpointer data G_GNUC_UNUSED) {
  ib_item_set_text(gimp_item_get_by_id(((const IbItem *)item)->id), STAMP, stamp);
}

void ib_image_set_document(GimpImage *image, GBytes *document) {
  ib_image_set_parasite(image, IB_DOCUMENT_PARASITE, document);
}

void ib_image_change_document(GimpImage *image, const IbDocumentChange *change) {
  g_hash_table_foreach(change->stamps, write_stamp, NULL);
  if (change->document)
    ib_image_set_document(image, change->document);
}
