/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* The rules that give a path to a layer. Each leaves paths that have a reason alone. */

/* By tags, vector layers and names. */
void ib_owners_assign_explicit(IbClassification *classes, IbWarnings *warnings);

/* Warns of each path that is left out without the user having asked for that. */
void ib_owners_report_unowned(IbClassification *classes, IbWarnings *warnings);
