/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/render/canvas.h"

void ib_render_overlay(const IbOverlay *overlay, IbCanvas *canvas);
