/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/image/texture.h"
#include "core/model/cache.h"
#include "core/model/joint.h"
#include "core/model/playback.h"
#include "core/model/settings.h"
#include "core/model/spacing.h"
#include "core/model/stills.h"
#include "core/model/stroke.h"
#include "core/model/track.h"

/* What a track's keys draw, as core/art/art.h derives it from the scene: strokes with their styles,
 * painted art without its paper, and the pieces of a figure. It is the input to matching. */

/* How a key moves on to the next. */
typedef struct {
  double duration; /* milliseconds; negative if it is the default */
  int inbetweens;  /* -1 fills the gap at the frame rate */
  IbEasing easing;
  int turns;
  double from, to;     /* 0 and 1, or its section of a gap that breakdowns have divided */
  IbTimingCurve curve; /* takes the place of the easing, which is then linear */
} IbGapSettings;

/* How far the motion is through the whole of a divided gap when `share` of that has passed. */
static inline double ib_gap_ease_whole(const IbGapSettings *gap, double share) {
  return ib_ease_with(gap->easing, &gap->curve, share);
}

/* How far the motion is through a gap when `share` of its time has passed. */
double ib_gap_ease(const IbGapSettings *gap, double share);

/* Painted pixels of a key that move apart from its others. */
typedef struct {
  IbPicture picture;     /* owned, and never empty; without paper; its opacity includes its key's */
  GQuark part;           /* cels of one part are matched between keys; 0 for the unnamed part */
  double depth;          /* among the cels of all keys; greater is in front */
  IbColor paper_color;   /* of the paper that it was matted from; transparent if none */
  IbBlend own_blend;     /* as a child of its key's group; the picture has the key's */
  const IbTexture *mask; /* that group's, which is in the picture; or NULL */
} IbCel;

/* One layer of a figure. */
typedef struct {
  IbPicture picture;  /* owned, and never empty; without paper */
  const IbItem *item; /* that layer */
} IbPiece;

typedef struct IbKeyArt {
  int id;               /* of the scene's key */
  const IbItem *item;   /* its layer, or its first path when it has none */
  const IbLayer *layer; /* or NULL */
  GPtrArray *paths;     /* IbPath, borrowed: all that it owns */
  GPtrArray *strokes;   /* IbStroke, from the back; not those of reserved parts */
  IbLine *route;        /* the `motion` part, or NULL */
  double route_part[2]; /* the shares of it that it travels between; 0 and 1 in an undivided gap */

  IbPicture picture;           /* owned */
  gboolean draws_strokes;      /* its strokes move, and not its picture */
  gboolean picture_is_strokes; /* the picture shows just those strokes, so it stands for them */
  IbPixels *marks;             /* owned: stray ink beside those strokes; or NULL */

  /* Its cels or pieces have modes of their own, in which they blend with what lies behind. */
  gboolean passes_through;
  float fade; /* the opacity of its layer where that is not in its picture or its cels; else 1 */
  IbTexture *mask; /* owned: its group's, if that is in its cels or its pieces; or NULL */

  /* Its painted art, unless that is posed. Any strokes are then guides for it. */
  GArray *cels;    /* IbCel, one to a part at most */
  IbPicture paper; /* owned: what they were cut out of, unless that is among the still layers */

  const IbPath *camera; /* or NULL */
  IbSimilarity shot;    /* if it has one: from the frame to the canvas */

  /* In a posed track. */
  const IbPath *bones;          /* or NULL */
  const struct IbKeyArt *shows; /* the key whose art it shows, which may be itself */

  /* If it shows its own: that art, and the pose that it was drawn on, which is another key's if it
   * is a substitution. The map leads from that key's art to this one's. */
  GArray *pieces; /* IbPiece, from the back */
  const struct IbKeyArt *drawn_on;
  IbAffine drawn_map;

  GArray *pins; /* IbJoint: joints of its `bones` path that stay put through its gap */

  IbGapSettings gap;
} IbKeyArt;

static inline IbPiece *ib_key_art_piece(const IbKeyArt *key, guint index) {
  return &g_array_index(key->pieces, IbPiece, index);
}

/* `stroke` may be NULL. */
static inline gboolean ib_key_art_has_stroke(const IbKeyArt *key, const IbStroke *stroke) {
  return stroke && stroke->rank < key->strokes->len && key->strokes->pdata[stroke->rank] == stroke;
}

static inline gboolean ib_key_art_is_retouched(const IbKeyArt *key) {
  return key->layer && key->layer->item.origin == IB_ORIGIN_RETOUCHED;
}

/* An insert is a retouched in-between with no strokes or cels to move. It shows only on its own
 * frame, and the motion continues as if it were not there. */
static inline gboolean ib_key_art_is_insert(const IbKeyArt *key) {
  return ib_key_art_is_retouched(key) && key->strokes->len == 0 && key->cels->len == 0;
}

/* Whether it is an insert that only takes the place of one frame within a gap, and gives the motion
 * nothing to go by. The frames on both sides are drawn as if the gap were whole. */
static inline gboolean ib_key_art_is_skipped(const IbKeyArt *key) {
  return key->gap.from > 0 && ib_key_art_is_insert(key) && !key->bones && !key->camera &&
         !key->route;
}

/* Two strokes that the user has paired. If one is NULL, the other is left unmatched on that
 * side. */
typedef struct {
  const IbStroke *from, *to;
  IbDirection direction;
} IbForcedPair;

typedef struct {
  int id;               /* of the scene's track */
  IbSnapshot *snapshot; /* the canvas, and just this track's layers and paths */
  IbSettings settings;
  GPtrArray *keys; /* IbKeyArt, in time order; at least one */
  double *times;   /* milliseconds, of each key; in a cycle, one more for the return to the first */
  IbTrackClock clock; /* from the scene's time to those */

  GArray *papers;         /* IbPicture: paper from under its keys, which joins the still layers */
  GArray *forced_pairs;   /* IbForcedPair */
  GHashTable *held_parts; /* a set of GQuark: parts that stay after their last key */

  /* The keys' pictures are masks, through which their layers show: see core/art/masks.h. */
  gboolean moves_masks, inverts_masks;
  IbRect wiped; /* the area that their edges sweep over; empty if they move as paint does */

  gboolean is_posed;   /* bones move the art */
  IbKeyArt *rest;      /* owned: the art and rest pose, if that is not among the keys; or NULL */
  GArray *attachments; /* IbAttachedPiece */
  /* Of bones in the first pose's path. In both, a later entry overrides an earlier one. */
  GArray *bone_depths; /* IbBoneDepth */
  GArray *weight_dabs; /* IbWeightDab */

  IbCache *cache; /* borrowed, for matching; or NULL */
} IbTrackArt;

IbTrackArt *ib_track_art_new(IbSnapshot *snapshot, const IbSettings *settings);
void ib_track_art_free(IbTrackArt *art);

/* Adds an empty key, whose gap follows the settings, and returns it for filling in. */
IbKeyArt *ib_art_add_key(IbTrackArt *art, const IbItem *item, const IbLayer *layer);

static inline IbKeyArt *ib_art_key(const IbTrackArt *art, guint index) {
  return art->keys->pdata[index];
}

/* In a posed track: the key with its first art, and the first key with bones, on whose path the
 * document names joints. */
static inline const IbKeyArt *ib_art_first_art(const IbTrackArt *art) {
  return (art->rest ? art->rest : ib_art_key(art, 0))->shows;
}

const IbKeyArt *ib_art_first_pose(const IbTrackArt *art);

/* In a cycle the first key is also counted after the last. */
static inline guint ib_art_wrap(const IbTrackArt *art, guint index) {
  return index < art->keys->len ? index : 0;
}

static inline const IbKeyArt *ib_art_key_at(const IbTrackArt *art, guint index) {
  return ib_art_key(art, ib_art_wrap(art, index));
}

/* One fewer than the keys, or as many in a cycle. Gap `i` leaves key `i`. A track of one key is a
 * cycle that holds. */
static inline guint ib_art_gaps(const IbTrackArt *art) {
  return art->keys->len - (art->settings.loop != IB_LOOP_CYCLE);
}

/* The nearest keys after and before that index that are not skipped. In a cycle the first key is
 * also counted after the last. */
static inline guint ib_art_key_after(const IbTrackArt *art, guint index) {
  do
    index++;
  while (index < art->keys->len && ib_key_art_is_skipped(ib_art_key(art, index)));
  return index;
}

static inline guint ib_art_key_before(const IbTrackArt *art, guint index) {
  do
    index--;
  while (ib_key_art_is_skipped(ib_art_key(art, index)));
  return index;
}

/* Whether the key's picture shows all its cels, on their paper. */
static inline gboolean ib_key_art_picture_is_cels(const IbKeyArt *key) {
  return key->cels->len > 0 && key->picture.pixels && !key->passes_through;
}

/* Convert between milliseconds and positions. A position counts keys: 0 is the first, and 1.5 is
 * halfway in time from the second to the third. Both clamp to the track's gaps, and a time within
 * IB_TIME_EPSILON of a key gives exactly that key. */
double ib_art_time_at(const IbTrackArt *art, double position);
double ib_art_position_at(const IbTrackArt *art, double time);

/* The index of the key at that time, or -1. */
int ib_art_key_index(const IbTrackArt *art, double time);

static inline gboolean ib_art_holds_part(const IbTrackArt *art, GQuark part) {
  return g_hash_table_contains(art->held_parts, GUINT_TO_POINTER(part));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbTrackArt, ib_track_art_free)
