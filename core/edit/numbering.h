/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/active-track.h"

/* Deals the names of the active track's numbered keys out again, in order of time. Only keys that
 * the editor has named take part: those that are new, and those with its default names. */
void ib_scene_renumber_keys(IbScene *scene);
