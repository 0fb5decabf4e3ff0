/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/lzw-optimizer.h"

#include <string.h>

#define CODES 4096

typedef enum {
  ALWAYS_CLEAR,
  NEVER_CLEAR,
  LONGEST_MATCH, /* whichever extends a known string, or else as the pixel before */
  N_STRATEGIES,
} Strategy;

/* The coder's dictionary. Codes below FIRST_CODE are the strings of one index. */
#define FIRST_CODE (IB_CLEAR + 1)
struct IbLzwOptimizer {
  gboolean is_full;      /* the palette has all 256 colours */
  guint reserved, added; /* codes, as the real coder counts them */
  guint16 *links[CODES]; /* those in use, to empty the dictionary quickly */
  guint16 longer[FIRST_CODE + CODES][FIRST_CODE]; /* a string, with an index added; or 0 */
};

IbLzwOptimizer *ib_lzw_optimizer_new(int colors) {
  IbLzwOptimizer *optimizer = g_new0(IbLzwOptimizer, 1);
  optimizer->is_full = colors == IB_PALETTE_SIZE;
  optimizer->reserved = MIN(1u << MAX(g_bit_storage(colors), 2), IB_PALETTE_SIZE) + 2;
  return optimizer;
}

void ib_lzw_optimizer_free(IbLzwOptimizer *optimizer) {
  g_free(optimizer);
}

static void clear_dictionary(IbLzwOptimizer *optimizer) {
  while (optimizer->added > 0)
    *optimizer->links[--optimizer->added] = 0;
}

/* Adds a string to the dictionary, or empties it if it is full, as the coder does. Returns the size
 * in bits of the code that is written. */
static guint add_code(IbLzwOptimizer *optimizer, guint16 *link) {
  guint codes = optimizer->reserved + optimizer->added;
  if (codes == CODES) {
    clear_dictionary(optimizer);
  } else {
    *link = FIRST_CODE + optimizer->added;
    optimizer->links[optimizer->added++] = link;
  }
  return g_bit_storage(codes - 1);
}

static inline gboolean goes_clear(Strategy strategy, const guint16 *longer, IbIndex own,
                                  IbIndex last) {
  if (strategy != LONGEST_MATCH)
    return strategy == ALWAYS_CLEAR;
  return !longer[own] == !longer[IB_CLEAR] ? last != own : longer[IB_CLEAR] != 0;
}

/* Returns the bits that the choices will take, or gives up once they pass `most`. */
static gsize try_strategy(IbLzwOptimizer *optimizer, Strategy strategy, const IbIndex *own,
                          const IbIndex *under, gsize n, gsize most, IbIndex *chosen) {
  clear_dictionary(optimizer);
  gsize bits = 0;
  guint string = chosen[0] = own[0];
  for (gsize i = 1; i < n && bits < most; i++) {
    guint16 *longer = optimizer->longer[string];
    IbIndex index = own[i];
    if (index == under[i] && goes_clear(strategy, longer, index, chosen[i - 1]))
      index = IB_CLEAR;
    chosen[i] = index;
    string = longer[index];
    if (!string) {
      bits += add_code(optimizer, &longer[index]);
      string = index;
    }
  }
  return bits;
}

gboolean ib_indices_leave_room(const IbIndex *indices, gsize n) {
  guint8 is_used[IB_CLEAR + 1] = {0};
  for (gsize i = 0; i < n; i++)
    is_used[indices[i]] = TRUE;
  return memchr(is_used, FALSE, IB_PALETTE_SIZE) != NULL;
}

void ib_lzw_optimizer_choose(IbLzwOptimizer *optimizer, const IbIndex *under, gsize n,
                             IbIndex *indices) {
  g_autofree IbIndex *own = g_memdup2(indices, n * sizeof *own);
  g_autofree IbIndex *chosen = g_new(IbIndex, n);
  gsize least = G_MAXSIZE;
  for (Strategy strategy = 0; strategy < N_STRATEGIES; strategy++) {
    gsize bits = try_strategy(optimizer, strategy, own, under, n, least, chosen);
    if (bits >= least ||
        (optimizer->is_full && strategy != NEVER_CLEAR && !ib_indices_leave_room(chosen, n)))
      continue;
    memcpy(indices, chosen, n * sizeof *chosen);
    least = bits;
  }
}
