/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/host.h"

/* Shows the Animation Editor until the user closes it. */
void ib_editor_run(IbScene *scene, const IbHost *host);
