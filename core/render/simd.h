/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* Marks a pixel loop to be built twice, for processors with wide vectors and for the rest. */
#ifdef HAVE_TARGET_CLONES
#define IB_SIMD_CLONES __attribute__((target_clones("avx2", "default")))
#else
#define IB_SIMD_CLONES
#endif
