/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/active-track.h"

/* Reads the image's scene for editing, with the settings that it stores. The active track is that
 * of the selected layer, or else the lead. It has at least one key, which may be new and empty.
 * Unlike layers that the filter would take for keys become a still track each. Fails if the
 * document is damaged or from a newer release. */
IbScene *ib_scene_open(IbSnapshot *image, GError **error);
