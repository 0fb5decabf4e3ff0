/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/backdrop.h"

struct IbBackdrop {
  IbRect rect;
  IbColor plain[IB_BACKDROP_PIECE];
  const IbPicture *pictures;
  guint n;

  int pieces_across;
  IbColor **pieces; /* each NULL until it is made */
};

IbBackdrop *ib_backdrop_new(IbRect rect, IbColor color, const IbPicture *pictures, guint n) {
  IbBackdrop *backdrop = g_new(IbBackdrop, 1);
  *backdrop = (IbBackdrop){.rect = rect, .pictures = pictures, .n = n};
  for (int i = 0; i < IB_BACKDROP_PIECE; i++)
    backdrop->plain[i] = color;
  backdrop->pieces_across = (rect.width + IB_BACKDROP_PIECE - 1) / IB_BACKDROP_PIECE;
  backdrop->pieces = g_new0(IbColor *, (gsize)backdrop->pieces_across * rect.height);
  return backdrop;
}

void ib_backdrop_free(IbBackdrop *backdrop) {
  for (gsize i = 0; i < (gsize)backdrop->pieces_across * backdrop->rect.height; i++)
    g_free(backdrop->pieces[i]);
  g_free(backdrop->pieces);
  g_free(backdrop);
}

gboolean ib_backdrop_is_plain(const IbBackdrop *backdrop) {
  return backdrop->n == 0;
}

void ib_backdrop_compose(const IbBackdrop *backdrop, IbRect row, IbColor *scratch,
                         IbColor *colors) {
  for (int x = 0; x < row.width; x++)
    colors[x] = backdrop->plain[0];
  ib_pictures_composite(backdrop->pictures, backdrop->n, row, scratch, colors);
}

/* Two threads may make the same piece at once. The later one then discards its copy. */
static void make_piece(const IbBackdrop *backdrop, int x, int y, IbColor **piece) {
  IbRect row = ib_rect_intersect((IbRect){x, y, IB_BACKDROP_PIECE, 1}, backdrop->rect);
  IbColor scratch[IB_BACKDROP_PIECE], *colors = g_new(IbColor, row.width);
  ib_backdrop_compose(backdrop, row, scratch, colors);
  if (!g_atomic_pointer_compare_and_exchange(piece, NULL, colors))
    g_free(colors);
}

const IbColor *ib_backdrop_at(IbBackdrop *backdrop, int x, int y) {
  int within = x % IB_BACKDROP_PIECE;
  if (ib_backdrop_is_plain(backdrop))
    return backdrop->plain + within;
  IbColor **piece = backdrop->pieces + (gsize)y * backdrop->pieces_across + x / IB_BACKDROP_PIECE;
  if (!g_atomic_pointer_get(piece))
    make_piece(backdrop, x - within, y, piece);
  return (IbColor *)g_atomic_pointer_get(piece) + within;
}
