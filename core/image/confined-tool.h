/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/filter.h"

/* A colour tool that is confined to a selection, learnt only from what it does to pictures. At each
 * pixel it moves a colour c towards f(c) by the selection's strength there. One flat colour that it
 * changes much therefore shows the selection. The lattice of color-table.h is then dealt out over
 * the pixels that are most selected, in as many trials as that takes, which gives f. */

/* Returns new pixels with the tool's result on `probe`, or NULL if nothing is left. */
typedef IbPixels *(*IbToolTrial)(IbPixels *probe, gpointer data);

/* `noise` covers the canvas with opaque colours. `result` is the tool's on that, and differs. */
IbFilter ib_learn_confined_tool(const IbPixels *noise, const IbPixels *result, IbToolTrial trial,
                                gpointer data);
