/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"

/* Gives the keys that show pixels their cels and paper. For a scene that is not posed. */
void ib_read_cels(IbScene *scene);
