/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/image-changes.h"

#include <glib/gi18n-lib.h>

#include "core/document/item-ids.h"
#include "core/document/references.h"
#include "core/document/text.h"
#include "core/geom/affine.h"

/* Scaling blurs the edge of paint by up to this many pixels, of the old image or the new. */
#define BLUR 3

/* A layer's paint when the document was stored, and now. */
typedef struct {
  IbRect before, after;
} Move;

gboolean ib_document_has_transforms(JsonObject *document) {
  JsonNode *tracks = json_object_get_member(document, "tracks");
  for (guint t = 0; t < ib_json_length(tracks); t++)
    if (ib_json_length(ib_json_member(ib_json_element(tracks, t), "transforms")) > 0)
      return TRUE;
  return FALSE;
}

gboolean ib_document_needs_pixels(const char *text, gsize length) {
  g_autoptr(JsonObject) document = length > 0 ? ib_document_parse(text, length, NULL) : NULL;
  return document && ib_document_has_transforms(document);
}

void ib_reference_record_place(JsonObject *reference, const IbSnapshot *snapshot,
                               const IbLayer *layer) {
  if (!layer || !layer->picture.pixels)
    return;
  IbRect paint = layer->picture.pixels->rect, canvas = snapshot->canvas;
  ib_json_set_numbers(reference, "canvas", (double[]){canvas.width, canvas.height}, 2);
  ib_json_set_numbers(reference, "corner", (double[]){paint.x, paint.y}, 2);
  ib_json_set_numbers(reference, "size", (double[]){paint.width, paint.height}, 2);
}

/* Zero if the member is missing. */
static IbPoint point_of(JsonObject *object, const char *name) {
  if (!json_object_has_member(object, name))
    return ib_point(0, 0);
  JsonArray *array = json_object_get_array_member(object, name);
  return ib_point(json_array_get_double_element(array, 0), json_array_get_double_element(array, 1));
}

/* Sets `canvas` to the recorded size, if there is any record. */
static GArray *list_moves(JsonObject *document, const IbSnapshot *snapshot, IbPoint *canvas) {
  g_autoptr(IbStamps) stamps = ib_stamps_new(snapshot);
  GArray *moves = g_array_new(FALSE, FALSE, sizeof(Move));
  for (guint t = 0; t < ib_entry_count(document, "tracks"); t++) {
    JsonObject *track = ib_entry(document, "tracks", t),
               *reference = ib_entry_count(track, "layers") ? ib_entry(track, "layers", 0) : NULL;
    if (!reference || point_of(reference, "canvas").x < 1 || point_of(reference, "canvas").y < 1)
      continue;
    *canvas = point_of(reference, "canvas");
    const GPtrArray *holders =
        ib_stamps_holders(stamps, json_object_get_string_member(reference, "id"));
    const IbLayer *layer =
        holders ? ib_snapshot_layer(snapshot, ((IbItem *)holders->pdata[0])->id) : NULL;
    IbPoint corner = point_of(reference, "corner"), size = point_of(reference, "size");
    if (layer && layer->picture.pixels) {
      Move move = {{(int)corner.x, (int)corner.y, (int)size.x, (int)size.y},
                   layer->picture.pixels->rect};
      g_array_append_val(moves, move);
    }
  }
  return moves;
}

static IbRect mapped(IbRect rect, IbAffine map) {
  IbPoint a = ib_affine_apply(map, ib_point(rect.x, rect.y)),
          b = ib_affine_apply(map, ib_point(rect.x + rect.width, rect.y + rect.height));
  return (IbRect){(int)roundf(MIN(a.x, b.x)), (int)roundf(MIN(a.y, b.y)),
                  (int)roundf(fabsf(b.x - a.x)), (int)roundf(fabsf(b.y - a.y))};
}

static guint count_explained(const GArray *moves, IbAffine map) {
  float zoom = MAX(ib_norm(map.x), ib_norm(map.y));
  int slack = zoom == 1 && ib_affine_zoom(map) == 1 ? 0 : (int)ceilf(BLUR * MAX(zoom, 1));
  guint count = 0;
  for (const Move *move = (Move *)moves->data; move < (Move *)moves->data + moves->len; move++) {
    IbRect expected = mapped(move->before, map);
    count += ib_rect_covers(ib_rect_grow(expected, slack), move->after) &&
             ib_rect_covers(ib_rect_grow(move->after, slack), expected);
  }
  return count;
}

/* The changes that could have taken the canvas from one size to the other, likeliest first. */
static GArray *list_changes(const GArray *moves, IbPoint from, IbPoint to) {
  GArray *changes = g_array_new(FALSE, FALSE, sizeof(IbAffine));
  IbAffine identity = ib_affine_identity();
  g_array_append_val(changes, identity);
  for (int kind = 0; kind < 8; kind++) {
    gboolean swaps = kind & 4;
    IbPoint signs = ib_point(kind & 1 ? -1 : 1, kind & 2 ? -1 : 1);
    if (to.x != from.raw[swaps != 0] || to.y != from.raw[swaps == 0])
      continue;
    IbAffine map = {.x = swaps ? ib_point(0, signs.y) : ib_point(signs.x, 0),
                    .y = swaps ? ib_point(signs.x, 0) : ib_point(0, signs.y)};
    map = ib_affine_through(map, ib_scale(from, 0.5f), ib_scale(to, 0.5f));
    g_array_append_val(changes, map);
  }
  if (ib_distance(from, to) == 0)
    return changes;
  for (const Move *move = (Move *)moves->data; move < (Move *)moves->data + moves->len; move++) {
    IbAffine shift =
        ib_affine_shift(ib_point(move->after.x - move->before.x, move->after.y - move->before.y));
    g_array_append_val(changes, shift);
  }
  IbAffine scaling = {.x = ib_point(to.x / from.x, 0), .y = ib_point(0, to.y / from.y)};
  return g_array_append_val(changes, scaling);
}

/* The map takes each axis to an axis, so a key that gives only `x` still gives only one of them. */
static void change_transform(JsonObject *transform, IbAffine map) {
  static const char *const names[] = {"x", "y"};
  gboolean swaps = map.x.x == 0;
  double values[2];
  for (int axis = 0; axis < 2; axis++) {
    values[axis] = ib_entry_number(transform, names[axis], NAN);
    json_object_remove_member(transform, names[axis]);
  }
  for (int axis = 0; axis < 2; axis++)
    if (!isnan(values[axis]))
      json_object_set_double_member(transform, names[axis != swaps],
                                    values[axis] * (axis ? map.y : map.x).raw[axis != swaps]);
  if (ib_affine_area(map) < 0 && json_object_has_member(transform, "angle"))
    json_object_set_double_member(transform, "angle", -ib_entry_number(transform, "angle", 0));
  JsonNode *scale = json_object_get_member(transform, "scale");
  if (swaps && scale && JSON_NODE_HOLDS_ARRAY(scale)) {
    IbPoint factors = point_of(transform, "scale");
    ib_json_set_numbers(transform, "scale", (double[]){factors.y, factors.x}, 2);
  }
}

static void change_track(JsonObject *track, IbAffine map) {
  IbPoint pivot = ib_affine_apply(map, point_of(track, "pivot"));
  if (json_object_has_member(track, "pivot"))
    ib_json_set_numbers(track, "pivot", (double[]){pivot.x, pivot.y}, 2);
  for (guint i = 0; i < ib_entry_count(track, "transforms"); i++)
    change_transform(ib_entry(track, "transforms", i), map);
}

void ib_document_follow_image(JsonObject *document, const IbSnapshot *snapshot,
                              IbWarnings *warnings) {
  IbPoint now = ib_point(snapshot->canvas.width, snapshot->canvas.height), before = now;
  g_autoptr(GArray) moves = list_moves(document, snapshot, &before);
  g_autoptr(GArray) changes = list_changes(moves, before, now);
  const IbAffine *first = (IbAffine *)changes->data, *best = first;
  for (const IbAffine *change = first; change < first + changes->len; change++)
    if (count_explained(moves, *change) > count_explained(moves, *best))
      best = change;

  /* On a canvas of the same size, layers that were moved by hand are likelier than a flip. */
  gboolean is_resized = ib_distance(before, now) > 0;
  if (count_explained(moves, *best) < (is_resized ? 1 : moves->len)) {
    if (is_resized)
      ib_warn(warnings,
              _("The image has changed size since its tracks were placed, and they could "
                "not follow. Check their positions and pivots in the Animation Editor, and "
                "save."));
    return;
  }
  for (guint t = 0; best != first && t < ib_entry_count(document, "tracks"); t++)
    change_track(ib_entry(document, "tracks", t), *best);
}
