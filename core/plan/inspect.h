/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/animation.h"

/* What was read, and the drawing at `position`, as the JSON of docs/scripting.md. The animation
 * must have a plan. */
char *ib_inspect(const IbAnimation *animation, double position);
