/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/read/classify/classification.h"

/* Reads the cast's image as an animation of at least two keys. */
IbTrackArt *ib_read_scene(const IbClassification *classes, const IbSettings *settings,
                          IbWarnings *warnings, GError **error);
