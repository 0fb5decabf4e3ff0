/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* -1, 0 or 1 as `a` is less than, equal to or greater than `b`, for sorting. */
#define IB_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
