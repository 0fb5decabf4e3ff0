/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/similarity.h"
#include "core/model/cache.h"
#include "core/model/joint.h"
#include "core/model/settings.h"
#include "core/model/stroke.h"

/* How a key moves on to the next. */
typedef struct {
  double duration; /* milliseconds; negative when the key's name gives none */
  int inbetweens;  /* -1 fills the gap at the frame rate */
  IbEasing easing;
  int turns;
  double from, to; /* 0 and 1, or its stretch of a gap that retouched in-betweens have cut up */
} IbGapSettings;

/* How far the motion is through a gap when `share` of its time has passed. */
double ib_gap_ease(const IbGapSettings *gap, double share);

/* Painted pixels of a key that move apart from its others. */
typedef struct {
  IbPicture picture; /* owned, and never empty; without paper; its opacity includes its key's */
  GQuark part;       /* cels of one part are partners from key to key; 0 for the unnamed part */
  double depth;      /* among the cels of all keys; greater is in front */
  IbColor ground;    /* the usual colour of the paper that it was lifted off, or no colour */
} IbCel;

typedef struct {
  const IbItem *item;   /* its layer, or its first path when it has none */
  const IbLayer *layer; /* or NULL */
  GPtrArray *layers;    /* IbLayer, borrowed: that one, and those of other series in this key */
  GPtrArray *paths;     /* IbPath, borrowed: all that it owns */
  GPtrArray *strokes;   /* IbStroke, from the back; not those of reserved parts */
  IbLine *route;        /* the `motion` part, or NULL */

  IbPicture picture;           /* owned: its layer's, unless it has several */
  gboolean draws_strokes;      /* its strokes move, and not its picture */
  gboolean picture_is_strokes; /* the picture shows just those strokes, so it stands for them */

  /* Its painted art, unless that is posed. Only a key of several series has both cels and drawn
   * strokes or bones. */
  GArray *cels;    /* IbCel, one to a part at most */
  IbPicture paper; /* owned: what they were lifted off, unless that is among the still layers */

  const IbPath *camera; /* or NULL */
  IbSimilarity shot;    /* if it has one: from the frame to the canvas */

  /* In a posed scene. */
  const IbPath *bones; /* or NULL */
  guint art_key;       /* the key whose art it shows, which may be itself */
  GArray *pieces; /* IbPicture, owned: the pixels of its own art, from the back, without paper */

  IbGapSettings gap;
  GArray *pins; /* IbJoint: joints of its `bones` path that stay put through that gap */
} IbKeyArt;

/* `stroke` may be NULL. */
static inline gboolean ib_key_art_has_stroke(const IbKeyArt *key, const IbStroke *stroke) {
  return stroke && stroke->rank < key->strokes->len && key->strokes->pdata[stroke->rank] == stroke;
}

static inline gboolean ib_key_art_is_retouched(const IbKeyArt *key) {
  return key->layer && key->layer->item.origin == IB_ORIGIN_RETOUCHED;
}

/* A retouched in-between with no art of its own to move shows on its own frame, while all that
 * moves passes through it. */
static inline gboolean ib_key_art_is_insert(const IbKeyArt *key) {
  return ib_key_art_is_retouched(key) && key->strokes->len == 0 && key->cels->len == 0;
}

typedef enum {
  IB_DIRECTION_AUTO,
  IB_DIRECTION_SAME,
  IB_DIRECTION_REVERSED,
} IbDirection;

/* Two strokes that the user has made partners. With one NULL, the other has none on that side. */
typedef struct {
  const IbStroke *from, *to;
  IbDirection direction;
} IbForcedPair;

/* What an image means as an animation. */
typedef struct {
  IbSnapshot *snapshot;
  IbSettings settings;
  GPtrArray *keys;        /* IbKeyArt, in time order */
  GArray *behind, *front; /* IbPicture, owned: the still layers, from the back */
  double strokes_depth;   /* of drawn strokes and posed art, among the cels */
  GArray *forced_pairs;   /* IbForcedPair */
  GHashTable *held_parts; /* a set of GQuark: parts that stay after their last key */
  double wait;            /* milliseconds that the first key waits before it moves */

  gboolean is_posed; /* bones move the art */

  /* Of bones in the first pose's path. In both, a later entry overrides an earlier one. */
  GArray *bone_depths; /* IbBoneDepth */
  GArray *weight_dabs; /* IbWeightDab */

  IbCache *cache; /* borrowed, for planning; or NULL */
} IbTrackArt;

IbTrackArt *ib_track_art_new(IbSnapshot *snapshot, const IbSettings *settings);
void ib_track_art_free(IbTrackArt *art);

/* Adds an empty key, whose gap follows the settings, and returns it for filling in. */
IbKeyArt *ib_art_add_key(IbTrackArt *art, const IbItem *item, const IbLayer *layer);

static inline IbKeyArt *ib_art_key(const IbTrackArt *art, guint index) {
  return art->keys->pdata[index];
}

/* In a cycle the first key is also counted after the last. */
static inline guint ib_art_wrap(const IbTrackArt *art, guint index) {
  return index < art->keys->len ? index : 0;
}

static inline const IbKeyArt *ib_art_key_at(const IbTrackArt *art, guint index) {
  return ib_art_key(art, ib_art_wrap(art, index));
}

/* One fewer than the keys, or as many in a cycle. Gap `i` leaves key `i`. */
static inline guint ib_art_gaps(const IbTrackArt *art) {
  return art->keys->len - (art->settings.loop != IB_LOOP_CYCLE);
}

static inline guint ib_art_next(const IbTrackArt *art, guint index) {
  return (index + 1) % art->keys->len;
}

/* Whether the key's picture shows all its cels, on their paper. */
static inline gboolean ib_key_art_picture_is_cels(const IbKeyArt *key) {
  return key->cels->len > 0 && key->picture.pixels;
}

gboolean ib_art_has_camera(const IbTrackArt *art);

/* Whether all that is still is the same in both. */
gboolean ib_arts_share_stills(const IbTrackArt *a, const IbTrackArt *b);

/* Whether the animation rests on a key: it turns back, waits, or holds on one side. */
gboolean ib_art_stops_at(const IbTrackArt *art, guint key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbTrackArt, ib_track_art_free)
