/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/layers/labeled-key.h"

/* Settles whose the pixels along the borders between layers are, where motion cannot tell. A sliver
 * of fill goes to the layer whose body it is joined to. An outline goes whole to the frontmost
 * layer whose fill it bounds. */
void ib_assign_borders(IbLabeledKey *key, guint n_layers);
