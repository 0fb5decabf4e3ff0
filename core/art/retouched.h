/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

/* A retouched in-between is a whole frame, so this takes the still layers out of its picture. If it
 * `may_steer` the motion, and the keys are one cel each, what is left becomes its cel, so that the
 * motion goes by way of it. */
void ib_separate_retouched(IbTrackArt *art, const IbStills *stills, gboolean may_steer);
