/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/snapshot.h"

#include <string.h>

#include "core/model/limits.h"

static void clear_item(IbItem *item) {
  g_free(item->name);
  g_free(item->stamp);
  g_free(item->copies);
}

static void free_layer(gpointer data) {
  IbLayer *layer = data;
  clear_item(&layer->item);
  ib_pixels_unref(layer->picture.pixels);
  ib_pixels_unref(layer->mask);
  ib_pixels_unref(layer->unmasked);
  g_clear_pointer(&layer->filters, g_array_unref);
  g_clear_pointer(&layer->children, g_ptr_array_unref);
  g_free(layer);
}

static void free_path(gpointer data) {
  IbPath *path = data;
  clear_item(&path->item);
  g_ptr_array_unref(path->curves);
  g_free(path);
}

static void clear_snapshot(gpointer data) {
  IbSnapshot *snapshot = data;
  g_ptr_array_unref(snapshot->layers);
  g_ptr_array_unref(snapshot->paths);
  g_clear_pointer(&snapshot->document, g_bytes_unref);
}

IbSnapshot *ib_snapshot_new(int width, int height, const Babl *format) {
  IbSnapshot *snapshot = g_atomic_rc_box_new0(IbSnapshot);
  snapshot->canvas = (IbRect){0, 0, width, height};
  snapshot->format = format;
  snapshot->layers = g_ptr_array_new_with_free_func(free_layer);
  snapshot->paths = g_ptr_array_new_with_free_func(free_path);
  return snapshot;
}

IbSnapshot *ib_snapshot_copy_without_layers(const IbSnapshot *source) {
  IbSnapshot *snapshot = g_atomic_rc_box_dup(sizeof *source, (IbSnapshot *)source);
  snapshot->layers = g_ptr_array_new_with_free_func(free_layer);
  g_ptr_array_ref(snapshot->paths);
  snapshot->document = source->document ? g_bytes_ref(source->document) : NULL;
  return snapshot;
}

IbSnapshot *ib_snapshot_ref(IbSnapshot *snapshot) {
  return g_atomic_rc_box_acquire(snapshot);
}

void ib_snapshot_unref(IbSnapshot *snapshot) {
  g_atomic_rc_box_release_full(snapshot, clear_snapshot);
}

IbLayer *ib_snapshot_add_layer(IbSnapshot *snapshot, IbLayer *group, int id, const char *name) {
  IbLayer *layer = g_new0(IbLayer, 1);
  layer->item = (IbItem){.id = id, .name = g_utf8_make_valid(name, -1)};
  layer->visible = TRUE;
  layer->made_at = layer->made_time = -1;
  layer->picture.opacity = 1;
  g_ptr_array_add(group ? group->children : snapshot->layers, layer);
  return layer;
}

IbPath *ib_snapshot_add_path(IbSnapshot *snapshot, int id, const char *name) {
  IbPath *path = g_new0(IbPath, 1);
  path->item = (IbItem){.id = id, .name = g_utf8_make_valid(name, -1)};
  path->curves = g_ptr_array_new_with_free_func((GDestroyNotify)ib_curve_free);
  g_ptr_array_add(snapshot->paths, path);
  return path;
}

static gconstpointer find(const GPtrArray *items, int id) {
  for (guint i = 0; i < items->len; i++)
    if (((IbItem *)items->pdata[i])->id == id)
      return items->pdata[i];
  return NULL;
}

const IbLayer *ib_snapshot_layer(const IbSnapshot *snapshot, int id) {
  return find(snapshot->layers, id);
}

const IbPath *ib_snapshot_path(const IbSnapshot *snapshot, int id) {
  return find(snapshot->paths, id);
}

const IbItem *ib_snapshot_item(const IbSnapshot *snapshot, int id) {
  const IbItem *layer = find(snapshot->layers, id);
  return layer ? layer : find(snapshot->paths, id);
}

gboolean ib_items_have_name(const GPtrArray *items, int except, const char *name) {
  for (guint i = 0; i < items->len; i++) {
    const IbItem *item = items->pdata[i];
    if (item->id != except && g_str_equal(item->name, name))
      return TRUE;
  }
  return FALSE;
}

void ib_layer_make_group(IbLayer *layer) {
  layer->children = g_ptr_array_new_with_free_func(free_layer);
}

static void collect_layers(const GPtrArray *layers, GPtrArray *all) {
  for (guint i = 0; layers && i < layers->len; i++) {
    IbLayer *layer = layers->pdata[i];
    g_ptr_array_add(all, layer);
    collect_layers(layer->children, all);
  }
}

GPtrArray *ib_snapshot_all_layers(const IbSnapshot *snapshot) {
  GPtrArray *all = g_ptr_array_new();
  collect_layers(snapshot->layers, all);
  return all;
}

static gboolean is_in_reach(IbPoint point) {
  return fabsf(point.x) <= IB_MAX_COORDINATE && fabsf(point.y) <= IB_MAX_COORDINATE;
}

gboolean ib_path_is_in_reach(const IbPath *path) {
  for (guint i = 0; i < path->curves->len; i++) {
    const IbCurve *curve = path->curves->pdata[i];
    for (const IbNode *node = curve->nodes; node < curve->nodes + curve->n; node++)
      if (!is_in_reach(node->in) || !is_in_reach(node->anchor) || !is_in_reach(node->out))
        return FALSE;
  }
  return TRUE;
}

IbRect ib_path_bounds(const IbPath *path) {
  IbRect bounds = {0};
  gboolean is_valid = ib_path_is_in_reach(path);
  for (guint i = 0; is_valid && i < path->curves->len; i++) {
    g_autoptr(IbLine) line = ib_curve_flatten(path->curves->pdata[i], IB_FLATNESS);
    bounds = ib_rect_union(bounds, ib_line_bounds(line, 1));
  }
  return bounds;
}

guint64 ib_path_hash(const GPtrArray *curves) {
  guint64 hash = 0;
  for (guint i = 0; i < curves->len; i++) {
    const IbCurve *curve = curves->pdata[i];
    hash = hash * 31 + 1 + !!curve->closed;
    for (guint n = 0; n < curve->n; n++) {
      guint32 words[sizeof(IbNode) / sizeof(guint32)];
      memcpy(words, &curve->nodes[n], sizeof words);
      for (guint w = 0; w < G_N_ELEMENTS(words); w++)
        hash = hash * 1000003 + words[w];
    }
  }
  return hash;
}

void ib_item_copy(IbItem *item, const IbItem *source) {
  *item = (IbItem){source->id,
                   item->name,
                   source->origin,
                   source->tattoo,
                   g_strdup(source->stamp),
                   g_strdup(source->copies),
                   source->is_added_key};
}

IbLayer *ib_snapshot_copy_layer(IbSnapshot *snapshot, IbLayer *group, const IbLayer *source,
                                const char *name) {
  IbLayer *layer = ib_snapshot_add_layer(snapshot, group, source->item.id, name);
  IbItem item = layer->item;
  *layer = *source;
  layer->item = item;
  ib_item_copy(&layer->item, &source->item);
  ib_pixels_ref(layer->picture.pixels);
  ib_pixels_ref(layer->mask);
  ib_pixels_ref(layer->unmasked);
  layer->filters = layer->filters ? g_array_ref(layer->filters) : NULL;
  if (source->children)
    ib_layer_make_group(layer);
  for (guint i = 0; source->children && i < source->children->len; i++) {
    const IbLayer *child = source->children->pdata[i];
    ib_snapshot_copy_layer(snapshot, layer, child, child->item.name);
  }
  return layer;
}

const IbLayer *ib_snapshot_find_layer(const IbSnapshot *snapshot, int id) {
  g_autoptr(GPtrArray) layers = ib_snapshot_all_layers(snapshot);
  for (guint i = 0; i < layers->len; i++)
    if (((IbItem *)layers->pdata[i])->id == id)
      return layers->pdata[i];
  return NULL;
}

/* The bounds that GIMP gives to the layer, composited on what lies within `under`. */
static IbRect bounds_over(const IbLayer *layer, IbRect under) {
  IbComposite mode = ib_blend_options(layer->picture.blend).composite;
  if (ib_rect_is_empty(under) || layer->passes_through || mode == IB_COMPOSITE_UNION)
    return ib_rect_union(under, layer->bounds);
  if (mode == IB_COMPOSITE_INTERSECTION)
    return ib_rect_intersect(under, layer->bounds);
  return mode == IB_COMPOSITE_CLIP_TO_LAYER ? layer->bounds : under;
}

void ib_snapshot_resolve_intersections(IbSnapshot *snapshot) {
  IbRect under = {0};
  gboolean was_emptied = FALSE;
  for (guint i = 0; i < snapshot->layers->len; i++) {
    IbLayer *layer = snapshot->layers->pdata[i];
    if (was_emptied)
      layer->picture.blend = ib_blend_as_lowest(layer->picture.blend);
    if (!layer->visible || layer->picture.opacity == 0 || layer->item.origin != IB_ORIGIN_USER)
      continue;
    IbRect over = bounds_over(layer, under);
    was_emptied = !ib_rect_is_empty(under) && ib_rect_is_empty(over);
    under = over;
  }
}
