/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The document as an XCF file holds it, with items by id. */

#include "core/document/load.h"
#include "tests/fuzz/laws.h"

void try_input(const char *data, gsize size) {
  g_autoptr(IbSnapshot) image = three_keys();
  image->document = g_bytes_new(data, size);
  layer_called(image, "a")->stamp = g_strdup("layer-a 2 10 a");
  layer_called(image, "b")->stamp = g_strdup("layer-b 5 10 b");
  layer_called(image, "c")->stamp = g_strdup("layer-c 8 10 c");
  for (guint i = 0; i < image->paths->len; i++)
    ((IbItem *)image->paths->pdata[i])->stamp = g_strdup_printf("path-%u 3 10 an old name", i);

  g_autoptr(IbWarnings) warnings = ib_warnings_new();
  g_autoptr(GError) error = NULL;
  g_autoptr(JsonObject) document = ib_document_load(image, warnings, &error);
  if (assert_verdict(document != NULL, error))
    assert_document_is_sound(image);
}
