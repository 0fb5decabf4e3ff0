/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/art/art.h"
#include "core/geom/affine.h"
#include "core/model/timing.h"
#include "core/plan/scene-graph.h"

/* The part of a plan that moves the camera from shot to shot. A shot is the rectangle of the canvas
 * that a key's camera path frames. The transforms and parents of the camera's own track move that
 * rectangle. */
typedef struct IbCameraPlan IbCameraPlan;

/* Borrows the scene's art, which must have a camera, and its graph. */
IbCameraPlan *ib_camera_plan_new(const IbSceneArt *scene, const IbSceneGraph *graph);
void ib_camera_plan_free(IbCameraPlan *plan);

/* The transform from the canvas to the frame, at a time in milliseconds. Before the camera's track
 * starts, and from its end on, the frame is the whole canvas. */
IbAffine ib_camera_plan_view(const IbCameraPlan *plan, double time);

/* Warns if a frame would look past the edge of a picture that fills the canvas, or if the camera
 * has an opacity. */
void ib_camera_plan_warn(const IbCameraPlan *plan, const IbStills *stills, const IbTiming *timing,
                         IbWarnings *warnings);
