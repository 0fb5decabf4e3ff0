/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/plan/moment.h"

/* The part of a plan that moves the camera from shot to shot. */
typedef struct IbCameraPlan IbCameraPlan;

/* NULL if no key has a camera. Borrows the scene and the timing. Warns if a frame would look past
 * the edge of a picture that fills the canvas. */
IbCameraPlan *ib_camera_plan_new(const IbTrackArt *art, const IbTiming *timing,
                                 IbWarnings *warnings);
void ib_camera_plan_free(IbCameraPlan *plan);

/* From the canvas to the frame. */
IbAffine ib_camera_plan_view(const IbCameraPlan *plan, const IbMoment *moment);
