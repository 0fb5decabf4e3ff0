/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Finds the tracks whose keys are stated: those that the document lists, and each single layer that
 * has a start, as "title (at 2s)" has. It gives their items their roles, so that the rules that
 * guess can leave them out. A layer or path that is tagged "(ignore)" stays out of its track. */
void ib_stated_find(IbClassification *classes, IbWarnings *warnings);
