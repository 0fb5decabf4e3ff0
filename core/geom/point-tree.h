/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point.h"

/* A k-d tree over points, each with an id that the caller gives. Points may share an id. */
typedef struct IbPointTree IbPointTree;

typedef struct {
  IbPoint point;
  guint id;
} IbTreePoint;

/* Takes ownership of the array of IbTreePoint, which may be empty. */
IbPointTree *ib_point_tree_new(GArray *points);
void ib_point_tree_free(IbPointTree *tree);

/* Writes the ids nearest to `point`, nearest first, and returns how many: at most `n`, each once,
 * none further than `reach`. */
#define IB_MOST_NEIGHBOURS 64
guint ib_point_tree_nearest(const IbPointTree *tree, IbPoint point, float reach, guint n,
                            guint *ids);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPointTree, ib_point_tree_free)
