/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/pieces.h"

#include "core/names/names.h"

static void add_children(const IbLayer *group, gboolean only_visible, GArray *pieces) {
  for (guint i = 0; group && group->children && i < group->children->len; i++) {
    const IbLayer *child = group->children->pdata[i];
    if (child->picture.pixels && (child->visible || !only_visible))
      ib_ids_add(pieces, child->item.id);
  }
}

static GArray *list_pieces(const IbScene *scene, gboolean only_visible) {
  GArray *pieces = g_array_copy(scene->active->pieces);
  const IbKey *rest = ib_scene_rest_key(scene);
  if (rest && rest->picture.pixels && pieces->len == 0)
    add_children(ib_snapshot_layer(scene->image, rest->layer), only_visible, pieces);
  return pieces->len > 1 ? pieces : g_array_set_size(pieces, 0);
}

GArray *ib_scene_pieces(const IbScene *scene) {
  return list_pieces(scene, FALSE);
}

GArray *ib_scene_shown_pieces(const IbScene *scene, double time) {
  for (int k = MAX(ib_scene_key_before(scene, time), 0); k >= 0; k--)
    if (ib_scene_key(scene, k)->pieces)
      return g_array_copy(ib_scene_key(scene, k)->pieces);
  const IbKey *rest = scene->active->rest;
  return rest && rest->pieces ? g_array_copy(rest->pieces) : list_pieces(scene, TRUE);
}

/* -1 if it is not in the list. */
static int index_of(const GArray *pieces, int layer) {
  for (guint i = 0; i < pieces->len; i++)
    if (g_array_index(pieces, int, i) == layer)
      return (int)i;
  return -1;
}

static void set_pieces(IbEdit *edit, GArray *pieces) {
  IbKey *key = ib_edit_key_at(edit, edit->time);
  g_clear_pointer(&key->pieces, g_array_unref);
  key->pieces = g_array_ref(pieces);
}

/* A piece comes back just in front of the nearest one that lies under it in GIMP. */
gboolean ib_edit_show_piece(IbEdit *edit, int layer, gboolean shows) {
  g_autoptr(GArray) shown = ib_scene_shown_pieces(edit->scene, edit->time);
  g_autoptr(GArray) all = ib_scene_pieces(edit->scene);
  int under = -1;
  for (int i = index_of(all, layer); under < 0 && i-- > 0;)
    under = index_of(shown, g_array_index(all, int, i));
  if (shows && !ib_ids_have(shown, layer))
    g_array_insert_val(shown, under + 1, layer);
  else if (!shows && ib_ids_have(shown, layer))
    g_array_remove_index(shown, index_of(shown, layer));
  if (shown->len > 0)
    set_pieces(edit, shown);
  return shown->len > 0;
}

void ib_edit_raise_piece(IbEdit *edit, int layer, int step) {
  g_autoptr(GArray) shown = ib_scene_shown_pieces(edit->scene, edit->time);
  int index = index_of(shown, layer);
  if (index < 0 || index + step < 0 || index + step >= (int)shown->len)
    return;
  g_array_insert_val(g_array_remove_index(shown, index), index + step, layer);
  set_pieces(edit, shown);
}

void ib_edit_swap_piece(IbEdit *edit, int old, int layer) {
  g_autoptr(GArray) shown = ib_scene_shown_pieces(edit->scene, edit->time);
  if (ib_ids_have(shown, layer))
    g_array_remove_index(shown, index_of(shown, layer));
  g_return_if_fail(ib_ids_have(shown, old));
  g_array_index(shown, int, index_of(shown, old)) = layer;
  set_pieces(edit, shown);
  const IbJointIndex *bone = ib_scene_piece_bone(edit->scene, old);
  if (bone && !ib_scene_piece_bone(edit->scene, layer))
    ib_scene_set_piece_bone(edit->scene, layer, &(IbJointIndex){bone->chain, bone->anchor});
}

const IbJointIndex *ib_scene_piece_bone(const IbScene *scene, int layer) {
  const GArray *pieces = scene->active->attachments;
  for (guint i = pieces->len; i-- > 0;)
    if (g_array_index(pieces, IbAttachedPiece, i).layer == layer)
      return &g_array_index(pieces, IbAttachedPiece, i).bone;
  return NULL;
}

void ib_scene_set_piece_bone(IbScene *scene, int layer, const IbJointIndex *bone) {
  GArray *pieces = scene->active->attachments;
  for (guint i = pieces->len; i-- > 0;)
    if (g_array_index(pieces, IbAttachedPiece, i).layer == layer)
      g_array_remove_index(pieces, i);
  if (!bone)
    return;
  IbAttachedPiece piece = {
      layer, ib_name_part_of_layer(ib_snapshot_find_layer(scene->image, layer)->item.name),
      .bone = *bone};
  g_array_append_val(pieces, piece);
}

typedef struct {
  const char *name;
  GArray *bones;
} Search;

static void note_bones(const char *name, const IbBoneFit *fits, guint n, gpointer data) {
  const Search *search = data;
  for (guint i = 0; g_strcmp0(name, search->name) == 0 && i < n; i++)
    if (fits[i].moves)
      ib_ids_add(search->bones, (int)i);
}

GArray *ib_prepared_piece_bones(const IbPreparedScene *prepared, int layer, double time) {
  const IbLayer *piece = ib_snapshot_find_layer(prepared->scene->image, layer);
  Search search = {piece ? piece->item.name : NULL, ib_ids_new()};
  if (piece && prepared->plan)
    ib_plan_list_pieces(prepared->plan, prepared->scene->active->id, time, note_bones, &search);
  return search.bones;
}
