/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/svg-modes.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static const char *const css_modes[IB_MODES] = {
    [IB_MODE_NORMAL] = "normal",         [IB_MODE_LIGHTEN] = "lighten",
    [IB_MODE_SCREEN] = "screen",         [IB_MODE_DODGE] = "color-dodge",
    [IB_MODE_ADDITION] = "plus-lighter", [IB_MODE_DARKEN] = "darken",
    [IB_MODE_MULTIPLY] = "multiply",     [IB_MODE_BURN] = "color-burn",
    [IB_MODE_OVERLAY] = "overlay",       [IB_MODE_SOFT_LIGHT] = "soft-light",
    [IB_MODE_HARD_LIGHT] = "hard-light", [IB_MODE_DIFFERENCE] = "difference",
    [IB_MODE_EXCLUSION] = "exclusion",   [IB_MODE_HSV_HUE] = "hue",
    [IB_MODE_LCH_HUE] = "hue",           [IB_MODE_HSV_SATURATION] = "saturation",
    [IB_MODE_LCH_CHROMA] = "saturation", [IB_MODE_HSL_COLOR] = "color",
    [IB_MODE_LCH_COLOR] = "color",       [IB_MODE_HSV_VALUE] = "luminosity",
    [IB_MODE_LUMINANCE] = "luminosity",  [IB_MODE_LCH_LIGHTNESS] = "luminosity",
};

const char *ib_svg_mode(IbBlend blend) {
  const char *name = css_modes[ib_blend_mode(blend)];
  return name ? name : "normal";
}

char *ib_svg_mode_attribute(IbBlend blend) {
  const char *name = ib_svg_mode(blend);
  return g_str_equal(name, "normal") ? g_strdup("") : g_strdup_printf(" class=\"%s\"", name);
}

/* Whether a browser has the same formula. It blends in sRGB, and has its own ideas of hue and
 * lightness. Only Normal, Multiply, Lighten and Darken are much the same in any space. */
static gboolean is_same_in_browser(IbBlend blend) {
  IbBlendOptions options = ib_blend_options(blend);
  IbMode mode = options.mode;
  if (mode == IB_MODE_NORMAL)
    return ib_blend_covers(blend);
  gboolean is_encoded =
      options.blend_space == IB_SPACE_PROFILE || options.blend_space == IB_SPACE_PERCEPTUAL;
  return css_modes[mode] && mode < IB_MODE_LUMA_LIGHTEN && ib_blend_keeps_backdrop(blend) &&
         (is_encoded || mode == IB_MODE_MULTIPLY || mode == IB_MODE_LIGHTEN ||
          mode == IB_MODE_DARKEN);
}

typedef void (*LookFunc)(const IbLayer *layer, IbBlend blend, gpointer data);

/* Calls `visit` for each layer that the browser composites, with the mode that it has there. */
static void visit_layers(const IbPlan *plan, LookFunc visit, gpointer data) {
  const IbSceneArt *scene_art = ib_plan_art(plan);
  for (guint t = scene_art->first; t < scene_art->tracks->len; t++) {
    const IbTrackArt *art = ib_scene_art_track(scene_art, t);
    for (guint k = 0; art && k < art->keys->len; k++)
      if (ib_art_key(art, k)->layer)
        visit(ib_art_key(art, k)->layer, ib_art_key(art, k)->picture.blend, data);
    const IbKey *still = art ? NULL : ib_track_key(ib_scene_track(scene_art->scene, t), 0);
    const IbLayer *layer = still ? ib_snapshot_layer(scene_art->scene->image, still->layer) : NULL;
    if (layer)
      visit(layer, still->picture.blend, data);
  }
}

static void add_class(const IbLayer *layer, IbBlend blend, gpointer data) {
  GString *style = data;
  const char *name = ib_svg_mode(blend);
  g_autofree char *rule = g_strdup_printf(".%s { mix-blend-mode: %s }", name, name);
  if (!g_str_equal(name, "normal") && !strstr(style->str, rule))
    g_string_append(style, rule);
  for (guint i = 0; layer->passes_through && i < layer->children->len; i++) {
    const IbLayer *child = layer->children->pdata[i];
    add_class(child, child->picture.blend, style);
  }
}

void ib_svg_write_mode_classes(const IbPlan *plan, GString *svg) {
  g_autoptr(GString) style = g_string_new(NULL);
  visit_layers(plan, add_class, style);
  if (style->len > 0)
    g_string_append_printf(svg, "<style>%s</style>\n", style->str);
}

static void warn_of_layer(const IbLayer *layer, IbBlend blend, gpointer warnings) {
  if (layer->passes_through && layer->filters)
    ib_warn(warnings,
            _("SVG cannot run the filters of “%s” on the layers below it. Export in another format "
              "to keep them."),
            layer->item.name);
  else if (!is_same_in_browser(blend))
    ib_warn(warnings,
            _("SVG has no mode that is the same as that of “%s”, so the layer will look different. "
              "Export in another format to keep its look."),
            layer->item.name);
  for (guint i = 0; layer->passes_through && i < layer->children->len; i++) {
    const IbLayer *child = layer->children->pdata[i];
    if (child->visible)
      warn_of_layer(child, child->picture.blend, warnings);
  }
}

void ib_svg_warn(const IbPlan *plan, IbWarnings *warnings) {
  visit_layers(plan, warn_of_layer, warnings);
}
