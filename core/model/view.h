/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"

/* A new drawing that is this one as its camera sees it: in the frame's own pixels, with no view. */
IbDrawing *ib_drawing_viewed(const IbDrawing *drawing);
