/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/order.h"

/* One order must win by this many pixels, which is about the overlap of two thin lines that
 * cross. */
#define MIN_MAJORITY 3

/* How often another path showed behind this one. */
typedef struct {
  guint path, pixels;
} Tally;

/* A path is identified by the position of its first stroke. */
struct IbInkOrder {
  GPtrArray *strokes;
  guint *paths;    /* of each stroke */
  GArray **behind; /* Tally, for each path; or NULL */
};

IbInkOrder *ib_ink_order_new(GPtrArray *strokes) {
  IbInkOrder *order = g_new(IbInkOrder, 1);
  IbStroke **all = (IbStroke **)strokes->pdata;
  *order = (IbInkOrder){strokes, g_new(guint, strokes->len), g_new0(GArray *, strokes->len)};
  for (guint i = 0; i < strokes->len; i++)
    order->paths[i] = i > 0 && all[i]->path == all[i - 1]->path ? order->paths[i - 1] : i;
  return order;
}

void ib_ink_order_free(IbInkOrder *order) {
  for (guint i = 0; i < order->strokes->len; i++)
    g_clear_pointer(&order->behind[i], g_array_unref);
  g_free(order->behind);
  g_free(order->paths);
  g_free(order);
}

static Tally *find_tally(const IbInkOrder *order, guint back, guint front) {
  GArray *tallies = order->behind[front];
  for (guint i = 0; tallies && i < tallies->len; i++)
    if (g_array_index(tallies, Tally, i).path == back)
      return &g_array_index(tallies, Tally, i);
  return NULL;
}

void ib_ink_order_vote(IbInkOrder *order, guint back, guint front) {
  back = order->paths[back];
  front = order->paths[front];
  Tally *tally = find_tally(order, back, front);
  if (tally) {
    tally->pixels++;
  } else if (back != front) {
    if (!order->behind[front])
      order->behind[front] = g_array_new(FALSE, FALSE, sizeof(Tally));
    g_array_append_vals(order->behind[front], &(Tally){back, 1}, 1);
  }
}

/* Lists the path's strokes after those of the paths behind it, depth first. A cycle is broken
 * wherever the search meets it. */
static void list_path(const IbInkOrder *order, guint path, gboolean *listed, GPtrArray *list) {
  if (listed[path])
    return;
  listed[path] = TRUE;
  for (guint i = 0; order->behind[path] && i < order->behind[path]->len; i++) {
    const Tally *tally = &g_array_index(order->behind[path], Tally, i);
    const Tally *against = find_tally(order, path, tally->path);
    if (tally->pixels >= MIN_MAJORITY + (against ? against->pixels : 0))
      list_path(order, tally->path, listed, list);
  }
  for (guint i = path; i < order->strokes->len && order->paths[i] == path; i++)
    g_ptr_array_add(list, order->strokes->pdata[i]);
}

gboolean ib_ink_order_apply(IbInkOrder *order) {
  guint n = order->strokes->len;
  g_autofree gboolean *listed = g_new0(gboolean, n);
  g_autoptr(GPtrArray) list = g_ptr_array_sized_new(n);
  for (guint i = 0; i < n; i++)
    list_path(order, order->paths[i], listed, list);

  gboolean moved = FALSE;
  for (guint i = 0; i < n; i++) {
    moved |= order->strokes->pdata[i] != list->pdata[i];
    order->strokes->pdata[i] = list->pdata[i];
  }
  return moved;
}
