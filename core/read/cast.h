/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/report.h"
#include "core/model/settings.h"
#include "core/model/snapshot.h"
#include "core/read/tags.h"

/* Who plays what: each top-level layer's role and each path's owner, with the reason in a few
 * translated words. It can be had even when there is nothing to animate. */

typedef struct {
  const IbLayer *layer;
  char *folded, *family; /* see names.h */
  IbTags tags;
  IbRole role;
  const char *reason;
  gboolean owns_paths, is_backdrop;
} IbCastLayer;

typedef struct {
  const IbPath *path;
  char *folded;
  IbTags tags;
  IbCastLayer *owner; /* or NULL */
  int own_key;        /* when paths alone make the keys, which one it is in; else -1 */
  char *part;         /* folded; NULL for the unnamed part */
  const char *reason; /* NULL until a rule has dealt with the path */
} IbCastPath;

typedef struct {
  IbSnapshot *snapshot;
  GPtrArray *layers; /* IbCastLayer, bottom first; not the in-betweens of an earlier run */
  GPtrArray *paths;  /* IbCastPath, likewise */
  /* How many keys the paths make alone; 0 when layers are the keys. When those paths are poses, the
   * layers whose role is key are together the art of the first. */
  int own_keys;
} IbCast;

IbCast *ib_cast_new(IbSnapshot *snapshot, IbKeyChoice keys, IbWarnings *warnings);
void ib_cast_free(IbCast *cast);

static inline IbCastLayer *ib_cast_layer(const IbCast *cast, guint index) {
  return cast->layers->pdata[index];
}

static inline IbCastPath *ib_cast_path(const IbCast *cast, guint index) {
  return cast->paths->pdata[index];
}

/* The path's part as the user typed it, or NULL. */
char *ib_cast_typed_part(const IbCastPath *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbCast, ib_cast_free)
