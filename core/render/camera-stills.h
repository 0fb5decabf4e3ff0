/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/sprite.h"
#include "core/model/stills.h"
#include "core/render/canvas.h"

/* The still layers as a camera sees them, including their parts off the canvas. It borrows the
 * stills, and costs nothing until it is first drawn. Any number of threads may draw it. */
typedef struct IbCameraStills IbCameraStills;

IbCameraStills *ib_camera_stills_new(const IbStills *stills);
void ib_camera_stills_free(IbCameraStills *camera_stills);

/* `view` is the transform from the canvas to the frame. The first function replaces every pixel of
 * `canvas`, and extends a backdrop of one colour without limit. */
void ib_camera_stills_draw_behind(const IbCameraStills *camera_stills, IbAffine view,
                                  IbCanvas *canvas);
void ib_camera_stills_draw_front(const IbCameraStills *camera_stills, IbAffine view,
                                 IbCanvas *canvas);
