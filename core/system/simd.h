/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* Begins the definition of a static function that is compiled twice, with AVX2 and without. Each
 * call takes the version that the processor can run. `arguments` repeats the parameters' names.
 * The attribute target_clones would do the same, but needs a loader that only glibc has. */
#ifdef __x86_64__
#define IB_SIMD_FUNCTION(type, name, parameters, arguments)                                        \
  static inline __attribute__((always_inline)) type name##_body parameters;                        \
  static __attribute__((target("avx2"))) type name##_avx2 parameters {                             \
    return name##_body arguments;                                                                  \
  }                                                                                                \
  static type name parameters {                                                                    \
    return __builtin_cpu_supports("avx2") ? name##_avx2 arguments : name##_body arguments;         \
  }                                                                                                \
  static inline type name##_body parameters
#else
#define IB_SIMD_FUNCTION(type, name, parameters, arguments) static type name parameters
#endif

/* Put before a loop whose rounds do not depend on each other, so that it is vectorised although its
 * arrays might overlap. */
#ifdef __clang__
#define IB_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define IB_INDEPENDENT _Pragma("GCC ivdep")
#endif
