/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/textured-mesh.h"

/* Pixels that a cubic filter reads on each side of a point, and one for rounding. */
#define FILTER_REACH 3

static IbCoverage *alpha_of(const IbTexturedMesh *textured, IbRect rect) {
  IbCoverage *alpha = ib_coverage_new(rect);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    guint8 *cover = ib_coverage_pixel(alpha, rect.x, y);
    const IbColor *row = textured->colors + ib_rect_index(textured->rect, rect.x, y);
    /* Rounded up, so that the faintest pixel of a deep image still gets a patch. */
    for (int x = 0; x < rect.width; x++)
      cover[x] = row[x].a > 0 ? (guint8)(1 + 254 * MIN(row[x].a, 1)) : 0;
  }
  return alpha;
}

/* Uses the darkest pixel and not the mean, so that a thin outline registers in a large patch. A
 * patch with only faint pixels is probably the edge of an outline, and counts as black. */
static float find_shade(const IbTexturedMesh *textured, const IbPatch *patch) {
  const IbMesh *mesh = textured->mesh;
  float darkest = G_MAXFLOAT;
  for (int y = patch->y; y < patch->y + mesh->square; y++) {
    const IbColor *colors = textured->colors + ib_rect_index(textured->rect, patch->x, y);
    const guint8 *labels = mesh->labels + ib_rect_index(mesh->rect, patch->x, y);
    for (int i = 0; i < mesh->square; i++)
      if (labels[i] == patch->label && colors[i].a > 0.25f)
        darkest = MIN(darkest, (colors[i].r + 2 * colors[i].g + colors[i].b) / (4 * colors[i].a));
  }
  return darkest == G_MAXFLOAT ? 1 : 1 - sqrtf(ib_clamp01(darkest));
}

void ib_textured_mesh_repaint(IbTexturedMesh *textured, const IbPixels *pixels) {
  g_bytes_unref(textured->store);
  textured->colors = ib_pixels_colors(pixels, textured->rect);
  textured->store =
      g_bytes_new_take(textured->colors, ib_rect_area(textured->rect) * sizeof(IbColor));
}

IbTexturedMesh *ib_textured_mesh_new(const IbPixels *pixels) {
  IbTexturedMesh *textured = g_new0(IbTexturedMesh, 1);
  textured->rect = ib_rect_grow(pixels->rect, IB_MESH_MARGIN + FILTER_REACH);
  ib_textured_mesh_repaint(textured, pixels);
  g_autoptr(IbCoverage) alpha = alpha_of(textured, pixels->rect);
  textured->mesh = ib_mesh_new(alpha, 1);
  textured->order = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < textured->mesh->patches->len; i++) {
    IbPatch *patch = &g_array_index(textured->mesh->patches, IbPatch, i);
    if (!patch->is_air) {
      patch->shade = find_shade(textured, patch);
      g_array_append_val(textured->order, i);
    }
  }
  return textured;
}

IbTexturedMesh *ib_textured_mesh_copy(const IbTexturedMesh *textured) {
  IbTexturedMesh *copy = g_memdup2(textured, sizeof *textured);
  copy->mesh = ib_mesh_ref(textured->mesh);
  copy->store = g_bytes_ref(textured->store);
  copy->order = g_array_copy(textured->order);
  return copy;
}

void ib_textured_mesh_free(IbTexturedMesh *textured) {
  ib_mesh_unref(textured->mesh);
  g_bytes_unref(textured->store);
  g_array_unref(textured->order);
  g_free(textured);
}
