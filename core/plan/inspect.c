/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/inspect.h"

#include <json-glib/json-glib.h>

#include "core/document/schema.h"
#include "core/plan/problem-text.h"

/* The text is written directly, since building json-glib nodes for every point of a large drawing
 * takes longer than matching it. Each value is followed by a comma, and close_with() removes the
 * last. */

static void close_with(GString *json, char bracket) {
  if (json->str[json->len - 1] == ',')
    g_string_truncate(json, json->len - 1);
  g_string_append_c(g_string_append_c(json, bracket), ',');
}

/* A NULL value is written as null. */
static void add_string(GString *json, const char *before, const char *value) {
  g_autoptr(JsonNode) node =
      value ? json_node_init_string(json_node_alloc(), value) : json_node_new(JSON_NODE_NULL);
  g_autofree char *text = json_to_string(node, FALSE);
  g_string_append_printf(json, "%s%s,", before, text);
}

/* Writes four decimal places, whatever the locale. */
static void add_number(GString *json, const char *before, double value) {
  char text[32], *digit = text + sizeof text;
  long long scaled = llround(fmin(fabs(value), 1e14) * 1e4);
  *--digit = '\0';
  *--digit = ',';
  for (int written = 0; written < 5 || scaled > 0; written++, scaled /= 10) {
    if (written == 4)
      *--digit = '.';
    *--digit = (char)('0' + scaled % 10);
  }
  if (value <= -0.5e-4)
    *--digit = '-';
  g_string_append(g_string_append(json, before), digit);
}

static void add_point(GString *json, const char *before, IbPoint point) {
  add_number(g_string_append(json, before), "[", point.x);
  add_number(json, "", point.y);
  close_with(json, ']');
}

/* Lists the lead's key (IbKeyArt) at that index, and then other tracks' keys at the same time. */
static GPtrArray *list_keys_at(const IbSceneArt *scene, guint index) {
  GPtrArray *keys = g_ptr_array_new();
  g_ptr_array_add(keys, ib_art_key(scene->lead, index));
  for (guint t = 0; t < scene->tracks->len; t++) {
    const IbTrackArt *art = ib_scene_art_track(scene, t);
    int k = art && art != scene->lead ? ib_art_key_index(art, scene->lead->times[index]) : -1;
    if (k >= 0 && !ib_key_art_is_retouched(ib_art_key(art, k)))
      g_ptr_array_add(keys, ib_art_key(art, k));
  }
  return keys;
}

static void add_keys(GString *json, const IbSceneArt *scene) {
  g_string_append(json, "\"keys\":[");
  for (guint k = 0; k < scene->lead->keys->len; k++) {
    g_autoptr(GPtrArray) together = list_keys_at(scene, k);
    const IbKeyArt **keys = (const IbKeyArt **)together->pdata;
    add_string(json, "{\"name\":", keys[0]->item->name);
    add_number(json, "\"time\":", scene->lead->times[k] / 1000);
    g_string_append(json, "\"layers\":[");
    for (guint i = 0; i < together->len; i++)
      if (keys[i]->layer)
        add_string(json, "", keys[i]->layer->item.name);
    close_with(json, ']');
    g_string_append(json, "\"paths\":[");
    for (guint i = 0; i < together->len; i++)
      for (guint p = 0; p < keys[i]->paths->len; p++)
        add_string(json, "", ((const IbPath *)keys[i]->paths->pdata[p])->item.name);
    close_with(json, ']');
    close_with(json, '}');
  }
  close_with(json, ']');
}

static void add_source(GString *json, const char *before, const IbStroke *stroke) {
  if (!stroke) {
    add_string(json, before, NULL);
    return;
  }
  add_string(g_string_append(json, before), "{\"path\":", stroke->path->item.name);
  g_string_append_printf(json, "\"stroke\":%u},", stroke->index);
}

static void add_strokes(GString *json, const IbDrawing *drawing) {
  for (guint i = 0; i < drawing->strokes->len; i++) {
    const IbDrawnStroke *drawn = ib_drawing_stroke(drawing, i);
    add_source(json, "{\"from\":", drawn->from);
    add_source(json, "\"to\":", drawn->to);
    g_string_append(json, drawn->line->closed ? "\"closed\":true," : "\"closed\":false,");
    add_number(json, "\"opacity\":", drawn->opacity * drawing->opacity * drawing->fade);
    g_string_append(json, "\"points\":[");
    for (guint p = 0; p < drawn->line->n; p++)
      add_point(json, "", ib_affine_apply(drawing->transform, drawn->line->points[p]));
    close_with(json, ']');
    close_with(json, '}');
  }
}

/* `first` is the number of the bones that come before this drawing's. */
static void add_bones(GString *json, const IbDrawing *drawing, int first) {
  for (guint i = 0; i < drawing->bones->len; i++) {
    const IbBone *bone = &g_array_index(drawing->bones, IbBone, i);
    add_point(json, "{\"head\":", ib_affine_apply(drawing->transform, bone->head));
    add_point(json, "\"tail\":", ib_affine_apply(drawing->transform, bone->tail));
    g_string_append_printf(json, "\"parent\":%d},", bone->parent < 0 ? -1 : first + bone->parent);
  }
}

typedef struct {
  GString *json;
  guint first_bone; /* the number of the bones that come before this track's */
} PieceList;

static void add_piece(const char *name, const IbBoneFit *fits, guint n, gpointer data) {
  const PieceList *list = data;
  add_string(list->json, "{\"name\":", name);
  g_string_append(list->json, "\"bones\":[");
  for (guint b = 0; b < n; b++)
    if (fits[b].moves)
      g_string_append_printf(list->json, "%u,", list->first_bone + b);
  close_with(list->json, ']');
  close_with(list->json, '}');
}

static void add_pieces(GString *json, const IbPlan *plan, const IbDrawList *drawings, double time) {
  PieceList list = {g_string_append(json, "\"pieces\":["), 0};
  for (guint i = 0; i < drawings->drawings->len; i++) {
    const IbDrawing *drawing = ib_draw_list_drawing(drawings, i);
    ib_plan_list_pieces(plan, drawing->track, time, add_piece, &list);
    list.first_bone += drawing->bones->len;
  }
  close_with(json, ']');
}

static void add_layers(GString *json, const IbClassification *classes) {
  static const char *const roles[] = {
      [IB_ROLE_KEY] = "key", [IB_ROLE_STILL] = "still", [IB_ROLE_IGNORED] = "ignored"};
  g_string_append(json, "\"layers\":[");
  for (guint i = 0; i < classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    add_string(json, "{\"name\":", layer->layer->item.name);
    add_string(json, "\"role\":", roles[layer->role]);
    add_string(json, "\"reason\":", layer->reason);
    close_with(json, '}');
  }
  close_with(json, ']');
}

static void add_paths(GString *json, const IbClassification *classes) {
  g_string_append(json, "\"paths\":[");
  for (guint i = 0; i < classes->paths->len; i++) {
    const IbClassifiedPath *path = ib_classified_path(classes, i);
    add_string(json, "{\"name\":", path->path->item.name);
    add_string(json, "\"owner\":", path->owner ? path->owner->layer->item.name : NULL);
    add_string(json, "\"part\":", path->part);
    add_string(json, "\"reason\":", path->reason);
    close_with(json, '}');
  }
  close_with(json, ']');
}

static void add_problems(GString *json, const IbPlan *plan) {
  g_autoptr(GArray) problems = ib_plan_problems(plan);
  g_string_append(json, "\"problems\":[");
  for (guint i = 0; i < problems->len; i++) {
    const IbTrackProblem *found = &g_array_index(problems, IbTrackProblem, i);
    IbRect box = found->problem.box;
    g_string_append_printf(json, "{\"gap\":%u,", found->problem.gap);
    add_string(json, "\"from\":", ib_problem_key_name(found, 0));
    add_string(json, "\"to\":", ib_problem_key_name(found, 1));
    g_string_append_printf(json, "\"box\":[%d,%d,%d,%d],", box.x, box.y, box.width, box.height);
    add_string(json, "\"reason\":", ib_problem_reason(found->problem.kind));
    close_with(json, '}');
  }
  close_with(json, ']');
}

static void add_names(GString *json, const char *before, const GPtrArray *names) {
  g_string_append(json, before);
  for (guint i = 0; i < names->len; i++)
    add_string(json, "", names->pdata[i]);
  close_with(json, ']');
}

static void add_track_keys(GString *json, const IbScene *scene, const IbTrack *track) {
  g_autoptr(GPtrArray) layers = g_ptr_array_new();
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  for (guint i = 0; i < track->pieces->len; i++)
    g_ptr_array_add(layers,
                    ib_snapshot_item(scene->image, g_array_index(track->pieces, int, i))->name);
  g_autofree double *times = ib_scene_key_times(scene, track);
  g_string_append(json, "\"times\":[");
  for (guint k = 0; k < track->keys->len; k++) {
    const IbKey *key = ib_track_key(track, k);
    g_ptr_array_add(key->layer ? layers : paths, (gpointer)key->name);
    add_number(json, "", times[k] / 1000);
  }
  close_with(json, ']');
  add_names(json, "\"layers\":[", layers);
  add_names(json, "\"paths\":[", paths);
}

static void add_track(GString *json, const IbPlan *plan, guint index, double time) {
  static const char *const kinds[] = {
      [IB_TRACK_ART] = "art", [IB_TRACK_STILL] = "still", [IB_TRACK_CAMERA] = "camera"};
  const IbScene *scene = ib_plan_scene(plan);
  const IbTrack *track = ib_scene_track(scene, index);
  g_autofree char *label = ib_track_label(track);
  add_string(json, "{\"name\":", label);
  add_string(json, "\"kind\":", kinds[track->kind]);
  add_track_keys(json, scene, track);
  add_number(json,
             "\"start\":", track->playback.has_start ? ib_track_key(track, 0)->time / 1000 : 0);
  if (track->playback.end < 0)
    add_string(json, "\"end\":", NULL);
  else
    add_number(json, "\"end\":", track->playback.end / 1000);
  add_string(json, "\"loop\":", ib_loop_words[ib_scene_loop(scene, track)].name);

  IbPlacement placement = ib_plan_placement(plan, index, time);
  add_point(json, "\"transform\":[", placement.transform.x);
  add_point(json, "", placement.transform.y);
  add_point(json, "", placement.transform.shift);
  close_with(json, ']');
  add_number(json, "\"opacity\":", placement.opacity);
  close_with(json, '}');
}

static void add_pixel_art(GString *json, const IbSceneArt *scene) {
  const char *state = scene->stills->is_pixel_art ? "on" : "off";
  add_string(json, "\"pixel-art\":", scene->is_detected_pixel_art ? "detected" : state);
}

char *ib_inspect(const IbAnimation *animation, double time) {
  g_autoptr(IbDrawList) list = ib_plan_at(animation->plan, time);
  GString *json = g_string_new("{");
  add_keys(json, ib_plan_art(animation->plan));
  g_string_append_printf(json, "\"frames\":%u,", ib_plan_timing(animation->plan)->frames->len);
  add_pixel_art(json, ib_plan_art(animation->plan));
  g_string_append(json, "\"tracks\":[");
  for (guint t = 0; t < ib_plan_scene(animation->plan)->tracks->len; t++)
    add_track(json, animation->plan, t, time);
  close_with(json, ']');
  g_string_append(json, "\"strokes\":[");
  for (guint i = 0; i < list->drawings->len; i++)
    add_strokes(json, ib_draw_list_drawing(list, i));
  close_with(json, ']');
  g_string_append(json, "\"bones\":[");
  for (guint i = 0, first = 0; i < list->drawings->len; i++) {
    add_bones(json, ib_draw_list_drawing(list, i), (int)first);
    first += ib_draw_list_drawing(list, i)->bones->len;
  }
  close_with(json, ']');
  add_pieces(json, animation->plan, list, time);
  add_layers(json, animation->classes);
  add_paths(json, animation->classes);
  add_problems(json, animation->plan);

  g_string_append(json, "\"warnings\":[");
  for (guint i = 0; i < animation->warnings->len; i++)
    add_string(json, "", animation->warnings->pdata[i]);
  close_with(json, ']');
  close_with(json, '}');
  return g_string_free(g_string_truncate(json, json->len - 1), FALSE);
}
