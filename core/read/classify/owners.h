/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* The rules that give a path to the layer that its name indicates. A path that has a `reason` is
 * already decided, and is skipped. unnamed.h deals with the paths that remain. */

/* Leaves out ignored and empty paths. Any other goes to the vector layer that draws it, else to the
 * layer with its name, else to the layer named before its last colon. */
void ib_owners_assign_explicit(IbClassification *classes, IbWarnings *warnings);

/* Warns of each path that is left out without the user having asked for that. */
void ib_owners_report_unowned(IbClassification *classes, IbWarnings *warnings);
