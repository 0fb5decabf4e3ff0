/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/layers.h"

#include "core/pixels/layers/completion.h"
#include "core/pixels/layers/depth-order.h"

/* Where both keys hide a limb, it goes on for this share of the square root of its area. */
#define LIMB_REACH 0.3f

/* An edge pixel with less of its layer than this has none. */
#define MIN_COVERAGE 0.05f

/* A luminance below which ink cannot be told from what lies behind it. */
#define DARK 0.005f

static void clear_layer(gpointer data) {
  IbDrawingLayer *layer = data;
  ib_pixels_unref(layer->pictures[0]);
  ib_pixels_unref(layer->pictures[1]);
}

/* Returns NULL if the raster is transparent. */
static IbPixels *pixels_of(const IbRaster *raster, const IbPixels *key) {
  IbRect rect = key->rect;
  g_autoptr(IbPixels) pixels = ib_pixels_new(rect, key->format);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    ib_pixels_set(pixels, rect.x, y, rect.width, ib_raster_at(raster, rect.x, y));
  return ib_pixels_trim(pixels);
}

/* The pixels at which the layers from `first` on have paint, or may have. */
static IbMask *hidden_by(const GArray *masks, guint first, int side, const IbRaster *colors) {
  IbMask *hidden = ib_mask_new(colors->rect);
  for (guint k = first; k < masks->len; k++)
    ib_mask_add(hidden, g_array_index(masks, IbLayerMask, k).masks[side]);
  for (gsize i = 0; i < ib_rect_area(hidden->rect); i++)
    hidden->values[i] *= colors->colors[i].a > 0;
  ib_mask_dilate(hidden, IB_SOFT_EDGE);
  return hidden;
}

/* What must be laid over `behind` to give the colour of an edge pixel. That is mostly a mix of
 * `behind` and the layer's nearest colour, `front`, but a fine outline makes it darker than either.
 */
static IbColor unmix(IbColor color, IbColor front, IbColor behind) {
  IbColor contrast = ib_color_sub(front, behind), change = ib_color_sub(color, behind);
  float coverage =
      MAX(ib_color_dot(change, contrast) / (ib_color_dot(contrast, contrast) + FLT_EPSILON),
          change.a / (1 - behind.a + FLT_EPSILON));
  coverage = MAX(coverage, -ib_color_luminance(change) / (ib_color_luminance(behind) + DARK));
  coverage = coverage < MIN_COVERAGE ? 0 : MIN(coverage, color.a);
  IbColor rest = ib_color_sub(color, ib_color_scale(behind, 1 - coverage));
  return (IbColor){CLAMP(rest.r, 0, coverage), CLAMP(rest.g, 0, coverage),
                   CLAMP(rest.b, 0, coverage), coverage};
}

/* One key, while it is taken apart from the back. */
typedef struct {
  const IbPixels *pixels;
  IbRaster *colors;
  IbRaster *behind; /* the layers so far, composited */
  gboolean is_hard;
} Key;

static IbRaster *matte(const IbMask *mask, const Key *key) {
  IbRaster *layer = ib_raster_new(mask->rect);
  const IbColor *colors = key->colors->colors;
  g_autofree guint *nearest = ib_mask_nearest(mask);
  for (gsize i = 0; i < ib_rect_area(mask->rect); i++) {
    if (ib_distance(ib_mask_point(mask, i), ib_mask_point(mask, nearest[i])) > IB_SOFT_EDGE)
      continue;
    IbColor color =
        nearest[i] == i ? colors[i] : unmix(colors[i], colors[nearest[i]], key->behind->colors[i]);
    layer->colors[i] = key->is_hard ? ib_color_scale(colors[i], color.a > 0) : color;
  }
  return layer;
}

static IbDrawingLayer cut_layer(const GArray *masks, guint index, const Key keys[2]) {
  const IbLayerMask *own = &g_array_index(masks, IbLayerMask, index);
  g_autoptr(IbRaster) first = matte(own->masks[0], &keys[0]);
  g_autoptr(IbRaster) second = matte(own->masks[1], &keys[1]);
  g_autoptr(IbMask) first_hidden = hidden_by(masks, index + 1, 0, keys[0].colors);
  g_autoptr(IbMask) second_hidden = hidden_by(masks, index + 1, 1, keys[1].colors);
  IbPartlyHidden parts[] = {{first, first_hidden}, {second, second_hidden}};
  float reach = own->is_body ? G_MAXFLOAT : LIMB_REACH * sqrtf(ib_mask_count(own->masks[0]));

  IbDrawingLayer layer = {.map = own->map};
  for (int side = 0; side < 2; side++) {
    g_autoptr(IbRaster) whole =
        ib_complete(parts[side], parts[!side], side ? ib_affine_invert(own->map) : own->map, reach);
    IbColor *behind = keys[side].behind->colors;
    for (gsize i = 0; i < ib_rect_area(whole->rect); i++) {
      /* The key itself must gain no paint. */
      if (keys[side].colors->colors[i].a == 0)
        whole->colors[i] = (IbColor){0};
      behind[i] = ib_color_over(whole->colors[i], behind[i]);
    }
    layer.pictures[side] = pixels_of(whole, keys[side].pixels);
  }
  return layer;
}

static GArray *find_masks(IbPixels *const pictures[2], const IbFlow *sheet) {
  g_autoptr(IbSegmentation) first = ib_segmentation_new(pictures[0]);
  g_autoptr(IbSegmentation) second = ib_segmentation_new(pictures[1]);
  GArray *masks = ib_limbs_find((IbSegmentation *[]){first, second}, sheet);
  ib_layer_masks_sort(masks, (IbSegmentation *[]){first, second});
  return masks;
}

GArray *ib_drawing_layers_find(IbPixels *const pictures[2], const IbFlow *sheet, gboolean is_hard) {
  g_autoptr(GArray) masks = find_masks(pictures, sheet);
  if (masks->len == 0)
    return NULL;
  Key keys[2];
  for (int side = 0; side < 2; side++) {
    IbRect rect = g_array_index(masks, IbLayerMask, 0).masks[side]->rect;
    keys[side] =
        (Key){pictures[side], ib_raster_of(pictures[side], rect), ib_raster_new(rect), is_hard};
  }

  g_autoptr(GArray) layers = g_array_new(FALSE, FALSE, sizeof(IbDrawingLayer));
  g_array_set_clear_func(layers, clear_layer);
  gboolean all_have_paint = TRUE;
  for (guint k = 0; k < masks->len; k++) {
    IbDrawingLayer layer = cut_layer(masks, k, keys);
    g_array_append_val(layers, layer);
    all_have_paint &= layer.pictures[0] && layer.pictures[1];
  }
  for (int side = 0; side < 2; side++) {
    ib_raster_free(keys[side].colors);
    ib_raster_free(keys[side].behind);
  }
  return all_have_paint ? g_steal_pointer(&layers) : NULL;
}
