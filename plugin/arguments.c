/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/arguments.h"

#include <glib/gi18n-lib.h>

#include "core/export/export.h"
#include "core/export/palette.h"
#include "core/image/pixels.h"
#include "core/model/limits.h"

#define OPTION(name) G_STRUCT_OFFSET(IbExportOptions, name)

#define GIF (1u << IB_FORMAT_GIF)
#define WEBP (1u << IB_FORMAT_WEBP)
#define SHEET (1u << IB_FORMAT_SHEET)
#define MP4 (1u << IB_FORMAT_MP4)
#define VIDEO (MP4 | 1u << IB_FORMAT_WEBM)

/* Scripts pass arguments by position, and these come before the settings. */
static const IbSetting export_options[] = {
    {"repeat", IB_SETTING_BOOLEAN, OPTION(repeat), N_("Repeat forever"),
     .help = N_("Play again and again, and not just once"),
     .formats = ~(VIDEO | 1u << IB_FORMAT_SEQUENCE)},
    {"colors", IB_SETTING_INT, OPTION(colors), N_("Colors"),
     N_("The most colors in a GIF, where transparency counts as one"), .least = 2,
     .most = IB_PALETTE_SIZE, .formats = GIF},
    {"dither", IB_SETTING_BOOLEAN, OPTION(dither), N_("Dither"),
     .help = N_("Mix all of a GIF's colors in a fixed pattern, and not just those that would band"),
     .formats = GIF},
    {"matte-color", IB_SETTING_COLOR, OPTION(matte), N_("Matte"),
     .help = N_("The color that a transparent GIF will be seen against, or that fills an MP4"),
     .formats = GIF | MP4},
    {"lossless", IB_SETTING_BOOLEAN, OPTION(lossless), N_("Lossless"),
     .help = N_("Keep every pixel of a WebP exactly"), .formats = WEBP},
    {"quality", IB_SETTING_INT, OPTION(quality), N_("_Quality"),
     N_("The quality of a video, or of a WebP that is not lossless"), .least = 0,
     .most = IB_PERCENT, .formats = WEBP | VIDEO},
    {"columns", IB_SETTING_INT, OPTION(columns), N_("Columns"),
     N_("Frames in each row of a sprite sheet; 0 makes the sheet about square"), .least = 0,
     .most = IB_MAX_FRAMES, .formats = SHEET},
    {"padding", IB_SETTING_INT, OPTION(padding), N_("Padding"),
     N_("Pixels between the frames of a sprite sheet"), .least = 0, .most = IB_MAX_SHEET_PADDING,
     .formats = SHEET},
    {0},
};

/* These come after the settings. */
static const IbSetting later_export_options[] = {
    {"scale", IB_SETTING_DOUBLE, OPTION(scale), N_("Scale"),
     N_("How many times larger than the image the frames are drawn"),
     .least = 1.0 / IB_MAX_EXPORT_SCALE, .most = IB_MAX_EXPORT_SCALE, .formats = G_MAXUINT},
    {"lossy", IB_SETTING_INT, OPTION(lossy), N_("Lossy"),
     N_("How much a GIF may be simplified to make it smaller"), .least = 0, .most = IB_PERCENT,
     .formats = GIF},
    {"max-size", IB_SETTING_INT, OPTION(max_size), N_("Limit in kB"),
     N_("Lower the quality until the file is no larger than this; 0 sets no limit"), .least = 0,
     .most = IB_MAX_EXPORT_SIZE, .formats = GIF | WEBP | VIDEO},
    {"packed", IB_SETTING_BOOLEAN, OPTION(packed), N_("Packed"),
     .help = N_("Trim the frames of a sprite sheet, pack them tightly, and store equal ones once"),
     .formats = SHEET},
    {0},
};

void ib_add_choice_argument(GimpProcedure *procedure, const char *name, const char *label,
                            const char *help, const IbChoice *choices) {
  GimpChoice *choice = gimp_choice_new();
  for (int i = 0; choices[i].name; i++)
    gimp_choice_add(choice, choices[i].name, i, _(choices[i].label), NULL);
  gimp_procedure_add_choice_argument(procedure, name, label, help, choice, choices[0].name,
                                     G_PARAM_READWRITE);
}

static void add_setting(GimpProcedure *procedure, const IbSetting *setting, gconstpointer initial) {
  const char *name = setting->name, *label = _(setting->label), *help = _(setting->help);
  switch (setting->kind) {
  case IB_SETTING_INT:
    gimp_procedure_add_int_argument(procedure, name, label, help, (int)setting->least,
                                    (int)setting->most, *(const int *)initial, G_PARAM_READWRITE);
    break;
  case IB_SETTING_DOUBLE:
    gimp_procedure_add_double_argument(procedure, name, label, help, setting->least, setting->most,
                                       *(const double *)initial, G_PARAM_READWRITE);
    break;
  case IB_SETTING_BOOLEAN:
    gimp_procedure_add_boolean_argument(procedure, name, label, help, *(const gboolean *)initial,
                                        G_PARAM_READWRITE);
    break;
  case IB_SETTING_CHOICE:
    ib_add_choice_argument(procedure, name, label, help, setting->choices);
    break;
  case IB_SETTING_COLOR: {
    GeglColor *color = gegl_color_new(NULL);
    gegl_color_set_pixel(color, babl_format("RGBA float"), initial);
    gimp_procedure_add_color_argument(procedure, name, label, help, TRUE, color, G_PARAM_READWRITE);
    g_object_unref(color);
    break;
  }
  }
}

static void add_table(GimpProcedure *procedure, const IbSetting *table, gconstpointer defaults) {
  for (const IbSetting *setting = table; setting->name; setting++)
    add_setting(procedure, setting, G_STRUCT_MEMBER_P(defaults, setting->offset));
}

void ib_add_settings_arguments(GimpProcedure *procedure) {
  IbSettings defaults = ib_settings_default();
  add_table(procedure, ib_settings_table, &defaults);
}

void ib_add_export_arguments(GimpProcedure *procedure) {
  IbExportOptions defaults = ib_export_options_default();
  add_table(procedure, export_options, &defaults);
  ib_add_settings_arguments(procedure);
  add_table(procedure, later_export_options, &defaults);
}

IbColor ib_color_from_gegl(GeglColor *color, const Babl *format) {
  IbColor result = {0};
  if (color)
    gegl_color_get_pixel(color, ib_color_format(format), &result);
  return result.a > 0 ? result : (IbColor){0};
}

/* A colour that a script leaves out arrives as all zeros, and not as its default. */
static void read_color(GimpProcedureConfig *config, const char *name, const Babl *format,
                       IbColor *value) {
  GeglColor *color = NULL;
  g_object_get(config, name, &color, NULL);
  IbColor given = {0};
  if (color)
    gegl_color_get_pixel(color, babl_format("RGBA float"), &given);
  if (ib_color_dot(given, given) > 0)
    *value = ib_color_from_gegl(color, format);
  g_clear_object(&color);
}

static void read_table(GimpProcedureConfig *config, const IbSetting *table, const Babl *format,
                       gpointer values) {
  for (const IbSetting *setting = table; setting->name; setting++) {
    gpointer field = G_STRUCT_MEMBER_P(values, setting->offset);
    if (setting->kind == IB_SETTING_CHOICE)
      *(int *)field = gimp_procedure_config_get_choice_id(config, setting->name);
    else if (setting->kind == IB_SETTING_COLOR)
      read_color(config, setting->name, format, field);
    else
      g_object_get(config, setting->name, field, NULL);
  }
}

IbSettings ib_settings_from_config(GimpProcedureConfig *config, const Babl *format) {
  IbSettings result = ib_settings_default();
  read_table(config, ib_settings_table, format, &result);
  if (g_object_class_find_property(G_OBJECT_GET_CLASS(config), "file")) {
    IbExportOptions options;
    ib_export_options_from_config(config, &options, NULL);
    result.clock = ib_format_clock(options.format);
  }
  return result;
}

/* All zeros would be read as the default, so no colour is passed as transparent white. */
static void write_color(GimpProcedureConfig *config, const char *name, const Babl *format,
                        const IbColor *value) {
  GeglColor *color = gegl_color_new("white");
  if (value->a > 0)
    gegl_color_set_pixel(color, ib_color_format(format), value);
  else
    gimp_color_set_alpha(color, 0);
  g_object_set(config, name, color, NULL);
  g_object_unref(color);
}

void ib_settings_to_config(const IbSettings *settings, const Babl *format,
                           GimpProcedureConfig *config) {
  IbSettings present = ib_settings_from_config(config, format);
  for (const IbSetting *setting = ib_settings_table; setting->name; setting++) {
    gconstpointer field = G_STRUCT_MEMBER_P(settings, setting->offset);
    if (setting->is_per_run || ib_setting_is_equal(setting, settings, &present))
      continue;
    if (setting->kind == IB_SETTING_CHOICE)
      g_object_set(config, setting->name, setting->choices[*(const int *)field].name, NULL);
    else if (setting->kind == IB_SETTING_COLOR)
      write_color(config, setting->name, format, field);
    else if (setting->kind == IB_SETTING_DOUBLE)
      g_object_set(config, setting->name, *(const double *)field, NULL);
    else
      g_object_set(config, setting->name, *(const int *)field, NULL);
  }
}

char *ib_path_from_config(GimpProcedureConfig *config) {
  g_autoptr(GFile) file = NULL;
  g_object_get(config, "file", &file, NULL);
  return file ? g_file_get_path(file) : NULL;
}

gboolean ib_export_options_from_config(GimpProcedureConfig *config, IbExportOptions *options,
                                       GError **error) {
  *options = ib_export_options_default();
  read_table(config, export_options, ib_frame_stream_format(), options);
  read_table(config, later_export_options, ib_frame_stream_format(), options);
  g_autofree char *path = ib_path_from_config(config);
  if (!path)
    return ib_fail(
        error, IB_ERROR_INPUT,
        _("No file to export to was given. Give a “file” on a local or mounted disk, "
          "whose name ends in .gif, .webp, .png (a sprite sheet), .apng, .svg, .mp4 or .webm."));
  return ib_format_of(path, &options->format, error);
}

static gboolean applies(const IbSetting *table, const char *name, IbFormat format) {
  while (table->name && !g_str_equal(name, table->name))
    table++;
  return (table->formats & 1u << format) != 0;
}

gboolean ib_export_option_applies(GimpProcedureConfig *config, const char *name) {
  IbExportOptions options;
  ib_export_options_from_config(config, &options, NULL);
  return applies(export_options, name, options.format) ||
         applies(later_export_options, name, options.format);
}
