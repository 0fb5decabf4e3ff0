/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/piece-contacts.h"

/* The contacts of a piece have half their strength if the deepest has this depth, which is the
 * square root of its share. */
#define SHALLOW 0.2f

/* A contact that is weaker than this decides nothing. */
#define NEGLIGIBLE 0.02f

static IbRect bounds_of(const IbMesh *mesh) {
  IbRect rect = mesh->rect;
  IbPoint corners[] = {
      ib_scale(ib_point(rect.x, rect.y), mesh->pixel_size),
      ib_scale(ib_point(rect.x + rect.width, rect.y + rect.height), mesh->pixel_size)};
  return ib_rect_around(corners, 2, 0);
}

static IbContact measure(const IbRigPiece *pieces, guint piece, guint other) {
  const IbMesh *mesh = pieces[piece].mesh;
  IbContact contact = {piece, other, .strength = 0};
  if (piece == other ||
      ib_rect_is_empty(ib_rect_intersect(bounds_of(mesh), bounds_of(pieces[other].mesh))))
    return contact;
  guint all = 0, shared = 0;
  for (guint i = 0; i < mesh->patches->len; i++) {
    const IbPatch *patch = ib_mesh_patch(mesh, i);
    all += !patch->is_air;
    if (!patch->is_air && ib_mesh_has_art(pieces[other].mesh, patch->centre))
      contact.point = ib_lerp(contact.point, patch->centre, 1.0f / ++shared);
  }
  contact.share = (float)shared / MAX(all, 1);
  contact.strength = sqrtf(contact.share) / ABS((int)piece - (int)other);
  return contact;
}

GArray *ib_list_contacts(const IbRigPiece *pieces, guint n) {
  GArray *contacts = g_array_new(FALSE, FALSE, sizeof(IbContact));
  g_autofree IbContact *own = g_new(IbContact, n);
  for (guint piece = 0; piece < n; piece++) {
    float sum = 0, depth = 0;
    for (guint other = 0; other < n; other++) {
      own[other] = measure(pieces, piece, other);
      sum += own[other].strength;
      depth = MAX(depth, sqrtf(own[other].share));
    }
    for (guint other = 0; sum > 0 && other < n; other++) {
      own[other].strength *= depth / (depth + SHALLOW) / sum;
      g_array_append_vals(contacts, &own[other], own[other].strength > NEGLIGIBLE);
    }
  }
  return contacts;
}
