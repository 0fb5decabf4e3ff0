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
} IbWorkStroke;

typedef struct {
  int id;
  const char *name; /* NULL to be named after its key */
  const char *typed_part;
  GQuark part;
  gboolean is_held;
  GArray *strokes; /* IbWorkStroke */
} IbWorkPath;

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
} IbWorkJoint;

typedef struct {
  int id;
  int layer;         /* 0 in a cut-out figure, whose keys are poses alone */
  const char *name;  /* its time tag may be out of date */
  IbPicture picture; /* owned: what its layer shows */
  double time;
  int gap[IB_GAP_MEMBERS]; /* each may be IB_UNSAID */
  GPtrArray *paths;        /* IbWorkPath, from the back */
  GArray *pins;            /* IbWorkJoint */
} IbWorkKey;

/* A top-level layer or a path of the image that is in none of the work's keys. */
typedef struct {
  int id;
  IbRole role;           /* that a layer must keep */
  gboolean is_set_aside; /* it was a key, and is kept hidden */
} IbWorkExtra;

typedef struct {
  int from, to; /* strokes; one may be 0 */
  IbDirection direction;
} IbWorkPair;

/* A bone's depth, or a dab of its weight. */
typedef struct {
  IbWorkJoint bone;
  float value;
  IbPoint centre;
  float radius;
} IbWorkNote;

typedef struct {
  IbSnapshot *image; /* as it was read */
  IbSettings settings;
  GPtrArray *keys; /* IbWorkKey, in time order; at least one */
  double ending;   /* the last key's time tag; negative for none */
  gboolean is_cut_out;
  GArray *extras;        /* IbWorkExtra */
  GArray *pairs;         /* IbWorkPair */
  GArray *depths, *dabs; /* IbWorkNote */
  GBytes *leftovers;     /* the text of a document: all that the rest does not hold */
} IbWork;

/* It has no keys yet. */
IbWork *ib_work_new(IbSnapshot *image);
IbWork *ib_work_copy(const IbWork *work);
IbWork *ib_work_ref(IbWork *work);
void ib_work_unref(IbWork *work);

/* Negative, lower each time, and never given twice. */
int ib_work_new_id(void);

static inline IbWorkKey *ib_work_key(const IbWork *work, guint index) {
  return work->keys->pdata[index];
}

static inline IbWorkKey *ib_work_last_key(const IbWork *work) {
  return ib_work_key(work, work->keys->len - 1);
}

static inline IbWorkPath *ib_work_path(const IbWorkKey *key, guint index) {
  return key->paths->pdata[index];
}

static inline IbWorkStroke *ib_work_stroke(const IbWorkPath *path, guint index) {
  return &g_array_index(path->strokes, IbWorkStroke, index);
}

static inline const IbCurve *ib_work_curve(const IbWorkStroke *stroke) {
  return g_bytes_get_data(stroke->curve, NULL);
}

/* Each is -1 if there is no such key. The last finds the latest key at or before the time. */
int ib_work_find_key(const IbWork *work, int id);
int ib_work_key_at(const IbWork *work, double time);
int ib_work_key_before(const IbWork *work, double time);

/* Adds an empty key on a new layer, at its place in time. With no `name` it makes one up. */
IbWorkKey *ib_work_add_key(IbWork *work, const char *name, double time);

/* Adds an empty path at `index`, or on top for -1. `part` is as typed, or NULL. */
IbWorkPath *ib_work_add_path(IbWorkKey *key, int index, const char *part);

/* Adds a copy of the curve, with no style. The result is good until the path next changes. */
IbWorkStroke *ib_work_add_stroke(IbWorkPath *path, const IbCurve *curve);
void ib_work_set_curve(IbWorkStroke *stroke, const IbCurve *curve);
void ib_work_set_pressure(IbWorkStroke *stroke, const GArray *pressure);

/* The key's first path of that part, or NULL. */
IbWorkPath *ib_work_find_part(const IbWorkKey *key, GQuark part);
IbWorkPath *ib_work_bones(const IbWorkKey *key);

/* Whether the path's strokes are art, and not bones, a route or a camera. */
gboolean ib_work_path_is_art(const IbWorkPath *path);
gboolean ib_work_key_has_art(const IbWorkKey *key);

/* The key in whose pose the art was drawn; -1 if no key has bones. */
int ib_work_rest_key(const IbWork *work);

/* The gap's member as it is played. */
int ib_work_gap(const IbWork *work, const IbWorkKey *key, IbGapMember member);

/* How long the gap lasts if the key's name gives no time. */
double ib_work_default_gap(const IbWork *work, const IbWorkKey *key);

double ib_work_frame_time(const IbWork *work);

/* A copy with the change applied. A gap that lasts as long as its key's name or the settings say
 * goes on doing so, as if the image had been read again; one that was retimed keeps its length. */
IbWork *ib_work_change_settings(const IbWork *work, const IbSettingsChange *change);

/* The nearest whole number of frames from the start, in whole milliseconds. */
double ib_work_snap(const IbWork *work, double time);

/* Gives the key a new, empty layer. Its old one stays in the image, hidden and ignored. */
void ib_work_set_layer_aside(IbWork *work, IbWorkKey *key);

/* Someone who draws over a lone picture means it as scenery, and not as a key to steer. If that is
 * all that the work has, it is left with no key. */
void ib_work_make_picture_still(IbWork *work);

/* Sets of ids, as arrays of int. */
GArray *ib_ids_new(void);
gboolean ib_ids_have(const GArray *ids, int id);
void ib_ids_add(GArray *ids, int id);
void ib_ids_toggle(GArray *ids, int id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbWork, ib_work_unref)
