/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Declares what is used of GNU libintl. On Windows that is libintl-8.dll, whose functions have a
 * prefix that those of glibc lack. */

#pragma once

#include <locale.h>

#define LC_MESSAGES 1729

#define IB_INTL(name) __asm__("libintl_" #name)

char *gettext(const char *message) IB_INTL(gettext) __attribute__((format_arg(1)));
char *dgettext(const char *domain, const char *message) IB_INTL(dgettext)
    __attribute__((format_arg(2)));
char *dcgettext(const char *domain, const char *message, int category) IB_INTL(dcgettext)
    __attribute__((format_arg(2)));
char *ngettext(const char *one, const char *many, unsigned long count) IB_INTL(ngettext)
    __attribute__((format_arg(1), format_arg(2)));
char *dngettext(const char *domain, const char *one, const char *many, unsigned long count)
    IB_INTL(dngettext) __attribute__((format_arg(2), format_arg(3)));
char *textdomain(const char *domain) IB_INTL(textdomain);
char *bindtextdomain(const char *domain, const char *folder) IB_INTL(bindtextdomain);
wchar_t *wbindtextdomain(const char *domain, const wchar_t *folder) IB_INTL(wbindtextdomain);
char *bind_textdomain_codeset(const char *domain, const char *codeset)
    IB_INTL(bind_textdomain_codeset);
