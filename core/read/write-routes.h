/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"

/* Brings the paths of `items`, which is not shared yet, up to date with the routes that edits have
 * made or changed. One that no transform follows any more is taken out. */
void ib_write_routes(const IbScene *scene, IbSnapshot *items);
