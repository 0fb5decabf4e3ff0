/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/anim/inspect.h"

#include <json-glib/json-glib.h>

static void add_string(JsonBuilder *json, const char *name, const char *value) {
  json_builder_set_member_name(json, name);
  if (value)
    json_builder_add_string_value(json, value);
  else
    json_builder_add_null_value(json);
}

static void add_int(JsonBuilder *json, const char *name, gint64 value) {
  json_builder_add_int_value(json_builder_set_member_name(json, name), value);
}

static void add_double(JsonBuilder *json, const char *name, double value) {
  json_builder_add_double_value(json_builder_set_member_name(json, name), value);
}

static void begin_list(JsonBuilder *json, const char *name) {
  json_builder_begin_array(json_builder_set_member_name(json, name));
}

static void add_point(JsonBuilder *json, IbPoint point) {
  json_builder_begin_array(json);
  json_builder_add_double_value(json, point.x);
  json_builder_add_double_value(json, point.y);
  json_builder_end_array(json);
}

static void add_keys(JsonBuilder *json, const IbPlan *plan) {
  const IbScene *scene = ib_plan_scene(plan);
  begin_list(json, "keys");
  for (guint k = 0; k < scene->keys->len; k++) {
    const IbKey *key = ib_scene_key(scene, k);
    json_builder_begin_object(json);
    add_string(json, "name", key->item->name);
    add_double(json, "time", ib_plan_timing(plan)->key_times[k] / 1000);
    begin_list(json, "paths");
    for (guint i = 0; i < key->paths->len; i++)
      json_builder_add_string_value(json, ((const IbPath *)key->paths->pdata[i])->item.name);
    json_builder_end_object(json_builder_end_array(json));
  }
  json_builder_end_array(json);
}

static void add_source(JsonBuilder *json, const char *name, const IbStroke *stroke) {
  json_builder_set_member_name(json, name);
  if (!stroke) {
    json_builder_add_null_value(json);
    return;
  }
  json_builder_begin_object(json);
  add_string(json, "path", stroke->path->item.name);
  add_int(json, "stroke", stroke->index);
  json_builder_end_object(json);
}

static void add_strokes(JsonBuilder *json, const IbDrawing *drawing) {
  begin_list(json, "strokes");
  for (guint i = 0; i < drawing->marks->len; i++) {
    const IbMark *mark = ib_drawing_mark(drawing, i);
    json_builder_begin_object(json);
    add_source(json, "from", mark->from);
    add_source(json, "to", mark->to);
    json_builder_add_boolean_value(json_builder_set_member_name(json, "closed"),
                                   mark->line->closed);
    add_double(json, "opacity", mark->opacity * drawing->opacity);
    begin_list(json, "points");
    for (guint p = 0; p < mark->line->n; p++)
      add_point(json, mark->line->points[p]);
    json_builder_end_object(json_builder_end_array(json));
  }
  json_builder_end_array(json);
}

static void add_cast(JsonBuilder *json, const IbCast *cast) {
  static const char *const roles[] = {
      [IB_ROLE_KEY] = "key", [IB_ROLE_STILL] = "still", [IB_ROLE_IGNORED] = "ignored"};
  begin_list(json, "layers");
  for (guint i = 0; i < cast->layers->len; i++) {
    const IbCastLayer *layer = ib_cast_layer(cast, i);
    json_builder_begin_object(json);
    add_string(json, "name", layer->layer->item.name);
    add_string(json, "role", roles[layer->role]);
    add_string(json, "reason", layer->reason);
    json_builder_end_object(json);
  }
  begin_list(json_builder_end_array(json), "paths");
  for (guint i = 0; i < cast->paths->len; i++) {
    const IbCastPath *path = ib_cast_path(cast, i);
    json_builder_begin_object(json);
    add_string(json, "name", path->path->item.name);
    add_string(json, "owner", path->owner ? path->owner->layer->item.name : NULL);
    add_string(json, "part", path->part);
    add_string(json, "reason", path->reason);
    json_builder_end_object(json);
  }
  json_builder_end_array(json);
}

char *ib_inspect(const IbAnimation *animation, double position) {
  g_autoptr(IbDrawing) drawing = ib_plan_at(animation->plan, position);
  g_autoptr(JsonBuilder) json = json_builder_new();

  json_builder_begin_object(json);
  add_keys(json, animation->plan);
  add_int(json, "frames", ib_plan_timing(animation->plan)->frames->len);
  add_strokes(json, drawing);
  begin_list(json, "bones");
  json_builder_end_array(json);
  add_cast(json, animation->cast);
  begin_list(json, "warnings");
  for (guint i = 0; i < animation->warnings->len; i++)
    json_builder_add_string_value(json, animation->warnings->pdata[i]);
  json_builder_end_object(json_builder_end_array(json));

  g_autoptr(JsonNode) root = json_builder_get_root(json);
  return json_to_string(root, FALSE);
}
