/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/track-flags.h"

#include "core/document/text.h"

static const struct {
  const char *member;
  gsize offset;
} flags[] = {
    {"hidden-tracks", G_STRUCT_OFFSET(IbTrack, is_hidden)},
    {"locked-tracks", G_STRUCT_OFFSET(IbTrack, is_locked)},
};

/* A script may have put anything in the member. */
static gboolean is_listed(JsonNode *member, const char *label) {
  for (guint i = 0; i < ib_json_length(member); i++)
    if (g_strcmp0(ib_json_text(ib_json_element(member, i)), label) == 0)
      return TRUE;
  return FALSE;
}

void ib_read_track_flags(IbScene *scene) {
  gsize size;
  const char *text = g_bytes_get_data(scene->leftovers, &size);
  g_autoptr(JsonObject) document = ib_document_parse(text, size, NULL);
  if (!document || !json_object_has_member(document, "editor"))
    return;
  JsonObject *editor = json_object_get_object_member(document, "editor");
  for (guint t = 0; t < scene->tracks->len; t++) {
    g_autofree char *label = ib_track_label(ib_scene_track(scene, t));
    for (gsize f = 0; f < G_N_ELEMENTS(flags); f++)
      G_STRUCT_MEMBER(gboolean, ib_scene_track(scene, t), flags[f].offset) =
          is_listed(json_object_get_member(editor, flags[f].member), label);
  }
}

void ib_write_track_flags(const IbScene *scene, JsonObject *document) {
  JsonObject *editor = json_object_get_object_member(document, "editor");
  for (gsize f = 0; f < G_N_ELEMENTS(flags); f++) {
    g_autoptr(JsonArray) list = json_array_new();
    for (guint t = 0; t < scene->tracks->len; t++) {
      if (!G_STRUCT_MEMBER(gboolean, ib_scene_track(scene, t), flags[f].offset))
        continue;
      g_autofree char *label = ib_track_label(ib_scene_track(scene, t));
      json_array_add_string_element(list, label);
    }
    if (json_array_get_length(list) > 0)
      json_object_set_array_member(editor, flags[f].member, json_array_ref(list));
    else
      json_object_remove_member(editor, flags[f].member);
  }
}
