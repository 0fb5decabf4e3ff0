/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/layers/labeling.h"

/* Sets the ranks by what each key hides: a part is behind another if its own motion takes pixels of
 * it that show in one key to where the other shows in the other key. That also happens at a
 * T-junction, where its edge slides under the other's. */
void ib_labeling_order(IbLabeling *labeling);
