/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/arguments.h"

#include <glib/gi18n-lib.h>

#include "core/export/film.h"
#include "core/export/palette.h"
#include "core/model/limits.h"
#include "core/model/pixels.h"

typedef enum {
  INT,
  DOUBLE,
  BOOLEAN,
  CHOICE,
  COLOR,
} Kind;

typedef struct {
  const char *name;
  Kind kind;
  gsize offset;
  const char *label, *help;
  double least, most;
  const IbChoice *choices;
  guint formats; /* a bit for each IbFormat that an export's option is for */
} Setting;

#define FIELD(name) G_STRUCT_OFFSET(IbSettings, name)

/* Scripts may rely on this order: new settings go at the end. For mnemonics, GIMP's own buttons
 * take C, H, L, O, R and S, and the dialog A, M, U, V and Y. */
static const Setting settings[] = {
    /* Translators: no two mnemonics that show at once may be the same, those of GIMP's buttons
     * included. Only one section of the dialog is open at a time. */
    {"inbetweens", INT, FIELD(inbetweens), N_("_In-betweens"),
     N_("Frames between two keys; -1 fills the time between them at the frame rate"), .least = -1,
     .most = IB_MAX_INBETWEENS},
    {"frame-rate", DOUBLE, FIELD(frame_rate), N_("_Frame rate"), N_("Frames a second"),
     .least = 0.1, .most = 1000},
    {"easing", CHOICE, FIELD(easing), N_("_Easing"),
     N_("How the frames are spaced between two keys"), .choices = ib_easing_choices},
    {"loop", CHOICE, FIELD(loop), N_("Loo_p"), N_("What follows the last key"),
     .choices = ib_loop_choices},
    {"motion", CHOICE, FIELD(motion), N_("_Travel"),
     N_("Turn and scale things, or move each point along a straight line"),
     .choices = ib_motion_choices},
    {"spline", BOOLEAN, FIELD(spline), N_("Smooth through keys"),
     .help = N_("Pass through keys without a sudden change of speed or direction")},
    {"turns", INT, FIELD(turns), N_("E_xtra turns"),
     N_("Whole turns added between two keys; positive is clockwise"), .least = -IB_MAX_TURNS,
     .most = IB_MAX_TURNS},
    {"pairing", CHOICE, FIELD(pairing), N_("Stroke pairin_g"),
     N_("How a stroke finds its partner in the next key"), .choices = ib_pairing_choices},
    {"keys", CHOICE, FIELD(keys), N_("_Keys"), N_("Which layers are keys"),
     .choices = ib_key_choices},
    {"draw", CHOICE, FIELD(draw), N_("Dra_w"), N_("Whether a key's paths or its pixels are drawn"),
     .choices = ib_draw_choices},
    {"stroke-color", COLOR, FIELD(stroke_color), N_("Li_ne color"),
     .help = N_("The color of strokes that have none of their own")},
    {"stroke-width", DOUBLE, FIELD(stroke_width), N_("Line wi_dth"),
     N_("The width, in pixels, of strokes that have none of their own; 0 is no outline"),
     .least = 0, .most = IB_MAX_STROKE_WIDTH},
    {"fill-color", COLOR, FIELD(fill_color), N_("Fill"),
     .help = N_("The fill of closed strokes that have no style of their own")},
    {"background-color", COLOR, FIELD(background_color), N_("_Background"),
     .help = N_("A color behind everything")},
    {"pixel-art", BOOLEAN, FIELD(pixel_art), N_("Pixel art"),
     .help = N_("Keep to whole pixels and add no new colors")},
    {"skinning", CHOICE, FIELD(skinning), N_("_Joints"), N_("How bones blend at a joint"),
     .choices = ib_skinning_choices},
    {"strict", BOOLEAN, FIELD(strict), N_("Stop at any warning"),
     .help = N_("Make every warning an error, for batch runs")},
};

#define OPTION(name) G_STRUCT_OFFSET(IbExportOptions, name)

/* These come before the settings, so a new one must be added apart, after them. */
static const Setting export_options[] = {
    {"repeat", BOOLEAN, OPTION(repeat), N_("Repeat forever"),
     .help = N_("Play again and again, and not just once"), .formats = G_MAXUINT},
    {"colors", INT, OPTION(colors), N_("Colors"),
     N_("The most colors in a GIF, where transparency counts as one"), .least = 2,
     .most = IB_PALETTE_SIZE, .formats = 1 << IB_FORMAT_GIF},
    {"dither", BOOLEAN, OPTION(dither), N_("Dither"),
     .help = N_("Mix a GIF's colors in a fixed pattern, for smoother shading in a larger file"),
     .formats = 1 << IB_FORMAT_GIF},
    {"matte-color", COLOR, OPTION(matte), N_("Matte"),
     .help = N_("The color that a transparent GIF will be seen against, to keep its edges soft"),
     .formats = 1 << IB_FORMAT_GIF},
    {"lossless", BOOLEAN, OPTION(lossless), N_("Lossless"),
     .help = N_("Keep every pixel of a WebP exactly"), .formats = 1 << IB_FORMAT_WEBP},
    {"quality", INT, OPTION(quality), N_("_Quality"),
     N_("The quality of a WebP that is not lossless"), .least = 0, .most = 100,
     .formats = 1 << IB_FORMAT_WEBP},
    {"columns", INT, OPTION(columns), N_("Columns"),
     N_("Frames in each row of a sprite sheet; 0 makes the sheet about square"), .least = 0,
     .most = IB_MAX_FRAMES, .formats = 1 << IB_FORMAT_SHEET},
    {"padding", INT, OPTION(padding), N_("Padding"),
     N_("Transparent pixels between the frames of a sprite sheet"), .least = 0,
     .most = IB_MAX_SHEET_PADDING, .formats = 1 << IB_FORMAT_SHEET},
};

void ib_add_choice_argument(GimpProcedure *procedure, const char *name, const char *label,
                            const char *help, const IbChoice *choices) {
  GimpChoice *choice = gimp_choice_new();
  for (int i = 0; choices[i].name; i++)
    gimp_choice_add(choice, choices[i].name, i, _(choices[i].label), NULL);
  gimp_procedure_add_choice_argument(procedure, name, label, help, choice, choices[0].name,
                                     G_PARAM_READWRITE);
}

static void add_setting(GimpProcedure *procedure, const Setting *setting, gconstpointer initial) {
  const char *name = setting->name, *label = _(setting->label), *help = _(setting->help);
  switch (setting->kind) {
  case INT:
    gimp_procedure_add_int_argument(procedure, name, label, help, (int)setting->least,
                                    (int)setting->most, *(const int *)initial, G_PARAM_READWRITE);
    break;
  case DOUBLE:
    gimp_procedure_add_double_argument(procedure, name, label, help, setting->least, setting->most,
                                       *(const double *)initial, G_PARAM_READWRITE);
    break;
  case BOOLEAN:
    gimp_procedure_add_boolean_argument(procedure, name, label, help, *(const gboolean *)initial,
                                        G_PARAM_READWRITE);
    break;
  case CHOICE:
    ib_add_choice_argument(procedure, name, label, help, setting->choices);
    break;
  case COLOR: {
    GeglColor *color = gegl_color_new(NULL);
    gegl_color_set_pixel(color, babl_format("RGBA float"), initial);
    gimp_procedure_add_color_argument(procedure, name, label, help, TRUE, color, G_PARAM_READWRITE);
    g_object_unref(color);
    break;
  }
  }
}

static void add_table(GimpProcedure *procedure, const Setting *table, gsize n,
                      gconstpointer defaults) {
  for (const Setting *setting = table; setting < table + n; setting++)
    add_setting(procedure, setting, G_STRUCT_MEMBER_P(defaults, setting->offset));
}

void ib_add_settings_arguments(GimpProcedure *procedure) {
  IbSettings defaults = ib_settings_default();
  add_table(procedure, settings, G_N_ELEMENTS(settings), &defaults);
}

void ib_add_export_arguments(GimpProcedure *procedure) {
  IbExportOptions defaults = ib_export_options_default();
  add_table(procedure, export_options, G_N_ELEMENTS(export_options), &defaults);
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

static void read_table(GimpProcedureConfig *config, const Setting *table, gsize n,
                       const Babl *format, gpointer values) {
  for (const Setting *setting = table; setting < table + n; setting++) {
    gpointer field = G_STRUCT_MEMBER_P(values, setting->offset);
    if (setting->kind == CHOICE)
      *(int *)field = gimp_procedure_config_get_choice_id(config, setting->name);
    else if (setting->kind == COLOR)
      read_color(config, setting->name, format, field);
    else
      g_object_get(config, setting->name, field, NULL);
  }
}

IbSettings ib_settings_from_config(GimpProcedureConfig *config, const Babl *format) {
  IbSettings result = ib_settings_default();
  read_table(config, settings, G_N_ELEMENTS(settings), format, &result);
  return result;
}

void ib_config_set_playing(GimpProcedureConfig *config, const IbSettings *from) {
  g_object_set(config, "frame-rate", from->frame_rate, "loop", ib_loop_choices[from->loop].name,
               "spline", from->spline, NULL);
}

char *ib_path_from_config(GimpProcedureConfig *config) {
  g_autoptr(GFile) file = NULL;
  g_object_get(config, "file", &file, NULL);
  return file ? g_file_get_path(file) : NULL;
}

gboolean ib_export_options_from_config(GimpProcedureConfig *config, IbExportOptions *options,
                                       GError **error) {
  *options = ib_export_options_default();
  read_table(config, export_options, G_N_ELEMENTS(export_options), ib_film_format(), options);
  g_autofree char *path = ib_path_from_config(config);
  if (!path)
    return ib_fail(error, IB_ERROR_INPUT,
                   _("No file to export to was given. Give a “file” on a local or mounted disk, "
                     "whose name ends in .gif, .webp, .png (a sprite sheet) or .svg."));
  return ib_format_of(path, &options->format, error);
}

gboolean ib_export_option_applies(GimpProcedureConfig *config, const char *name) {
  IbExportOptions options;
  ib_export_options_from_config(config, &options, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(export_options); i++)
    if (g_str_equal(name, export_options[i].name))
      return (export_options[i].formats & 1u << options.format) != 0;
  return FALSE;
}
