/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The document as scripts give it, with items by name. */

#include "core/document/store.h"
#include "tests/fuzz/laws.h"

void try_input(const char *data, gsize size) {
  g_autofree char *text = g_strndup(data, size);
  g_autoptr(IbSnapshot) image = three_keys();
  g_autoptr(GError) error = NULL;
  g_autoptr(IbDocumentChange) change = ib_document_store(image, text, &error);
  if (!assert_verdict(change != NULL, error) || !change->document)
    return;

  g_assert_null(try_document(image, text));
  assert_document_is_sound(image);

  /* Setting it a second time must not dirty the image. */
  g_autoptr(IbDocumentChange) second = ib_document_store(image, text, NULL);
  g_assert_true(second && !second->document && g_hash_table_size(second->stamps) == 0);
}
