/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/active-track.h"

/* The image's scene, with the settings that it stores, ready to be edited. The active track is the
 * series of the selected layer, or else the lead, and has at least one key, which may be new and
 * empty. Fails if the document is damaged or newer. */
IbScene *ib_scene_open(IbSnapshot *image, GError **error);
