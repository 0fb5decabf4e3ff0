/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Holds the bytes of one or more files on disk until they are all complete. It is a draft (draft.h)
 * that is deleted as soon as it is open, so nothing is left if the process is killed. Where the
 * system cannot delete an open file, it stays a draft, for the next run to clear. */
typedef struct IbSpool IbSpool;

/* It lies beside `target`, which its errors name. */
IbSpool *ib_spool_new(const char *target, GError **error);
void ib_spool_free(IbSpool *spool);

/* Adds bytes at the end. After a failure it does nothing, and ib_spool_check() gives the error. */
void ib_spool_write(IbSpool *spool, gconstpointer bytes, gsize size);
gboolean ib_spool_check(const IbSpool *spool, GError **error);

/* What is written after this belongs to the next file. */
void ib_spool_end_file(IbSpool *spool);

/* The bytes written so far. */
guint64 ib_spool_size(const IbSpool *spool);

/* Reads back what was written, once nothing more will be. It fails as writing does. */
void ib_spool_read(IbSpool *spool, guint64 offset, gpointer bytes, gsize size);

/* Gives each of the ended files its name from `targets`. If that fails, no target has changed. */
gboolean ib_spool_commit(IbSpool *spool, GStrv targets, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbSpool, ib_spool_free)
