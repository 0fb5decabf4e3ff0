/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/link.h"

/* Appends the link to `links`, which takes it over. If it is a flow with conflicts, this first
 * tries lifting limbs off the drawing (core/pixels/layers), and appends a link for each layer
 * instead if those cost clearly less. */
void ib_link_add_in_layers(IbLink *link, IbSurface surface, GPtrArray *links);
