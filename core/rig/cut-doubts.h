/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/cut.h"

/* The signs that a cut has gone astray. They show only once a pose has moved the limb away, which
 * distortion.h looks for. Each function returns a box round the limb's side of the fault, or an
 * empty one. */

/* Call this before the body is completed. It finds a long cut that follows no line of outlined art,
 * or else art that the limb takes from the body beside it, such as the corner of a coat. */
IbRect ib_find_stray_cut(const IbCut *cut);

/* Call this afterwards. It finds other bones that the limb has left bare. */
IbRect ib_find_bare_bones(const IbCut *cut);

/* Call this afterwards too. It finds art that the cut has left as thin as a thread: a limb that is
 * pinched where the body hid it, or a strip of one side that went with the other. */
IbRect ib_find_slivers(const IbCut *cut);
