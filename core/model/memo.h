/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* What was worked out for one scene, kept for the next, so that an edit redoes only what it
 * touched. An answer is found by a digest of all that it depends on, and is never changed. Any
 * thread may use a memo, and NULL is one that keeps nothing. */
typedef struct IbMemo IbMemo;

/* It can recall what `earlier`, which may be NULL, used, until it is closed. */
IbMemo *ib_memo_new(const IbMemo *earlier);
void ib_memo_free(IbMemo *memo);

/* Forgets what it has not been asked for. */
void ib_memo_close(IbMemo *memo);

/* Borrowed; NULL if there is none. */
gpointer ib_memo_recall(IbMemo *memo, const char *digest);

/* Takes over the answer. */
void ib_memo_keep(IbMemo *memo, const char *digest, gpointer answer, GDestroyNotify destroy);

/* How many answers it was given, as it could not recall them. */
guint ib_memo_count_new(const IbMemo *memo);
