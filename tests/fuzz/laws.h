/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "tests/core/documents.h"

/* What the fuzz targets share. Each target is one file that defines try_input(), and is linked with
 * libFuzzer by tools/fuzz, and with replay.c as an ordinary test. */

/* Aborts if the parser breaks a law on these bytes, which no zero follows. */
void try_input(const char *data, gsize size);

/* libFuzzer's entry points. */
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

/* There is an error exactly if the input was not accepted, and GTK could show its message. Returns
 * `accepted`. */
static inline gboolean assert_verdict(gboolean accepted, const GError *error) {
  g_assert_true(accepted == !error);
  if (error)
    g_assert_true(error->domain == IB_ERROR && *error->message &&
                  g_utf8_validate(error->message, -1, NULL));
  return accepted;
}

/* Every point of every stroke is a number, halfway through each gap. */
void assert_plays(const IbPlan *plan);

/* For an image made by three_keys(), whose document loads: what a script gets from it can be set on
 * another such image and got again unchanged, and the image plays or says why not. */
void assert_document_is_sound(IbSnapshot *image);
