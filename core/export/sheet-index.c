/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/sheet-index.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/document/text.h"
#include "core/model/limits.h"

char *ib_sheet_index_path(const char *path) {
  g_autofree char *stem = ib_path_stem(path);
  return g_strconcat(stem, ".json", NULL);
}

/* Editors on Windows may save text as UTF-16, which then starts with a byte order mark. */
static JsonObject *parse_index(const char *bytes, gsize size) {
  if (size < 2 || size / 2 > IB_MAX_DOCUMENT_SIZE ||
      (memcmp(bytes, "\xff\xfe", 2) != 0 && memcmp(bytes, "\xfe\xff", 2) != 0))
    return ib_document_parse(bytes, size, NULL);
  g_autofree char *text = g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, &size, NULL);
  return text ? ib_document_parse(text, size, NULL) : NULL;
}

/* The name of the picture that the text indexes, or NULL if it is no sheet's index. */
static char *indexed_picture(const char *bytes, gsize size) {
  g_autoptr(JsonObject) index = parse_index(bytes, size);
  JsonNode *meta = index ? json_object_get_member(index, "meta") : NULL;
  if (!meta || !JSON_NODE_HOLDS_OBJECT(meta) || !json_object_has_member(index, "frames"))
    return NULL;
  JsonNode *image = json_object_get_member(json_node_get_object(meta), "image");
  return image && json_node_get_value_type(image) == G_TYPE_STRING ? json_node_dup_string(image)
                                                                   : NULL;
}

gboolean ib_sheet_check_index(const char *path, GError **error) {
  g_autofree char *index_path = ib_sheet_index_path(path);
  if (!g_file_test(index_path, G_FILE_TEST_EXISTS))
    return TRUE;
  /* Mapping the file means that one too large to be an index is never read. */
  g_autoptr(GMappedFile) file = g_mapped_file_new(index_path, FALSE, NULL);
  if (file && g_mapped_file_get_length(file) == 0)
    return TRUE;

  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *picture =
      file ? indexed_picture(g_mapped_file_get_contents(file), g_mapped_file_get_length(file))
           : NULL;
  g_autofree char *shown = g_filename_display_name(index_path);
  return g_strcmp0(picture, name) == 0 ||
         ib_fail(error, IB_ERROR_INPUT,
                 _("The sprite sheet “%s” comes with a list of its frames, which would replace the "
                   "unrelated file “%s”. Export under another name, or move that file away."),
                 name, shown);
}

static JsonObject *with_size(JsonObject *object, IbRect rect) {
  json_object_set_int_member(object, "w", rect.width);
  json_object_set_int_member(object, "h", rect.height);
  return object;
}

static JsonObject *describe_rect(IbRect rect) {
  JsonObject *object = json_object_new();
  json_object_set_int_member(object, "x", rect.x);
  json_object_set_int_member(object, "y", rect.y);
  return with_size(object, rect);
}

static JsonObject *describe_frame(const IbSheet *sheet, guint index, int delay) {
  g_autofree char *name = g_strdup_printf("%u", index);
  IbSheetFrame own = g_array_index(sheet->frames, IbSheetFrame, index);
  JsonObject *frame = json_object_new();
  json_object_set_string_member(frame, "filename", name);
  json_object_set_object_member(frame, "frame", describe_rect(*ib_sheet_cell(sheet, own.cell)));
  json_object_set_boolean_member(frame, "rotated", FALSE);
  json_object_set_boolean_member(frame, "trimmed", !ib_rect_covers(own.source, sheet->frame));
  json_object_set_object_member(frame, "spriteSourceSize", describe_rect(own.source));
  json_object_set_object_member(frame, "sourceSize", with_size(json_object_new(), sheet->frame));
  json_object_set_int_member(frame, "duration", delay);
  return frame;
}

/* Game engines make an animation of each tag, so there is one, for all the frames. */
static JsonArray *describe_tags(const IbSheet *sheet, const char *file_name, gboolean repeats) {
  g_autofree char *name = ib_path_stem(file_name);
  JsonObject *tag = json_object_new();
  json_object_set_string_member(tag, "name", name);
  json_object_set_int_member(tag, "from", 0);
  json_object_set_int_member(tag, "to", sheet->frames->len - 1);
  json_object_set_string_member(tag, "direction", "forward");
  if (!repeats)
    json_object_set_string_member(tag, "repeat", "1");
  JsonArray *tags = json_array_new();
  json_array_add_object_element(tags, tag);
  return tags;
}

static JsonObject *describe_sheet(const IbSheet *sheet, const char *path, gboolean repeats) {
  g_autofree char *name = g_filename_display_basename(path);
  JsonObject *meta = json_object_new();
  json_object_set_string_member(meta, "app", "Inbetween");
  json_object_set_string_member(meta, "version", "1");
  json_object_set_string_member(meta, "image", name);
  json_object_set_string_member(meta, "format", "RGBA8888");
  json_object_set_object_member(meta, "size", with_size(json_object_new(), sheet->bounds));
  json_object_set_string_member(meta, "scale", "1");
  json_object_set_array_member(meta, "frameTags", describe_tags(sheet, name, repeats));
  json_object_set_array_member(meta, "layers", json_array_new());
  json_object_set_array_member(meta, "slices", json_array_new());
  return meta;
}

char *ib_sheet_index(const IbSheet *sheet, const IbTiming *timing, const char *path,
                     gboolean repeats) {
  JsonArray *frames = json_array_new();
  for (guint i = 0; i < sheet->frames->len; i++)
    json_array_add_object_element(frames,
                                  describe_frame(sheet, i, ib_timing_frame(timing, i)->delay));
  JsonObject *index = json_object_new();
  json_object_set_array_member(index, "frames", frames);
  json_object_set_object_member(index, "meta", describe_sheet(sheet, path, repeats));

  g_autoptr(JsonNode) root = json_node_new(JSON_NODE_OBJECT);
  json_node_take_object(root, index);
  return json_to_string(root, TRUE);
}
