/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/anim/moment.h"
#include "core/model/drawing.h"

/* The part of a plan that shows the keys' own pixels. */

/* Warns of each gap that will be a cross-fade. */
void ib_pictures_warn(const IbScene *scene, IbWarnings *warnings);

/* Shows the key as it was drawn, in place of the drawing's marks. */
void ib_pictures_show_key(const IbKey *key, IbDrawing *drawing);

/* Adds the pictures to a drawing that has its marks, and sets how much those show. */
void ib_pictures_draw(const IbMoment *moment, IbDrawing *drawing);
