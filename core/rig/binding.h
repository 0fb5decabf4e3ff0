/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/poses.h"
#include "core/rig/skin.h"

/* Skeletal animation of a drawing. The bones are the segments of a path, and the art is bound to
 * them with automatic weights and deformed by dual quaternion skinning.
 *
 * 1. skeleton.h builds the hierarchy from a path, and match.h pairs its chains between keys.
 * 2. poses.h interpolates the local poses of local-pose.h, and pins.h holds joints in place by
 *    inverse kinematics.
 * 3. Binding, in this file, measures how each bone lies in the art (bone-fit.h), gives each patch
 *    of the mesh to its geodesically nearest bone (segmentation.h), tears the mesh where limbs only
 *    touch, and blends across the borders (weights.h).
 * 4. skin.h deforms the mesh. bound-pixels.h and bound-strokes.h apply it to the two kinds of art,
 *    and redrawing.h morphs strokes that were also redrawn. */

/* The inputs for binding one key's art to a track's skeleton. All are borrowed. */
typedef struct {
  const IbTrackArt *art;
  const IbPoses *poses;
  const IbBone *first_rest; /* the pose in which the document's weights were set */
  const IbBone *rest;       /* the pose in which this art was drawn */
  const GPtrArray *skins;   /* IbSkin, from `rest` to the pose of each key that shows this art */
} IbBinder;

/* Binds the meshes (IbMesh), which are the pieces of one drawing. Returns a new array that holds,
 * for each mesh, the IbWeights of its vertices: automatic weights, with the document's dabs
 * applied. If `may_tear` is set, a mesh is cut where two bones' regions touch away from a joint and
 * some pose pulls them far apart. */
GPtrArray *ib_bind(const IbBinder *binder, const GPtrArray *meshes, gboolean may_tear);

/* Sorts the mesh's patches from back to front by their strongest bones: by the document's depths,
 * then with bones further from the root in front, then in path order. */
void ib_bind_depths(const IbBinder *binder, const IbWeights *weights, IbTexturedMesh *textured);

/* A callback that receives one bound piece: its mesh and the weights of each vertex, both
 * borrowed. */
typedef void (*IbWeightsFunc)(const IbMesh *mesh, const IbWeights *weights, gpointer data);
