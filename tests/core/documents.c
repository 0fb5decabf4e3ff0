/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/documents.h"

#include "core/document/load.h"
#include "core/document/store.h"
#include "core/document/text.h"

IbSnapshot *three_keys(void) {
  IbSnapshot *image = new_image();
  for (int k = 0; k < 3; k++) {
    char name[] = {(char)('a' + k), '\0'};
    g_autofree char *bones = g_strconcat(name, ": bones", NULL);
    IbLayer *layer = add_layer(image, name);
    IbPath *bars = add_path(image, name, bar(100 + 10 * k), bar(200 + 10 * k));
    IbPath *pose = add_path(image, bones, OPEN(P(100, 150), P(200, 150), P(300, 150 + k)));
    layer->item.tattoo = layer->item.id;
    bars->item.tattoo = bars->item.id;
    pose->item.tattoo = pose->item.id;
  }
  return image;
}

static IbItem *item_called(const GPtrArray *items, const char *name) {
  for (guint i = 0; i < items->len; i++)
    if (g_str_equal(((IbItem *)items->pdata[i])->name, name))
      return items->pdata[i];
  g_error("nothing is called %s", name);
}

IbItem *layer_called(const IbSnapshot *image, const char *name) {
  return item_called(image->layers, name);
}

IbItem *path_called(const IbSnapshot *image, const char *name) {
  return item_called(image->paths, name);
}

char *double_quoted(const char *text) {
  return g_strdelimit(g_strdup(text), "'", '"');
}

static void restamp(gpointer item, gpointer stamp, gpointer data G_GNUC_UNUSED) {
  g_free(((IbItem *)item)->stamp);
  ((IbItem *)item)->stamp = g_strdup(stamp);
}

char *try_document(IbSnapshot *image, const char *text) {
  g_autoptr(GError) error = NULL;
  g_autoptr(IbDocumentChange) change = ib_document_store(image, text, &error);
  if (!change)
    return g_strdup(error->message);
  g_hash_table_foreach(change->stamps, restamp, NULL);
  if (change->document) {
    g_clear_pointer(&image->document, g_bytes_unref);
    image->document = g_bytes_ref(change->document);
  }
  return NULL;
}

void set_document(IbSnapshot *image, const char *members) {
  g_autofree char *text = g_strdup_printf("{'version': 1, %s}", members);
  g_autofree char *message = try_document(image, g_strdelimit(text, "'", '"'));
  g_assert_cmpstr(message, ==, NULL);
}

void store_raw(IbSnapshot *image, const char *text) {
  g_clear_pointer(&image->document, g_bytes_unref);
  image->document = g_bytes_new_take(double_quoted(text), strlen(text));
}

char *get_document(const IbSnapshot *image) {
  g_autoptr(IbWarnings) warnings = ib_warnings_new();
  g_autoptr(GError) error = NULL;
  g_autoptr(JsonObject) document = ib_document_load(image, warnings, &error);
  g_assert_no_error(error);
  return g_strdelimit(ib_document_print(document), "\"", '\'');
}

char *read_data(const char *name) {
  char *text = NULL;
  g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "..", "data", name, NULL),
                                    &text, NULL, NULL));
  return text;
}
