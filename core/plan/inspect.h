/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/animation.h"

/* Describes what was read, and the scene at a time in milliseconds, as the JSON of
 * docs/reference.md. The animation must have a plan. Free with g_free(). */
char *ib_inspect(const IbAnimation *animation, double time);
