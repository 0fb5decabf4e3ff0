/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/descriptor.h"
#include "core/model/report.h"
#include "core/model/settings.h"
#include "core/model/snapshot.h"
#include "core/names/tags.h"

/* Who plays what: each top-level layer's role and each path's owner, with the reason in a few
 * translated words. It can be had even when there is nothing to animate. */

typedef struct {
  const IbLayer *layer;
  guint index;           /* in the cast */
  char *folded, *family; /* see names.h */
  IbTags tags;
  IbRole role;
  const char *reason;
  gboolean owns_paths, is_backdrop;
  gboolean is_frame;             /* of an opened GIF or WebP */
  IbImageDescriptor *descriptor; /* NULL until ib_classified_descriptor() is asked for it */

  /* Of a key. A retouched in-between has no track, and the number of the key before it, or -1. */
  int key;   /* among the keys that the user made, from 0 */
  int track; /* an index into the cast's tracks, or -1 */
} IbClassifiedLayer;

typedef struct {
  const IbPath *path;
  char *folded;
  IbTags tags;
  IbClassifiedLayer *owner; /* or NULL */
  int path_key;             /* when paths alone make the keys, which one it is in; else -1 */
  gboolean is_guess;        /* it is not its name that gives it that owner */
  char *part;               /* folded; NULL for the unnamed part */
  const char *reason;       /* NULL until a rule has dealt with the path */
} IbClassifiedPath;

typedef struct {
  IbSnapshot *snapshot;
  GPtrArray *layers; /* IbClassifiedLayer, bottom first; not the in-betweens of an earlier run */
  GPtrArray *paths;  /* IbClassifiedPath, likewise */
  /* How many keys the paths make alone; 0 when layers are the keys. When those paths are poses, the
   * layers whose role is key are together the art of the first. */
  int n_path_keys;
  /* Otherwise: the series of key layers that play together, from the back. Each is an array of
   * IbClassifiedLayer in time order. The lead has a layer in every key. */
  GPtrArray *tracks;
  const GPtrArray *lead;

  /* IbClassifiedPath: cameras that are a track of their own beside those keys, as there is but one
   * for all of them, or there are more cameras than keys. */
  GPtrArray *cameras;
} IbClassification;

/* Nothing is decided yet: see classify.h. */
IbClassification *ib_classification_new(IbSnapshot *snapshot);
void ib_classification_free(IbClassification *classes);

static inline IbClassifiedLayer *ib_classified_layer(const IbClassification *classes, guint index) {
  return classes->layers->pdata[index];
}

static inline IbClassifiedPath *ib_classified_path(const IbClassification *classes, guint index) {
  return classes->paths->pdata[index];
}

static inline const char *ib_classified_name(const IbClassifiedLayer *layer) {
  return layer->layer->item.name;
}

static inline gboolean ib_classified_is_painted(const IbClassifiedLayer *layer) {
  return layer->layer->picture.pixels != NULL;
}

/* An in-between that the user has changed. It is a key, but no guess is made from it. */
static inline gboolean ib_classified_is_retouched(const IbClassifiedLayer *layer) {
  return layer->layer->item.origin == IB_ORIGIN_RETOUCHED && layer->role == IB_ROLE_KEY;
}

/* A new array of the layers (IbClassifiedLayer, borrowed) that are keys so far, bottom first. */
GPtrArray *ib_classified_keys(const IbClassification *classes);

/* Whether the layer is opaque all over the canvas. */
gboolean ib_classified_covers(const IbClassification *classes, const IbClassifiedLayer *layer);

/* Whether it is marks on paper that covers the canvas. */
gboolean ib_classified_is_on_paper(const IbClassification *classes, IbClassifiedLayer *layer);

gboolean ib_classified_owns_part(const IbClassification *classes, const IbClassifiedLayer *layer,
                                 const char *part);

/* Of a painted layer. Borrowed. */
const IbImageDescriptor *ib_classified_descriptor(const IbClassification *classes,
                                                  IbClassifiedLayer *layer);

/* Where a key layer's key comes among all keys, retouched ones included, from 0. */
guint ib_classified_key_index(const IbClassification *classes, const IbClassifiedLayer *layer);

/* The path's part as the user typed it, or NULL. */
char *ib_classified_typed_part(const IbClassifiedPath *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbClassification, ib_classification_free)
