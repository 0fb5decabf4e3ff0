/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/backdrop.h"

#include "core/render/canvas.h"

struct IbGround {
  IbRect rect;
  IbColor plain[IB_GROUND_PIECE];
  const IbPicture *pictures;
  guint n;

  int pieces_across;
  IbColor **pieces; /* each NULL until it is made */
};

IbGround *ib_ground_new(IbRect rect, IbColor color, const IbPicture *pictures, guint n) {
  IbGround *ground = g_new(IbGround, 1);
  *ground = (IbGround){.rect = rect, .pictures = pictures, .n = n};
  for (int i = 0; i < IB_GROUND_PIECE; i++)
    ground->plain[i] = color;
  ground->pieces_across = (rect.width + IB_GROUND_PIECE - 1) / IB_GROUND_PIECE;
  ground->pieces = g_new0(IbColor *, (gsize)ground->pieces_across * rect.height);
  return ground;
}

void ib_ground_free(IbGround *ground) {
  for (gsize i = 0; i < (gsize)ground->pieces_across * ground->rect.height; i++)
    g_free(ground->pieces[i]);
  g_free(ground->pieces);
  g_free(ground);
}

gboolean ib_ground_is_plain(const IbGround *ground) {
  return ground->n == 0;
}

void ib_pictures_composite(const IbPicture *pictures, guint n, IbRect row, IbColor *scratch,
                           IbColor *colors) {
  for (guint i = 0; i < n; i++) {
    IbRect part = ib_rect_intersect(pictures[i].pixels->rect, row);
    if (ib_rect_is_empty(part))
      continue;
    ib_pixels_get(pictures[i].pixels, part.x, part.y, part.width, scratch);
    ib_blend_row(scratch, pictures[i].opacity, pictures[i].blend, part.width,
                 colors + (part.x - row.x));
  }
}

void ib_ground_compose(const IbGround *ground, IbRect row, IbColor *scratch, IbColor *colors) {
  for (int x = 0; x < row.width; x++)
    colors[x] = ground->plain[0];
  ib_pictures_composite(ground->pictures, ground->n, row, scratch, colors);
}

/* Two threads may make the same piece at once, and then the later gives its own up. */
static void make_piece(const IbGround *ground, int x, int y, IbColor **piece) {
  IbRect row = ib_rect_intersect((IbRect){x, y, IB_GROUND_PIECE, 1}, ground->rect);
  IbColor scratch[IB_GROUND_PIECE], *colors = g_new(IbColor, row.width);
  ib_ground_compose(ground, row, scratch, colors);
  if (!g_atomic_pointer_compare_and_exchange(piece, NULL, colors))
    g_free(colors);
}

const IbColor *ib_ground_at(IbGround *ground, int x, int y) {
  int within = x % IB_GROUND_PIECE;
  if (ib_ground_is_plain(ground))
    return ground->plain + within;
  IbColor **piece = ground->pieces + (gsize)y * ground->pieces_across + x / IB_GROUND_PIECE;
  if (!g_atomic_pointer_get(piece))
    make_piece(ground, x - within, y, piece);
  return (IbColor *)g_atomic_pointer_get(piece) + within;
}
