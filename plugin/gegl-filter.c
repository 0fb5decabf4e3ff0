/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gegl-filter.h"

#include <string.h>

#include "core/image/color-tools.h"
#include "plugin/gegl-folder.h"
#include "plugin/layer-modes.h"

typedef struct {
  GeglNode *model; /* it holds the operation and its settings, and is never run */
  const Babl *format;
} Filter;

/* The folders of GEGL's operations, as GEGL_PATH lists them. */
static char *operations_path;

void ib_gegl_defer_operations(void) {
  operations_path = g_strdup(g_getenv("GEGL_PATH"));
  g_setenv("GEGL_PATH", "", TRUE);
}

/* Some of GIMP's bundles set GEGL_PATH. Without it, GEGL would look here. */
static char *default_path(void) {
  g_autofree char *own = ib_gegl_find_folder();
  g_autofree char *users = g_build_filename(g_get_user_data_dir(), "gegl-0.4", "plug-ins", NULL);
  return g_strjoin(G_SEARCHPATH_SEPARATOR_S, own, users, NULL);
}

static gpointer load_operations(G_GNUC_UNUSED gpointer unused) {
  g_autofree char *path = operations_path ? g_strdup(operations_path) : default_path();
  g_auto(GStrv) folders = g_strsplit(path, G_SEARCHPATH_SEPARATOR_S, -1);
  g_object_set(gegl_config(), "application-license", "GPL3", NULL);
  for (char **folder = folders; *folder; folder++)
    if (g_file_test(*folder, G_FILE_TEST_IS_DIR))
      gegl_load_module_directory(*folder);

  /* A full cache would have the thread that runs a filter evict another's tiles of a layer, and so
   * talk to GIMP out of turn. Tiles still go when their buffers do. */
  g_object_set(gegl_config(), "tile-cache-size", (guint64)G_MAXSSIZE, NULL);
  return NULL;
}

static gboolean has_operation(const char *operation) {
  static GOnce once = G_ONCE_INIT;
  g_once(&once, load_operations, NULL);
  return gegl_has_operation(operation);
}

static void free_filter(gpointer filter) {
  g_object_unref(((Filter *)filter)->model);
  g_free(filter);
}

static gboolean is_in_pixels(const char *operation, const GParamSpec *setting) {
  const char *unit = gegl_operation_get_property_key(operation, setting->name, "unit");
  return unit && g_str_has_prefix(unit, "pixel-");
}

static void scale_value(GParamSpec *setting, float zoom, GValue *value) {
  if (G_VALUE_HOLDS_DOUBLE(value))
    g_value_set_double(value, g_value_get_double(value) * zoom);
  else if (G_VALUE_HOLDS_INT(value))
    g_value_set_int(value, (int)lroundf(g_value_get_int(value) * zoom));
  g_param_value_validate(setting, value);
}

static GeglNode *add_operation(GeglNode *graph, GeglNode *model, float zoom) {
  const char *operation = gegl_node_get_operation(model);
  GeglNode *node = gegl_node_new_child(graph, "operation", operation, NULL);
  guint n;
  g_autofree GParamSpec **settings = gegl_operation_list_properties(operation, &n);
  for (guint i = 0; i < n; i++) {
    g_auto(GValue) value = G_VALUE_INIT;
    gegl_node_get_property(model, settings[i]->name, g_value_init(&value, settings[i]->value_type));
    if (is_in_pixels(operation, settings[i]))
      scale_value(settings[i], zoom, &value);
    gegl_node_set_property(node, settings[i]->name, &value);
  }
  return node;
}

/* GEGL has threads of its own, so graphs are run one at a time, which also bounds their memory. */
static void run(gconstpointer data, IbRaster *raster, float zoom) {
  const Filter *filter = data;
  static GMutex lock;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  IbRect rect = raster->rect;
  GeglRectangle extent = {rect.x, rect.y, rect.width, rect.height};
  g_autoptr(GeglBuffer) input = gegl_buffer_new(&extent, filter->format);
  gegl_buffer_set(input, &extent, 0, filter->format, raster->colors, GEGL_AUTO_ROWSTRIDE);
  g_autoptr(GeglNode) graph = gegl_node_new();
  GeglNode *source =
      gegl_node_new_child(graph, "operation", "gegl:buffer-source", "buffer", input, NULL);
  GeglNode *node = add_operation(graph, filter->model, zoom);
  if (gegl_node_has_pad(node, "input"))
    gegl_node_link(source, node);
  memset(raster->colors, 0, ib_rect_area(rect) * sizeof(IbColor));
  gegl_node_blit(node, 1, &extent, filter->format, raster->colors, GEGL_AUTO_ROWSTRIDE,
                 GEGL_BLIT_DEFAULT);
}

/* libgimp gives an enumeration's value by its nickname. */
static void copy_setting(GObject *config, GParamSpec *setting, GeglNode *node) {
  g_auto(GValue) given = G_VALUE_INIT, value = G_VALUE_INIT;
  g_object_get_property(config, setting->name, &given);
  g_value_init(&value, setting->value_type);
  const GEnumValue *choice =
      G_IS_PARAM_SPEC_ENUM(setting) && G_VALUE_HOLDS_STRING(&given) && g_value_get_string(&given)
          ? g_enum_get_value_by_nick(G_PARAM_SPEC_ENUM(setting)->enum_class,
                                     g_value_get_string(&given))
          : NULL;
  if (choice)
    g_value_set_enum(&value, choice->value);
  if (choice || g_value_transform(&given, &value))
    gegl_node_set_property(node, setting->name, &value);
}

static void ignore_message(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                           G_GNUC_UNUSED const char *message, G_GNUC_UNUSED gpointer data) {
}

/* libgimp 3.0 stops at a setting whose type it lacks, such as the file in Styles, and then logs a
 * critical message for each later one. Those settings keep their defaults. */
static GObject *get_config(GimpDrawableFilter *filter) {
  guint handler = g_log_set_handler("GLib-GObject", G_LOG_LEVEL_CRITICAL, ignore_message, NULL);
  GObject *config = G_OBJECT(gimp_drawable_filter_get_config(filter));
  g_log_remove_handler("GLib-GObject", handler);
  return config;
}

static IbFilter new_gegl_filter(const char *operation, GObject *config, const Babl *format) {
  Filter *filter = g_new(Filter, 1);
  *filter = (Filter){gegl_node_new(), ib_color_format(format)};
  gegl_node_set(filter->model, "operation", operation, NULL);
  guint n;
  g_autofree GParamSpec **settings = gegl_operation_list_properties(operation, &n);
  for (guint i = 0; i < n; i++)
    if (g_object_class_find_property(G_OBJECT_GET_CLASS(config), settings[i]->name))
      copy_setting(config, settings[i], filter->model);
  g_autofree char *text = gegl_node_to_xml(filter->model, "/");
  return (IbFilter){run, filter, free_filter, .digest = ib_digest_new(text)};
}

/* The value of a setting that is an enumeration of that type; G_MAXUINT if libgimp lacks it. */
static guint get_choice(GObject *config, const char *name, GType type) {
  g_auto(GValue) given = G_VALUE_INIT;
  g_object_get_property(config, name, &given);
  if (G_VALUE_HOLDS_ENUM(&given))
    return g_value_get_enum(&given);
  g_autoptr(GEnumClass) choices = g_type_class_ref(type);
  const GEnumValue *choice = G_VALUE_HOLDS_STRING(&given) && g_value_get_string(&given)
                                 ? g_enum_get_value_by_nick(choices, g_value_get_string(&given))
                                 : NULL;
  return choice ? (guint)choice->value : G_MAXUINT;
}

static IbFilter new_desaturate(GObject *config, const Babl *format) {
  static const IbMeasure measures[] = {[GIMP_DESATURATE_LIGHTNESS] = IB_MEASURE_LIGHTNESS,
                                       [GIMP_DESATURATE_LUMA] = IB_MEASURE_LUMA,
                                       [GIMP_DESATURATE_AVERAGE] = IB_MEASURE_AVERAGE,
                                       [GIMP_DESATURATE_LUMINANCE] = IB_MEASURE_LUMINANCE,
                                       [GIMP_DESATURATE_VALUE] = IB_MEASURE_GREATEST};
  guint mode = get_choice(config, "mode", GIMP_TYPE_DESATURATE_MODE);
  return ib_desaturate_filter(mode < G_N_ELEMENTS(measures) ? measures[mode] : IB_MEASURE_LUMINANCE,
                              format);
}

static IbFilter new_threshold(GObject *config, const Babl *format) {
  static const IbMeasure measures[] = {
      [GIMP_HISTOGRAM_VALUE] = IB_MEASURE_GREATEST, [GIMP_HISTOGRAM_RED] = IB_MEASURE_RED,
      [GIMP_HISTOGRAM_GREEN] = IB_MEASURE_GREEN,    [GIMP_HISTOGRAM_BLUE] = IB_MEASURE_BLUE,
      [GIMP_HISTOGRAM_ALPHA] = IB_MEASURE_ALPHA,    [GIMP_HISTOGRAM_LUMINANCE] = IB_MEASURE_LUMA};
  guint channel = get_choice(config, "channel", GIMP_TYPE_HISTOGRAM_CHANNEL);
  double low = 0, high = 1;
  g_object_get(config, "low", &low, "high", &high, NULL);
  /* The one channel that libgimp has no name for is RGB. */
  return ib_threshold_filter(channel < G_N_ELEMENTS(measures) ? measures[channel]
                                                              : IB_MEASURE_LEAST,
                             (float)low, (float)high, format);
}

static IbFilter new_posterize(GObject *config, const Babl *format) {
  int levels = 0;
  g_object_get(config, "levels", &levels, NULL);
  return ib_posterize_filter(levels, format);
}

typedef IbFilter (*NewTool)(GObject *config, const Babl *format);

static NewTool find_tool(const char *operation) {
  return g_str_equal(operation, "gimp:desaturate")  ? new_desaturate
         : g_str_equal(operation, "gimp:threshold") ? new_threshold
         : g_str_equal(operation, "gimp:posterize") ? new_posterize
                                                    : NULL;
}

gboolean ib_gegl_can_run(const char *operation) {
  return g_str_has_prefix(operation, "gimp:") ? find_tool(operation) != NULL
                                              : has_operation(operation);
}

IbFilter ib_gegl_filter_new(GimpDrawableFilter *source, const Babl *format) {
  g_autofree char *operation = gimp_drawable_filter_get_operation_name(source);
  GObject *config = get_config(source);
  NewTool new_tool = find_tool(operation);
  IbFilter filter =
      new_tool ? new_tool(config, format) : new_gegl_filter(operation, config, format);
  GimpLayerMode mode = gimp_drawable_filter_get_blend_mode(source);
  filter.opacity = (float)gimp_drawable_filter_get_opacity(source);
  filter.blends = mode != GIMP_LAYER_MODE_REPLACE;
  filter.blend = ib_blend_of_mode(mode, format);
  return filter;
}

void ib_gegl_set_mode(GimpDrawableFilter *filter, GimpLayerMode mode) {
  get_config(filter);
  gimp_drawable_filter_set_blend_mode(filter, mode);
  gimp_drawable_filter_set_opacity(filter, 1);
  gimp_drawable_filter_update(filter);
}
