/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/report.h"

#include <glib/gi18n-lib.h>

G_DEFINE_QUARK(inbetween_error, ib_error)

gboolean ib_fail(GError **error, IbError code, const char *format, ...) {
  va_list args;
  va_start(args, format);
  g_propagate_error(error, g_error_new_valist(IB_ERROR, code, format, args));
  va_end(args);
  return FALSE;
}

IbWarnings *ib_warnings_new(void) {
  return g_ptr_array_new_with_free_func(g_free);
}

void ib_warn(IbWarnings *warnings, const char *format, ...) {
  if (!warnings)
    return;
  va_list args;
  va_start(args, format);
  g_autofree char *text = g_strdup_vprintf(format, args);
  va_end(args);

  g_strdelimit(text, "\r\n", ' ');
  if (!g_ptr_array_find_with_equal_func(warnings, text, g_str_equal, NULL))
    g_ptr_array_add(warnings, g_steal_pointer(&text));
}

void ib_warnings_add(IbWarnings *warnings, const IbWarnings *more) {
  for (guint i = 0; more && i < more->len; i++)
    ib_warn(warnings, "%s", (const char *)more->pdata[i]);
}

char *ib_warnings_text(const IbWarnings *warnings) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < warnings->len; i++)
    g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", (char *)warnings->pdata[i]);
  return g_string_free(text, FALSE);
}

gboolean ib_warnings_forbid(const IbWarnings *warnings, GError **error) {
  if (warnings->len == 0)
    return TRUE;
  g_autofree char *text = ib_warnings_text(warnings);
  return ib_fail(error, IB_ERROR_STRICT,
                 _("Stopped, because “strict” makes every warning an error:\n%s"), text);
}
