/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/sprite.h"
#include "core/model/stills.h"
#include "core/render/canvas.h"

/* The still layers as a camera films them, with all that they have off the canvas. It borrows the
 * scene, costs nothing until it is drawn, and any number of threads may draw it. */
typedef struct IbCameraStills IbCameraStills;

IbCameraStills *ib_camera_stills_new(const IbStills *stills);
void ib_camera_stills_free(IbCameraStills *camera_stills);

/* The first covers the whole canvas. A blank backdrop has no edge. */
void ib_camera_stills_draw_behind(const IbCameraStills *camera_stills, IbAffine view, IbCanvas *canvas);
void ib_camera_stills_draw_front(const IbCameraStills *camera_stills, IbAffine view, IbCanvas *canvas);
