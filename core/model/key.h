/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/curve.h"
#include "core/image/picture.h"
#include "core/model/easing.h"
#include "core/model/snapshot.h"
#include "core/model/style.h"

/* A key as the user made it: a layer, its paths, and what the document says of them. Strings are
 * interned. Layers and paths have GIMP's ids if they were read from the image, and negative ones if
 * an edit has added them. */

/* The members of a style that the document gives. */
typedef enum {
  IB_GIVES_COLOR = 1 << 0,
  IB_GIVES_FILL = 1 << 1,
  IB_GIVES_WIDTH = 1 << 2,
  IB_GIVES_SOFTNESS = 1 << 3,
  IB_GIVES_CAP = 1 << 4,
  IB_GIVES_JOIN = 1 << 5,
  IB_GIVES_DASHES = 1 << 6, /* with their offset */
  IB_GIVES_ALL = (1 << 7) - 1,
} IbGives;

typedef struct {
  int id;
  GBytes *curve;    /* an IbCurve */
  GBytes *pressure; /* floats, as in IbStroke; or NULL */
  IbStyle style;
  guint given; /* IbGives: the members of `style` that count; the rest come from the key's ink */
} IbKeyStroke;

typedef struct {
  int id;
  const char *name;       /* NULL if it is to be named after its key */
  const char *typed_part; /* NULL for the unnamed part */
  GQuark part;            /* the same, folded */
  gboolean is_held;       /* its part stays after its last key */
  GArray *strokes;        /* IbKeyStroke */
} IbKeyPath;

/* The settings that a key can override for the gap that leaves it. */
typedef enum {
  IB_GAP_EASING,
  IB_GAP_INBETWEENS,
  IB_GAP_TURNS,
  IB_GAP_MEMBERS,
} IbGapMember;

/* The value of a gap member that the key does not override. */
#define IB_UNSET G_MININT

/* An anchor of a `bones` path, and the bone that starts there. */
typedef struct {
  guint chain, anchor;
} IbJointIndex;

typedef struct {
  int id;
  int layer;         /* 0 if paths alone make the key */
  const char *name;  /* of that layer, or else of its first path; a time in it may be out of date */
  IbPicture picture; /* owned: what its layer shows */
  double time;       /* milliseconds on its track's clock */
  int gap[IB_GAP_MEMBERS]; /* each may be IB_UNSET */
  IbTimingCurve curve;     /* takes the place of its gap's easing */
  GPtrArray *paths;        /* IbKeyPath, from the back */
  GArray *pins;            /* IbJointIndex: the joints that stay put through its gap */
  GArray *pieces; /* int: the layers that a figure shows from this key on, from the back; or NULL.
                     Copies share it. */

  gboolean was_empty;    /* it was read with no pixels and no paths */
  gboolean is_retouched; /* its layer is an in-between that the user has changed */
  gboolean is_imported;  /* its layer is a frame of an opened GIF or WebP, and may be a patch */
  GArray *underlays;     /* int: the layers of skipped frames that it is drawn over */
} IbKey;

/* Returns a negative id that is lower than any before it. Any thread may call it. */
int ib_new_id(void);

/* The new key has no paths and no pixels. */
IbKey *ib_key_new(int layer, const char *name, double time);
/* The copy shares the curves and the pixels. */
IbKey *ib_key_copy(const IbKey *source);
void ib_key_free(IbKey *key);

static inline IbKeyPath *ib_key_path(const IbKey *key, guint index) {
  return key->paths->pdata[index];
}

static inline IbKeyStroke *ib_path_stroke(const IbKeyPath *path, guint index) {
  return &g_array_index(path->strokes, IbKeyStroke, index);
}

static inline const IbCurve *ib_stroke_curve(const IbKeyStroke *stroke) {
  return g_bytes_get_data(stroke->curve, NULL);
}

/* Adds an empty path at `index`, or on top for -1. `part` is as typed, or NULL. */
IbKeyPath *ib_key_add_path(IbKey *key, int index, const char *part);

/* Adds a copy of the curve, with no style. The result is valid until the path next changes. */
IbKeyStroke *ib_path_add_stroke(IbKeyPath *path, const IbCurve *curve);
void ib_stroke_set_curve(IbKeyStroke *stroke, const IbCurve *curve);
/* Both copy the floats, and pass NULL through. */
void ib_stroke_set_pressure(IbKeyStroke *stroke, const GArray *pressure);
GArray *ib_stroke_get_pressure(const IbKeyStroke *stroke);

/* Sets those `members` (IbGives) of the style to the source's. */
void ib_style_assign(IbStyle *style, const IbStyle *source, guint members);

/* The key's path with that id, or NULL. */
IbKeyPath *ib_key_find_path(const IbKey *key, int id);

/* The key's first path of that part, or NULL. */
IbKeyPath *ib_key_find_part(const IbKey *key, GQuark part);
IbKeyPath *ib_key_bones(const IbKey *key);

/* The path that gives its name to a key with no layer. The key must have a path. */
IbKeyPath *ib_key_named_path(const IbKey *key);

/* The id of the layer or path whose name is the key's, or 0 if it has neither. */
static inline int ib_key_item(const IbKey *key) {
  return key->layer || key->paths->len == 0 ? key->layer : ib_key_named_path(key)->id;
}

/* Whether it has no pixels and no paths. */
static inline gboolean ib_key_is_empty(const IbKey *key) {
  return !key->picture.pixels && key->paths->len == 0;
}

/* Whether a part, which may be NULL, is bones, a route or a camera, and not art. */
gboolean ib_part_is_reserved(const char *part);
gboolean ib_path_is_art(const IbKeyPath *path);
gboolean ib_key_has_art(const IbKey *key);

/* Whether the path has that anchor or, with `is_bone`, a bone that starts there. FALSE for a NULL
 * path. */
gboolean ib_path_has_joint(const IbKeyPath *path, IbJointIndex joint, gboolean is_bone);

/* Adds the key's layer to `items` under that name, as `image` has it but with the key's picture. */
IbLayer *ib_key_write_layer(const IbKey *key, const char *name, const IbSnapshot *image,
                            IbSnapshot *items);
