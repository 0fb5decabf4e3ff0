/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/curve.h"
#include "core/image/picture.h"
#include "core/model/style.h"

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
  char *stamp;  /* the id that the document refers to it by, or NULL */
  char *copies; /* of a layer: see core/provenance/copies.h; or NULL */
} IbItem;

typedef struct {
  IbItem item;
  GPtrArray *curves;   /* IbCurve */
  gboolean is_as_made; /* it was kept with an in-between, and still has that shape */
} IbPath;

typedef struct {
  IbItem item;
  gboolean visible, selected;
  gboolean is_text;
  gboolean has_effects; /* a mask or filters, so a group is more than its children */
  /* How GIMP composites it, beyond the picture's blend. */
  gboolean is_clipped;     /* it clips, or is clipped by, what is below it */
  gboolean is_floating;    /* GIMP lists it as a layer, but shows it as part of another */
  gboolean is_perceptual;  /* it blends perceptually, as the legacy modes do */
  gboolean passes_through; /* a group whose children blend with what is below it */
  gboolean is_adjustment;  /* such a group with filters, which GIMP applies to all that too */
  IbRect bounds;           /* before trimming */
  double made_at;      /* an in-between's position among the user's keys; negative if not known */
  double made_time;    /* in place of that: the milliseconds that played before it; or negative */
  IbPicture picture;   /* owned; mask and filters applied, and trimmed */
  GPtrArray *children; /* IbLayer; NULL unless it is a group */
  int vector_path;     /* the id of the path that a vector layer draws, else 0 */
  IbStyle vector_style;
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

/* Adds a copy of another snapshot's layer and its children, under that name. The copy shares the
 * pixels. */
IbLayer *ib_snapshot_copy_layer(IbSnapshot *snapshot, IbLayer *group, const IbLayer *source,
                                const char *name);

/* A new snapshot with no layers yet, which shares the paths and the document of `source`. */
IbSnapshot *ib_snapshot_copy_without_layers(const IbSnapshot *source);

/* Copies everything but the name from `source` to a newly added item. */
void ib_item_copy(IbItem *item, const IbItem *source);

/* Finds a visible layer in the group whose look depends on the layers under it: one that is not in
 * Normal mode, or an adjustment layer. Nested Pass through groups are searched too. Returns NULL if
 * there is none. */
const IbLayer *ib_group_find_blending(const IbLayer *group);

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
