/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/scene.h"

/* The image's animation, with the settings that the editor last saved in it. An image with no keys
 * gets an empty one. Fails if the document is damaged or newer. */
IbScene *ib_scene_read(IbSnapshot *image, GError **error);
