/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/curve.h"
#include "core/image/filter.h"
#include "core/image/picture.h"
#include "core/model/style.h"
#include "core/names/tags.h"

/* A copy of a GIMP image's layers and paths as plain data, so that the core needs no GIMP. Every
 * list runs from the bottom of its stack, and coordinates are canvas pixels. */

typedef enum {
  IB_ORIGIN_USER,
  IB_ORIGIN_MADE,      /* an in-between of an earlier run, or its path, just as it was left */
  IB_ORIGIN_RETOUCHED, /* such an item that the user has since renamed or changed */
} IbOrigin;

/* What layers and paths have in common. */
typedef struct {
  int id; /* GIMP's, for this session */
  char *name;
  IbOrigin origin;
  guint tattoo;
  char *stamp;           /* the id that the document refers to it by, or NULL */
  char *copies;          /* of a layer: see core/provenance/copies.h; or NULL */
  gboolean is_added_key; /* Add Keyframe made it */
} IbItem;

typedef struct {
  IbItem item;
  GPtrArray *curves;   /* IbCurve */
  gboolean is_as_made; /* it was kept with an in-between, and still has that shape */
} IbPath;

/* How a layer plays that is a frame of an opened APNG, which its name does not tell. */
typedef struct {
  gboolean is_known;
  double delay;        /* milliseconds */
  IbDisposal disposal; /* of this frame, before the next is drawn */
  gboolean erases;     /* it replaces what is within its bounds, even where it is transparent */
} IbApngFrame;

typedef struct {
  IbItem item;
  gboolean visible, selected;
  gboolean is_text;
  gboolean is_floating; /* GIMP lists it as a layer, but shows it as part of another */

  /* It is a Pass through group that no picture and mode can stand for: its children blend with what
   * is below it, and its filters change all that too. Its picture is how it looks by itself. An
   * adjustment layer is such a group with no pixels. */
  gboolean passes_through;

  /* These are owned, and are kept for top-level layers and groups that pass through. */
  IbPixels *mask;        /* white, with the mask as its alpha, and not trimmed; or NULL */
  IbPixels *unmasked;    /* the picture's pixels before that mask; NULL if there is no mask */
  GArray *filters;       /* IbFilter: a group's own, in the order that they run; or NULL */
  gboolean lacks_filter; /* it has one that is left out, as only GIMP can run it */

  IbRect bounds;       /* before trimming */
  double made_at;      /* an in-between's position among the user's keys; negative if not known */
  double made_time;    /* in place of that: the milliseconds that played before it; or negative */
  IbPicture picture;   /* owned; mask and filters applied, and trimmed */
  GPtrArray *children; /* IbLayer; NULL unless it is a group */
  int vector_path;     /* the id of the path that a vector layer draws, else 0 */
  IbStyle vector_style;
  IbApngFrame apng;
} IbLayer;

typedef struct {
  int id; /* GIMP's, for this session */
  IbRect canvas;
  const Babl *format; /* of frames, and of every layer's pixels */
  GPtrArray *layers;  /* IbLayer, top-level only */
  GPtrArray *paths;   /* IbPath */
  GBytes *document;   /* as stored, or NULL */
} IbSnapshot;

/* A snapshot is reference-counted, and immutable once it is shared. */
IbSnapshot *ib_snapshot_new(int width, int height, const Babl *format);
IbSnapshot *ib_snapshot_ref(IbSnapshot *snapshot);
void ib_snapshot_unref(IbSnapshot *snapshot);

/* Each adds an empty item on top, and returns it for filling in. `group` may be NULL. */
IbLayer *ib_snapshot_add_layer(IbSnapshot *snapshot, IbLayer *group, int id, const char *name);
IbPath *ib_snapshot_add_path(IbSnapshot *snapshot, int id, const char *name);

/* The top-level layer, the path, or either, with that id; NULL if there is none. */
const IbLayer *ib_snapshot_layer(const IbSnapshot *snapshot, int id);
const IbPath *ib_snapshot_path(const IbSnapshot *snapshot, int id);
const IbItem *ib_snapshot_item(const IbSnapshot *snapshot, int id);

/* The layer with that id at any depth, or NULL. */
const IbLayer *ib_snapshot_find_layer(const IbSnapshot *snapshot, int id);

/* Whether one of `items` (IbItem) has that name, apart from the one whose id is `except`. */
gboolean ib_items_have_name(const GPtrArray *items, int except, const char *name);

void ib_layer_make_group(IbLayer *layer);

/* A layer in the composite mode Intersection whose bounds miss all that shows under it leaves
 * nothing, and GIMP then draws the next as if it were the lowest. This gives each such top-level
 * layer that mode. Call it once all layers are added. */
void ib_snapshot_resolve_intersections(IbSnapshot *snapshot);

/* A top-level layer's pixels before its mask, if it has one; or NULL. */
static inline IbPixels *ib_layer_unmasked(const IbLayer *layer) {
  return layer->mask ? layer->unmasked : layer->picture.pixels;
}

/* Whether it has no pixels, and only changes the layers below it. */
static inline gboolean ib_layer_is_adjustment(const IbLayer *layer) {
  return layer->passes_through && !layer->picture.pixels;
}

/* Adds a copy of another snapshot's layer and its children, under that name. The copy shares the
 * pixels. */
IbLayer *ib_snapshot_copy_layer(IbSnapshot *snapshot, IbLayer *group, const IbLayer *source,
                                const char *name);

/* A new snapshot with no layers yet, which shares the paths and the document of `source`. */
IbSnapshot *ib_snapshot_copy_without_layers(const IbSnapshot *source);

/* Copies everything but the name from `source` to a newly added item. */
void ib_item_copy(IbItem *item, const IbItem *source);

/* The layers (IbLayer, borrowed) at every depth, each group before its children. */
GPtrArray *ib_snapshot_all_layers(const IbSnapshot *snapshot);

/* Whether every coordinate is finite and within IB_MAX_COORDINATE. */
gboolean ib_path_is_in_reach(const IbPath *path);

/* The path's bounding box, with a margin of one pixel. Empty if it has no strokes, or has a point
 * past the limit. */
IbRect ib_path_bounds(const IbPath *path);

/* A hash of the path's shape, to notice changes; the same after a trip through an XCF file. */
guint64 ib_path_hash(const GPtrArray *curves);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbSnapshot, ib_snapshot_unref)
