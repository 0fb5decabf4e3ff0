/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/poses.h"
#include "core/rig/skin.h"

/* What it takes to bind art to a scene's skeleton. */
typedef struct {
  const IbTrackArt *art;
  const IbPoses *poses;
  const IbBone *first_rest; /* the pose in which the document's weights were set */
  const IbBone *rest;       /* the pose in which this art was drawn */
  const GPtrArray *skins;   /* IbSkin, from there to the pose of each key that shows it */
} IbBinder;

/* For each of the meshes (IbMesh), which are the pieces of one drawing, its IbWeights: automatic,
 * then as the document sets them. If `tears`, it may cut the meshes: see tears.h. */
GPtrArray *ib_bind(const IbBinder *binder, const GPtrArray *meshes, gboolean may_tear);

/* Orders the cloth's patches by their strongest bones: by the document's depths, then with bones
 * further from the root in front, then in path order. */
void ib_bind_depths(const IbBinder *binder, const IbWeights *weights, IbTexturedMesh *textured);

/* Is shown a bound piece: its mesh, and the weights of each vertex. */
typedef void (*IbWeightsFunc)(const IbMesh *mesh, const IbWeights *weights, gpointer data);
