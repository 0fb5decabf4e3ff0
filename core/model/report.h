/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Errors and warnings for the user. Each message names the item that it is about, and the
 * remedy. */

#define IB_ERROR (ib_error_quark())

typedef enum {
  IB_ERROR_TOO_FEW_KEYS,
  IB_ERROR_INPUT,
  IB_ERROR_LIMIT,
  IB_ERROR_DOCUMENT,
  IB_ERROR_STRICT,
  IB_ERROR_HOST,
  IB_ERROR_MEMORY,
} IbError;

GQuark ib_error_quark(void);

/* Sets `error` and returns FALSE. */
gboolean ib_fail(GError **error, IbError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Strings, each of one line, with no repeats. */
typedef GPtrArray IbWarnings;

IbWarnings *ib_warnings_new(void);
/* `warnings` may be NULL, to discard them. */
void ib_warn(IbWarnings *warnings, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Appends those of `more`, which may be NULL. */
void ib_warnings_add(IbWarnings *warnings, const IbWarnings *more);

/* One warning a line; the empty string for none. */
char *ib_warnings_text(const IbWarnings *warnings);

/* Fails with the warnings as its message if there are any. */
gboolean ib_warnings_forbid(const IbWarnings *warnings, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbWarnings, g_ptr_array_unref)
