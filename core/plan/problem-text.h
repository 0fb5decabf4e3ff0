/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/problem-log.h"

/* Puts problems into words for the user. A warning is made of whole sentences, so that each can be
 * translated by itself. */

/* What looks wrong. The string is static. */
const char *ib_problem_reason(IbProblemKind kind);

/* The name of the key before the problem (side 0), or of the one after it (side 1). */
const char *ib_problem_key_name(const IbTrackProblem *problem, int side);

/* Adds a warning for each of the first few spans, about its worst problem, and one more that counts
 * the remaining spans. `problems` (IbTrackProblem) are in the order of ib_problem_log_list(), one
 * track after another. */
void ib_problems_warn(const GArray *problems, IbWarnings *warnings);
