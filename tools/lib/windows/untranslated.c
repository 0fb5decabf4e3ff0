/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A libintl for the tests, which run in English. It is never shipped. */

#include <libintl.h>

char *gettext(const char *message) {
  return (char *)message;
}

char *dgettext(const char *domain, const char *message) {
  return gettext(message);
}

char *dcgettext(const char *domain, const char *message, int category) {
  return gettext(message);
}

char *ngettext(const char *one, const char *many, unsigned long count) {
  return gettext(count == 1 ? one : many);
}

char *dngettext(const char *domain, const char *one, const char *many, unsigned long count) {
  return ngettext(one, many, count);
}

char *textdomain(const char *domain) {
  return (char *)(domain ? domain : "messages");
}

char *bindtextdomain(const char *domain, const char *folder) {
  return (char *)folder;
}

wchar_t *wbindtextdomain(const char *domain, const wchar_t *folder) {
  return (wchar_t *)folder;
}

char *bind_textdomain_codeset(const char *domain, const char *codeset) {
  return (char *)codeset;
}
