/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* Compiles a function twice, with AVX2 and without. The version to use is chosen at run time. */
#ifdef HAVE_TARGET_CLONES
#define IB_SIMD_CLONES __attribute__((target_clones("avx2", "default")))
#else
#define IB_SIMD_CLONES
#endif

/* Put before a loop whose rounds do not depend on each other, so that it is vectorised although its
 * arrays might overlap. */
#ifdef __clang__
#define IB_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define IB_INDEPENDENT _Pragma("GCC ivdep")
#endif
