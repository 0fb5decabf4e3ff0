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
 * 3. piece-bones.h decides which bones move each piece, from how they lie in it (bone-fit.h), and
 *    limbs.h cuts the limbs of a flat drawing free where they lie against its body.
 * 4. Binding, in this file, gives each patch of a piece's mesh to its geodesically nearest bone
 *    (segmentation.h), and blends across the borders (weights.h).
 * 5. skin.h deforms the mesh, and distortion.h checks the result. bound-pixels.h and
 *    bound-strokes.h apply it to the two kinds of art, and redrawing.h and repainting.h morph art
 *    that was also drawn anew. */

/* The inputs for binding one key's art to a track's skeleton. All are borrowed. */
typedef struct {
  const IbTrackArt *art;
  const IbPoses *poses;
  IbCache *cache;
  const IbBone *rest;       /* the pose in which this art was drawn */
  const IbSkin *from_first; /* to that from the pose in which the document's weights were set */
  const GPtrArray *skins;   /* IbSkin, from `rest` to the pose of each key */
} IbBinder;

/* The bone that the document puts a key's layer or named part on, or -1. Parts have no `layer`. */
int ib_binder_attached_bone(const IbBinder *binder, const IbKeyArt *key, const IbItem *layer,
                            GQuark part);

/* Returns the weights of the mesh's vertices: automatic weights for the bones whose `fits` say that
 * they move it, with the document's dabs applied. Free them with g_free(). */
IbWeights *ib_bind(const IbBinder *binder, const IbMesh *mesh, const IbBoneFit *fits);

/* Takes the slack (slack.h) out of the mesh's vertices whose weights the document's dabs have set.
 */
void ib_binder_hold_dabs(const IbBinder *binder, const IbMesh *mesh, float *slack);

/* The depth that the document gives a bone, or 0. */
float ib_binder_depth(const IbBinder *binder, guint bone);

/* Sorts the mesh's patches from back to front by their strongest bones: by the document's depths,
 * then with bones further from the root in front, then in path order. */
void ib_bind_depths(const IbBinder *binder, const IbWeights *weights, IbTexturedMesh *textured);

/* A callback that receives the name of a piece, and the fit of each of the `n` bones in it. */
typedef void (*IbPieceFunc)(const char *name, const IbBoneFit *fits, guint n, gpointer data);

/* A callback that receives one bound piece: its mesh and the weights of each vertex, both
 * borrowed. */
typedef void (*IbWeightsFunc)(const IbMesh *mesh, const IbWeights *weights, gpointer data);
