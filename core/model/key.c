/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/key.h"

#include "core/names/names.h"

static void clear_stroke(gpointer data) {
  IbKeyStroke *stroke = data;
  g_bytes_unref(stroke->curve);
  g_bytes_unref(stroke->pressure);
}

static void free_path(gpointer path) {
  g_array_unref(((IbKeyPath *)path)->strokes);
  g_free(path);
}

static GArray *new_strokes(void) {
  GArray *strokes = g_array_new(FALSE, FALSE, sizeof(IbKeyStroke));
  g_array_set_clear_func(strokes, clear_stroke);
  return strokes;
}

static GBytes *ref_bytes(GBytes *bytes) {
  return bytes ? g_bytes_ref(bytes) : NULL;
}

static gpointer copy_path(gconstpointer source, gpointer data G_GNUC_UNUSED) {
  IbKeyPath *path = g_memdup2(source, sizeof *path);
  path->strokes = g_array_append_vals(new_strokes(), path->strokes->data, path->strokes->len);
  for (guint i = 0; i < path->strokes->len; i++) {
    ref_bytes(ib_path_stroke(path, i)->curve);
    ref_bytes(ib_path_stroke(path, i)->pressure);
  }
  return path;
}

int ib_new_id(void) {
  static int last;
  return g_atomic_int_add(&last, -1) - 1;
}

IbKey *ib_key_new(int layer, const char *name, double time) {
  IbKey *key = g_new(IbKey, 1);
  *key = (IbKey){.id = ib_new_id(),
                 .layer = layer,
                 .name = g_intern_string(name),
                 .picture = {.opacity = 1},
                 .time = time,
                 .gap = {IB_UNSET, IB_UNSET, IB_UNSET},
                 .paths = g_ptr_array_new_with_free_func(free_path),
                 .pins = g_array_new(FALSE, FALSE, sizeof(IbJointIndex)),
                 .underlays = g_array_new(FALSE, FALSE, sizeof(int))};
  return key;
}

IbKey *ib_key_copy(const IbKey *source) {
  IbKey *key = g_memdup2(source, sizeof *key);
  ib_pixels_ref(key->picture.pixels);
  key->paths = g_ptr_array_copy(key->paths, copy_path, NULL);
  key->pins = g_array_copy(key->pins);
  key->pieces = key->pieces ? g_array_ref(key->pieces) : NULL;
  key->underlays = g_array_copy(key->underlays);
  return key;
}

void ib_key_free(IbKey *key) {
  ib_pixels_unref(key->picture.pixels);
  g_ptr_array_unref(key->paths);
  g_array_unref(key->pins);
  g_clear_pointer(&key->pieces, g_array_unref);
  g_array_unref(key->underlays);
  g_free(key);
}

IbKeyPath *ib_key_add_path(IbKey *key, int index, const char *part) {
  g_autofree char *folded = part ? ib_name_fold(part) : NULL;
  IbKeyPath *path = g_new(IbKeyPath, 1);
  *path = (IbKeyPath){.id = ib_new_id(),
                      .typed_part = g_intern_string(part),
                      .part = g_quark_from_string(folded),
                      .strokes = new_strokes()};
  g_ptr_array_insert(key->paths, index, path);
  return path;
}

IbKeyStroke *ib_path_add_stroke(IbKeyPath *path, const IbCurve *curve) {
  IbKeyStroke stroke = {.id = ib_new_id()};
  ib_stroke_set_curve(&stroke, curve);
  g_array_append_val(path->strokes, stroke);
  return ib_path_stroke(path, path->strokes->len - 1);
}

void ib_stroke_set_curve(IbKeyStroke *stroke, const IbCurve *curve) {
  g_autoptr(GBytes) old = stroke->curve;
  stroke->curve = g_bytes_new(curve, sizeof *curve + curve->n * sizeof(IbNode));
}

void ib_stroke_set_pressure(IbKeyStroke *stroke, const GArray *pressure) {
  g_bytes_unref(stroke->pressure);
  stroke->pressure = pressure ? g_bytes_new(pressure->data, pressure->len * sizeof(float)) : NULL;
}

GArray *ib_stroke_get_pressure(const IbKeyStroke *stroke) {
  if (!stroke->pressure)
    return NULL;
  gsize size;
  gconstpointer values = g_bytes_get_data(stroke->pressure, &size);
  return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(float)), values,
                             size / sizeof(float));
}

void ib_style_assign(IbStyle *style, const IbStyle *source, guint members) {
  if (members & IB_GIVES_COLOR)
    style->color = source->color;
  if (members & IB_GIVES_FILL) {
    style->fill = source->fill;
    style->shading = source->shading;
  }
  if (members & IB_GIVES_WIDTH)
    style->pen.width = source->pen.width;
  if (members & IB_GIVES_SOFTNESS)
    style->pen.softness = source->pen.softness;
  if (members & IB_GIVES_CAP)
    style->pen.cap = source->pen.cap;
  if (members & IB_GIVES_JOIN)
    style->pen.join = source->pen.join;
  if (members & IB_GIVES_DASHES)
    style->pen.dashes = source->pen.dashes;
}

IbKeyPath *ib_key_find_path(const IbKey *key, int id) {
  for (guint i = 0; i < key->paths->len; i++)
    if (ib_key_path(key, i)->id == id)
      return ib_key_path(key, i);
  return NULL;
}

IbKeyPath *ib_key_find_part(const IbKey *key, GQuark part) {
  for (guint i = 0; i < key->paths->len; i++)
    if (ib_key_path(key, i)->part == part)
      return ib_key_path(key, i);
  return NULL;
}

IbKeyPath *ib_key_bones(const IbKey *key) {
  return ib_key_find_part(key, g_quark_from_static_string("bones"));
}

IbKeyPath *ib_key_named_path(const IbKey *key) {
  for (guint i = 0; i < key->paths->len; i++)
    if (ib_key_path(key, i)->name == key->name)
      return ib_key_path(key, i);
  return ib_key_bones(key) ? ib_key_bones(key) : ib_key_path(key, 0);
}

gboolean ib_part_is_reserved(const char *part) {
  return part && g_strv_contains((const char *[]){"bones", "camera", "motion", NULL}, part);
}

gboolean ib_path_is_art(const IbKeyPath *path) {
  return !ib_part_is_reserved(g_quark_to_string(path->part));
}

gboolean ib_key_has_art(const IbKey *key) {
  for (guint i = 0; i < key->paths->len; i++)
    if (ib_path_is_art(ib_key_path(key, i)))
      return TRUE;
  return key->picture.pixels != NULL;
}

gboolean ib_path_has_joint(const IbKeyPath *path, IbJointIndex joint, gboolean is_bone) {
  if (!path || joint.chain >= path->strokes->len)
    return FALSE;
  const IbCurve *chain = ib_stroke_curve(ib_path_stroke(path, joint.chain));
  return joint.anchor + (is_bone && !chain->closed) < chain->n;
}

IbLayer *ib_key_write_layer(const IbKey *key, const char *name, const IbSnapshot *image,
                            IbSnapshot *items) {
  const IbLayer *source = key->layer > 0 ? ib_snapshot_layer(image, key->layer) : NULL;
  IbLayer *layer = source ? ib_snapshot_copy_layer(items, NULL, source, name)
                          : ib_snapshot_add_layer(items, NULL, key->layer, name);
  if (!source)
    layer->bounds = items->canvas;
  ib_pixels_unref(layer->picture.pixels);
  layer->picture = key->picture;
  ib_pixels_ref(layer->picture.pixels);
  return layer;
}
