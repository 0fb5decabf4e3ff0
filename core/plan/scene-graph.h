/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/art/art.h"
#include "core/motion/transforms.h"
#include "core/rig/poses.h"

/* Works out where each track is. Its drawing is shifted by the laps that it has advanced
 * (travel.h), then placed by its transform keys (core/motion/transforms.h), and then carried by its
 * parent.
 *
 * A parent carries it by its own placement, and by the motion of one bone or else of its centre. At
 * each change of parent the child gets an offset that keeps it where it was. If it has a parent
 * from its start, it keeps the place that it has beside that parent's first key as they are drawn.
 * A camera follows only the position, and so does a child that is picked up by a flattened parent.
 *
 * Any number of threads may share the graph. */
typedef struct IbSceneGraph IbSceneGraph;

/* `poses` has the poses of each of the art's tracks, or NULL for one that is not posed. Pivots,
 * transforms and parents are taken from the tracks of `placed` that have the same ids. It borrows
 * all three. Fails if a route lies past the limit. */
IbSceneGraph *ib_scene_graph_new(const IbSceneArt *art, const IbScene *placed,
                                 const IbPoses *const *poses, GError **error);
void ib_scene_graph_free(IbSceneGraph *graph);

/* The placement of the track at that index, at a time in milliseconds on the scene's clock. Its
 * opacity is 0 while it does not show. */
IbPlacement ib_scene_graph_at(const IbSceneGraph *graph, guint track, double time);

/* A track's own transform at one moment, as the editor changes it. */
typedef struct {
  double values[IB_CHANNELS];
  IbPoint pivot;      /* as the track is drawn */
  IbAffine axes;      /* takes the pivot plus x and y to the canvas, by way of any parents */
  IbAffine transform; /* of the whole placement */
} IbTransformState;

IbTransformState ib_scene_graph_state(const IbSceneGraph *graph, guint track, double time);

/* See ib_transforms_route(). The line is where a path for that route would be drawn. */
IbLine *ib_scene_graph_route(const IbSceneGraph *graph, guint track, double from, double to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbSceneGraph, ib_scene_graph_free)
