/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/read/names/tags.h"

/* An animation in the form that the editor changes: keys at times, each with its paths. An edit
 * changes a copy, which is cheap; a work is not changed once it is shared. Times are in
 * milliseconds, and strings are interned.
 *
 * Layers and paths have GIMP's ids if they were read from the image, else negative ones. */

/* Milliseconds: the least time between two keys, which is the shortest frame. */
#define IB_LEAST_GAP 10

/* The members of a style that the document gives. */
typedef enum {
  IB_GIVES_COLOR = 1 << 0,
  IB_GIVES_FILL = 1 << 1,
  IB_GIVES_WIDTH = 1 << 2,
  IB_GIVES_SOFTNESS = 1 << 3,
  IB_GIVES_CAP = 1 << 4,
  IB_GIVES_JOIN = 1 << 5,
  IB_GIVES_ALL = (1 << 6) - 1,
} IbGives;

typedef struct {
  int id;
  GBytes *curve;    /* an IbCurve */
  GBytes *pressure; /* floats, as in IbStroke; or NULL */
  IbStyle style;
  guint given; /* IbGives: what counts of `style` */
} IbKeyStroke;

typedef struct {
  int id;
  const char *name; /* NULL to be named after its key */
  const char *typed_part;
  GQuark part;
  gboolean is_held;
  GArray *strokes; /* IbKeyStroke */
} IbKeyPath;

/* What a key may say of the gap that leaves it, in place of the settings. */
typedef enum {
  IB_GAP_EASING,
  IB_GAP_INBETWEENS,
  IB_GAP_TURNS,
  IB_GAP_MEMBERS,
} IbGapMember;

#define IB_UNSAID G_MININT

/* An anchor of a `bones` path, and the bone that starts there. */
typedef struct {
  guint chain, anchor;
} IbJointIndex;

typedef struct {
  int id;
  int layer;         /* 0 in a cut-out figure, whose keys are poses alone */
  const char *name;  /* its time tag may be out of date */
  IbPicture picture; /* owned: what its layer shows */
  double time;
  int gap[IB_GAP_MEMBERS]; /* each may be IB_UNSAID */
  GPtrArray *paths;        /* IbKeyPath, from the back */
  GArray *pins;            /* IbJointIndex */
} IbKey;

/* A top-level layer or a path of the image that is in none of the work's keys. */
typedef struct {
  int id;
  IbRole role;           /* that a layer must keep */
  gboolean is_set_aside; /* it was a key, and is kept hidden */
} IbOtherItem;

typedef struct {
  int from, to; /* strokes; one may be 0 */
  IbDirection direction;
} IbStrokePair;

/* A bone's depth, or a dab of its weight. */
typedef struct {
  IbJointIndex bone;
  float value;
  IbPoint centre;
  float radius;
} IbBoneValue;

typedef struct {
  IbSnapshot *image; /* as it was read */
  IbSettings settings;
  GPtrArray *keys; /* IbKey, in time order; at least one */
  double ending;   /* the last key's time tag; negative for none */
  gboolean is_cut_out;
  GArray *extras;        /* IbOtherItem */
  GArray *pairs;         /* IbStrokePair */
  GArray *depths, *dabs; /* IbBoneValue */
  GBytes *leftovers;     /* the text of a document: all that the rest does not hold */
} IbScene;

/* It has no keys yet. */
IbScene *ib_scene_new(IbSnapshot *image);
IbScene *ib_scene_copy(const IbScene *scene);
IbScene *ib_scene_ref(IbScene *scene);
void ib_scene_unref(IbScene *scene);

/* Negative, lower each time, and never given twice. */
int ib_new_id(void);

static inline IbKey *ib_scene_key(const IbScene *scene, guint index) {
  return scene->keys->pdata[index];
}

static inline IbKey *ib_scene_last_key(const IbScene *scene) {
  return ib_scene_key(scene, scene->keys->len - 1);
}

static inline IbKeyPath *ib_key_path(const IbKey *key, guint index) {
  return key->paths->pdata[index];
}

static inline IbKeyStroke *ib_path_stroke(const IbKeyPath *path, guint index) {
  return &g_array_index(path->strokes, IbKeyStroke, index);
}

static inline const IbCurve *ib_stroke_curve(const IbKeyStroke *stroke) {
  return g_bytes_get_data(stroke->curve, NULL);
}

/* Each is -1 if there is no such key. The last finds the latest key at or before the time. */
int ib_scene_find_key(const IbScene *scene, int id);
int ib_scene_key_at(const IbScene *scene, double time);
int ib_scene_key_before(const IbScene *scene, double time);

/* Adds an empty key on a new layer, at its place in time. With no `name` it makes one up. */
IbKey *ib_scene_add_key(IbScene *scene, const char *name, double time);

/* Adds an empty path at `index`, or on top for -1. `part` is as typed, or NULL. */
IbKeyPath *ib_key_add_path(IbKey *key, int index, const char *part);

/* Adds a copy of the curve, with no style. The result is good until the path next changes. */
IbKeyStroke *ib_path_add_stroke(IbKeyPath *path, const IbCurve *curve);
void ib_stroke_set_curve(IbKeyStroke *stroke, const IbCurve *curve);
void ib_stroke_set_pressure(IbKeyStroke *stroke, const GArray *pressure);

/* The key's first path of that part, or NULL. */
IbKeyPath *ib_key_find_part(const IbKey *key, GQuark part);
IbKeyPath *ib_key_bones(const IbKey *key);

/* Whether the path's strokes are art, and not bones, a route or a camera. */
gboolean ib_path_is_art(const IbKeyPath *path);
gboolean ib_key_has_art(const IbKey *key);

/* The key in whose pose the art was drawn; -1 if no key has bones. */
int ib_scene_rest_key(const IbScene *scene);

/* The gap's member as it is played. */
int ib_scene_gap(const IbScene *scene, const IbKey *key, IbGapMember member);

/* How long the gap lasts if the key's name gives no time. */
double ib_scene_default_gap(const IbScene *scene, const IbKey *key);

double ib_scene_frame_time(const IbScene *scene);

/* A copy with the change applied. A gap that lasts as long as its key's name or the settings say
 * goes on doing so, as if the image had been read again; one that was retimed keeps its length. */
IbScene *ib_scene_change_settings(const IbScene *scene, const IbSettingsChange *change);

/* The nearest whole number of frames from the start, in whole milliseconds. */
double ib_scene_snap(const IbScene *scene, double time);

/* Gives the key a new, empty layer. Its old one stays in the image, hidden and ignored. */
void ib_scene_set_layer_aside(IbScene *scene, IbKey *key);

/* Someone who draws over a lone picture means it as scenery, and not as a key to steer. If that is
 * all that the work has, it is left with no key. */
void ib_scene_make_picture_still(IbScene *scene);

/* Sets of ids, as arrays of int. */
GArray *ib_ids_new(void);
gboolean ib_ids_have(const GArray *ids, int id);
void ib_ids_add(GArray *ids, int id);
void ib_ids_toggle(GArray *ids, int id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbScene, ib_scene_unref)
