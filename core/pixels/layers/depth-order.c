/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/depth-order.h"

/* A new matrix with the number of each row's pixels that each column hides in the opposite key. */
static int *count_hidden(const IbLabeling *labeling) {
  guint n = labeling->parts->len;
  int *hidden = g_new0(int, (gsize)n *n);
  for (int side = 0; side < 2; side++) {
    IbRect rect = labeling->maps[side]->colors->rect;
    for (int y = rect.y; y < rect.y + rect.height; y++)
      for (int x = rect.x; x < rect.x + rect.width; x++) {
        guint part = labeling->labels[side][ib_rect_index(rect, x, y)];
        if (part == IB_NO_PART)
          continue;
        guint other = ib_label_at(labeling, !side,
                                  ib_similarity_apply(ib_labeling_motion(labeling, side, part),
                                                      ib_point(x + 0.5f, y + 0.5f)));
        if (other != IB_NO_PART)
          hidden[part * n + other]++;
      }
  }
  return hidden;
}

void ib_labeling_order(IbLabeling *labeling) {
  guint n = labeling->parts->len;
  g_autofree int *hidden = count_hidden(labeling);

  /* Each round takes, of those that are left, the layer that the others hide least on balance. */
  g_autofree guint8 *is_placed = g_new0(guint8, n);
  for (guint place = n; place-- > 0;) {
    guint front = 0;
    int least = G_MAXINT;
    for (guint i = 0; i < n; i++) {
      int excess = 0;
      for (guint j = 0; j < n; j++)
        excess += is_placed[j] ? 0 : MAX(hidden[i * n + j] - hidden[j * n + i], 0);
      if (!is_placed[i] && excess < least) {
        least = excess;
        front = i;
      }
    }
    is_placed[front] = TRUE;
    labeling->ranks[front] = place;
  }
}
