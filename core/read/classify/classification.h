/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/image/descriptor.h"
#include "core/model/report.h"
#include "core/model/settings.h"
#include "core/model/snapshot.h"
#include "core/names/tags.h"

/* The result of classify.h: each top-level layer's role and each path's owner, with the reason as a
 * short translated phrase. It exists even for an image that has nothing to animate.
 *
 * The backdrop is an opaque layer at the bottom that covers the canvas. A family is the layers
 * whose names differ only in their numbering, such as "walk 1" and "walk 2". A series is the key
 * layers of one track, which are usually one family. */

/* A track whose keys the user has stated, so that nothing about them is guessed: see stated.h. */
typedef struct {
  JsonObject *entry; /* the document's; NULL for a single layer with a tag */
  GPtrArray *layers; /* IbClassifiedLayer: its keys, or the pieces that its paths pose */
  GPtrArray *paths;  /* IbClassifiedPath: its keys, unless it has none */
} IbStatedTrack;

typedef struct {
  const IbLayer *layer;
  guint index;           /* in the classification's `layers` */
  char *folded, *family; /* see names.h */
  int number;            /* its place in that family, as the artist numbered it; or -1 */
  IbTags tags;
  IbRole role;
  const char *reason;
  gboolean owns_paths, is_backdrop;
  gboolean is_in_series;         /* a key that the artist has named as one of a series */
  gboolean is_last_resort;       /* a key in a track of unlike layers, for want of a better one */
  gboolean is_frame;             /* of an opened GIF, WebP or APNG */
  int kind;                      /* an IbLayerKind; -1 until ib_layer_kind() is asked for it */
  IbImageDescriptor *descriptor; /* NULL until ib_classified_descriptor() is asked for it */

  const IbStatedTrack *stated; /* or NULL */

  /* These are set for keys. A retouched in-between has no track, and its `key` is that of the key
   * before it, or -1. */
  int key;   /* among the keys that the user made in its track, from 0 */
  int track; /* an index into the classification's `tracks`, or -1 */

  /* Of the first key of a series whose numbers start late: the track (IbClassifiedLayer) whose
   * numbers say when it plays. Else NULL. */
  const GPtrArray *counts_with;
} IbClassifiedLayer;

typedef struct {
  const IbPath *path;
  char *folded;
  IbTags tags;
  IbClassifiedLayer *owner;    /* or NULL */
  int path_key;                /* its key's index if paths alone make the keys; else -1 */
  const IbStatedTrack *stated; /* the track that it is a key or a route of; or NULL */
  gboolean is_guess;           /* the owner was inferred, and not read from its name */
  gboolean is_from_file;       /* it was imported from the SVG file that its owner shows */
  char *part;                  /* folded; NULL for the unnamed part */
  const char *reason;          /* NULL until a rule has dealt with the path */
} IbClassifiedPath;

typedef struct {
  IbSnapshot *snapshot;
  GPtrArray *layers; /* IbClassifiedLayer, bottom first; not the in-betweens of an earlier run */
  GPtrArray *paths;  /* IbClassifiedPath, likewise */
  /* The number of keys if paths alone make them, and 0 if layers do. If those paths are poses, the
   * layers whose role is key together form the art of the first pose. */
  int n_path_keys;
  GPtrArray *stated;     /* IbStatedTrack */
  gboolean was_animated; /* the image has in-betweens, or its document has settings for keys */

  /* These are the series whose keys are layers: the guessed ones from the back, and then the
   * stated. Each is an array of IbClassifiedLayer in time order. `lead` is the last of the longest;
   * NULL if there is none, or if paths alone make the keys. */
  GPtrArray *tracks;
  const GPtrArray *lead;

  /* The camera paths (IbClassifiedPath) that need a track of their own, because there is only one,
   * there are more cameras than keys, or they have a clock of their own. */
  GPtrArray *cameras;
} IbClassification;

/* Lists the snapshot's items with no roles or owners. ib_classify() fills those in. */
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

/* Whether it is an in-between that the user has changed, and so a key. The rules never use such a
 * layer as evidence about others. */
static inline gboolean ib_classified_is_retouched(const IbClassifiedLayer *layer) {
  return layer->layer->item.origin == IB_ORIGIN_RETOUCHED && layer->role == IB_ROLE_KEY &&
         !layer->stated;
}

/* Whether it is such an in-between that belongs to no track: see IbRetouchedFrame. */
static inline gboolean ib_classified_is_whole_frame(const IbClassifiedLayer *layer) {
  return ib_classified_is_retouched(layer) && layer->layer->made_time >= 0;
}

/* The layer with that id, or NULL. */
IbClassifiedLayer *ib_classified_find(const IbClassification *classes, int id);

/* A new array of the layers (IbClassifiedLayer, borrowed) that are keys so far, bottom first. */
GPtrArray *ib_classified_keys(const IbClassification *classes);

/* Whether the document lists any track. */
gboolean ib_classified_any_listed(const IbClassification *classes);

/* Whether any track is stated, or has a tag that says how it plays. */
gboolean ib_classified_any_stated(const IbClassification *classes);

/* Whether the layer is opaque all over the canvas. */
gboolean ib_classified_covers(const IbClassification *classes, const IbClassifiedLayer *layer);

/* Whether the layer is a drawing on opaque paper that covers the canvas. It must be painted. */
gboolean ib_classified_is_on_paper(const IbClassification *classes, IbClassifiedLayer *layer);

/* Gives the path to a layer whose name it does not have. */
void ib_classified_guess_owner(IbClassifiedPath *path, IbClassifiedLayer *owner,
                               const char *reason);

gboolean ib_classified_owns_part(const IbClassification *classes, const IbClassifiedLayer *layer,
                                 const char *part);

/* The layer must be painted. The descriptor is computed on first use, and belongs to the layer. */
const IbImageDescriptor *ib_classified_descriptor(const IbClassification *classes,
                                                  IbClassifiedLayer *layer);

/* The index of a key layer's key among those of its track, retouched in-betweens included. */
guint ib_classified_key_index(const IbClassification *classes, const IbClassifiedLayer *layer);

/* The name of the track that the layer is a key or a piece of; NULL if it is in none. Free with
 * g_free(). */
char *ib_classified_track_name(const IbClassification *classes, const IbClassifiedLayer *layer);

/* The path's part as the user typed it, or NULL for the unnamed part. Free with g_free(). */
char *ib_classified_typed_part(const IbClassifiedPath *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbClassification, ib_classification_free)
