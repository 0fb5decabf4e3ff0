/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Atomic file replacement. A draft is a hidden temporary file beside its target, which is renamed
 * over the target once it is complete. Until then the target is not touched. */
typedef struct {
  char *target; /* with symbolic links followed */
  char *folder;
  char *path; /* for the caller to write; nothing is there at first */
} IbDraft;

/* Fails, naming the file or its folder, if the target could not be written. */
IbDraft *ib_draft_new(const char *target, GError **error);

/* Deletes the draft, unless it was committed. */
void ib_draft_free(IbDraft *draft);

/* Adds bytes at the draft's end. */
gboolean ib_draft_append(IbDraft *draft, const char *bytes, gsize size, GError **error);

/* An empty array that owns drafts. */
GPtrArray *ib_drafts_new(void);

/* Moves each draft over its target, whose permissions it takes. If that fails, all the targets are
 * as they were. To allow that, those of all but the first are backed up. */
gboolean ib_drafts_commit(const GPtrArray *drafts, GError **error);

/* Sets the error for a draft that could not be written, for that reason, and returns FALSE. */
gboolean ib_draft_fail(const IbDraft *draft, const char *reason, GError **error);

/* Deletes the folder's drafts whose writers were killed. A writer on another machine or in another
 * sandbox cannot be checked, so its draft stays until it is a day old. */
void ib_drafts_clear(const char *folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbDraft, ib_draft_free)
