/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/cast.h"

/* The rules that make a layer a key, a still or ignored. Each leaves decided layers alone. */

/* By tags, then by the `keys` setting. */
void ib_roles_as_told(IbCast *cast, IbKeyChoice keys);

void ib_roles_find_backdrop(IbCast *cast);

/* Decides all the rest. */
void ib_roles_guess(IbCast *cast);

/* How many painted layers are keys already, or are sure to be as members of a family. */
guint ib_roles_count_painted_keys(const IbCast *cast);
