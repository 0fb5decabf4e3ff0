/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <string.h>

#include "tests/core/fixture.h"

/* Gets and sets a snapshot's document as the procedures do an image's. Documents are written with
 * ' for ", to be readable in C. */

#define assert_holds(text, part) g_assert_cmpstr(strstr(text, part) ? (part) : (text), ==, part)

/* Three keys, "a", "b" and "c", each with two bars and a `bones` path of three joints. */
IbSnapshot *three_keys(void);

IbItem *layer_called(const IbSnapshot *image, const char *name);
IbItem *path_called(const IbSnapshot *image, const char *name);

/* `members` are those after the version. It must succeed. */
void set_document(IbSnapshot *image, const char *members);

/* The text as it is. Returns the error's message, or NULL. */
char *try_document(IbSnapshot *image, const char *text);

/* Past all checks, as another program might. */
void store_raw(IbSnapshot *image, const char *text);

char *get_document(const IbSnapshot *image);
char *double_quoted(const char *text);

/* The text of a file in tests/data. */
char *read_data(const char *name);
