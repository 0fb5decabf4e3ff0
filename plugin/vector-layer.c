/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/vector-layer.h"

#include "core/model/limits.h"
#include "core/names/names.h"
#include "plugin/arguments.h"
#include "plugin/layers.h"
#include "plugin/paths.h"

/* The results of the layer's getter, status first; NULL if it fails. */
static GimpValueArray *get(GimpItem *layer, const char *property) {
  g_autofree char *name = g_strconcat("gimp-vector-layer-get-", property, NULL);
  GimpProcedure *procedure = gimp_pdb_lookup_procedure(gimp_get_pdb(), name);
  GimpValueArray *results = procedure ? gimp_procedure_run(procedure, "layer", layer, NULL) : NULL;
  if (results && GIMP_VALUES_GET_ENUM(results, 0) != GIMP_PDB_SUCCESS)
    g_clear_pointer(&results, gimp_value_array_unref);
  return results;
}

/* Frees the results, and returns the first: a number, boolean or enum. 0 if there is none. */
static double to_number(GimpValueArray *results) {
  if (!results)
    return 0;
  const GValue *value = gimp_value_array_index(results, 1);
  double number = G_VALUE_HOLDS_DOUBLE(value)    ? g_value_get_double(value)
                  : G_VALUE_HOLDS_BOOLEAN(value) ? g_value_get_boolean(value)
                                                 : g_value_get_enum(value);
  gimp_value_array_unref(results);
  return number;
}

/* The same for an object, of which it returns a reference or NULL. */
static gpointer to_object(GimpValueArray *results) {
  gpointer object = results ? g_value_dup_object(gimp_value_array_index(results, 1)) : NULL;
  g_clear_pointer(&results, gimp_value_array_unref);
  return object;
}

/* A reference to the item's path; NULL unless it is a vector layer. libgimp gives a rasterized one
 * the type of a plain layer. */
static GimpPath *get_path(GimpItem *item) {
  if (!g_str_equal(G_OBJECT_TYPE_NAME(item), "GimpVectorLayer"))
    return NULL;
  return to_object(get(item, "path"));
}

static gboolean is_listed(GimpImage *image, GimpPath *path) {
  g_autofree GimpPath **paths = gimp_image_get_paths(image);
  for (GimpPath **listed = paths; listed && *listed; listed++)
    if (*listed == path)
      return TRUE;
  return FALSE;
}

/* GIMP's lengths are in line widths, of at least a pixel. Unlike SVG's, an odd list ends with a
 * dash that joins the first, and a list that begins with 0 begins with a gap, and not with a dot.
 */
static IbDashes read_dashes(GimpItem *layer, double width) {
  GimpValueArray *results = get(layer, "stroke-dash-pattern");
  gsize n = 0;
  const double *pattern =
      results ? gimp_value_get_double_array(gimp_value_array_index(results, 1), &n) : NULL;
  double unit = MAX(width, 1);
  g_autofree float *lengths = g_new0(float, n + 1);
  for (gsize i = 0; i < n; i++)
    lengths[i] = unit * pattern[i];
  g_clear_pointer(&results, gimp_value_array_unref);
  if (n < 2)
    return (IbDashes){0};

  double offset = unit * to_number(get(layer, "stroke-dash-offset"));
  n += n % 2;
  if (n == 2 || lengths[0] > 0)
    return ib_dashes_new(lengths, n, offset);
  lengths[n - 1] += lengths[1];
  return ib_dashes_new(lengths + 2, n - 2, offset - lengths[1]);
}

static IbPen read_pen(GimpItem *layer) {
  g_autoptr(GimpUnit) unit = to_object(get(layer, "stroke-width-unit"));
  double width = to_number(get(layer, "stroke-width")), across, down;
  gimp_image_get_resolution(gimp_item_get_image(layer), &across, &down);
  if (unit && unit != gimp_unit_percent())
    width = gimp_units_to_pixels(width, unit, down);

  int cap = (int)to_number(get(layer, "stroke-cap-style"));
  int join = (int)to_number(get(layer, "stroke-join-style"));
  return (IbPen){
      .width = MIN(width, IB_MAX_STROKE_WIDTH),
      .cap = cap == GIMP_CAP_BUTT     ? IB_CAP_BUTT
             : cap == GIMP_CAP_SQUARE ? IB_CAP_SQUARE
                                      : IB_CAP_ROUND,
      .join = join == GIMP_JOIN_MITER   ? IB_JOIN_MITER
              : join == GIMP_JOIN_BEVEL ? IB_JOIN_BEVEL
                                        : IB_JOIN_ROUND,
      .dashes = read_dashes(layer, width),
  };
}

static IbStyle read_style(GimpItem *layer, const Babl *format) {
  gboolean stroked = to_number(get(layer, "enable-stroke")) != 0;
  gboolean filled = to_number(get(layer, "enable-fill")) != 0;

  /* A pattern has no colour. */
  g_autoptr(GObject) color = stroked ? to_object(get(layer, "stroke-color")) : NULL;
  g_autoptr(GObject) fill = filled ? to_object(get(layer, "fill-color")) : NULL;
  if ((stroked && !color) || (filled && !fill))
    return (IbStyle){0};
  return (IbStyle){ib_color_from_gegl(GEGL_COLOR(color), format),
                   ib_color_from_gegl(GEGL_COLOR(fill), format),
                   .pen = stroked ? read_pen(layer) : (IbPen){0}};
}

void ib_vector_layer_read(GimpItem *item, IbLayer *layer, IbSnapshot *snapshot) {
  g_autoptr(GimpPath) path = get_path(item);
  if (!path)
    return;
  layer->vector_path = gimp_item_get_id(GIMP_ITEM(path));
  layer->vector_style = read_style(item, snapshot->format);
  if (!is_listed(gimp_item_get_image(item), path))
    ib_path_read(path,
                 ib_snapshot_add_path(snapshot, layer->vector_path, layer->item.name)->curves);
}

gboolean ib_vector_layer_draws(const IbLayer *layer, const IbPath *path) {
  for (guint i = 0; layer->children && i < layer->children->len; i++)
    if (ib_vector_layer_draws(layer->children->pdata[i], path))
      return TRUE;
  return layer->vector_path == path->item.id;
}

static void adopt_paths(GimpItem *item, GimpItem *key) {
  if (gimp_item_is_group(item)) {
    g_autofree GimpItem **children = gimp_item_get_children(item);
    for (guint i = ib_count_items(children); i-- > 0;)
      adopt_paths(children[i], key);
  }

  g_autoptr(GimpPath) path = get_path(item);
  if (!path)
    return;
  g_autofree char *key_name = gimp_item_get_name(key);
  g_autofree char *part = item == key ? NULL : gimp_item_get_name(item);
  g_autofree char *name = ib_name_for_path(key_name, part);
  if (!is_listed(gimp_item_get_image(key), path))
    gimp_image_insert_path(gimp_item_get_image(key), path, NULL, 0);
  gimp_item_set_name(GIMP_ITEM(path), name);
}

void ib_vector_layer_adopt_paths(GimpLayer *key) {
  adopt_paths(GIMP_ITEM(key), GIMP_ITEM(key));
}
