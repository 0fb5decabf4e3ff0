/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/cels.h"

#include "core/read/lift.h"
#include "core/read/names.h"

static void add_cel(IbKey *key, IbPicture picture, GQuark part) {
  IbCel cel = {picture, part, key->cels->len};
  if (ib_pixels_ref(picture.pixels))
    g_array_append_val(key->cels, cel);
}

static gboolean has_part(const IbKey *key, GQuark part) {
  for (guint i = 0; i < key->cels->len; i++)
    if (g_array_index(key->cels, IbCel, i).part == part)
      return TRUE;
  return FALSE;
}

/* Children of one name are told apart by their place in the stack. */
static GQuark part_of_child(const IbKey *key, const IbLayer *child) {
  g_autofree char *folded = ib_name_fold(child->item.name);
  g_autofree char *stem = ib_name_stem(folded);
  GQuark part = g_quark_from_string(stem);
  for (int count = 2; has_part(key, part); count++) {
    g_autofree char *numbered = g_strdup_printf("%s #%d", stem, count);
    part = g_quark_from_string(numbered);
  }
  return part;
}

static void cut_into_cels(IbKey *key) {
  const GPtrArray *children = key->layer->children;
  if (!children)
    add_cel(key, key->picture, 0);
  for (guint i = 0; children && i < children->len; i++) {
    const IbLayer *child = children->pdata[i];
    IbPicture picture = child->picture;
    picture.opacity *= key->picture.opacity;
    if (child->visible)
      add_cel(key, picture, part_of_child(key, child));
  }
}

static void lift_off_paper(IbKey *key, IbRect canvas) {
  IbPicture *sheet = &g_array_index(key->cels, IbCel, 0).picture;
  g_autoptr(IbPixels) pixels = ib_pixels_ref(sheet->pixels);
  g_autoptr(IbPaper) paper = ib_paper_find(pixels, canvas);
  if (!paper)
    return;
  key->paper = (IbPicture){ib_paper_without_marks(paper), sheet->opacity, sheet->blend};
  ib_pixels_unref(sheet->pixels);
  sheet->pixels = ib_lift_marks(pixels, paper);
  if (!sheet->pixels)
    g_array_remove_index(key->cels, 0);
}

void ib_read_cels(IbScene *scene) {
  for (guint k = 0; k < scene->keys->len; k++) {
    IbKey *key = ib_scene_key(scene, k);
    if (key->draws_strokes || !key->picture.pixels)
      continue;
    cut_into_cels(key);
    if (key->cels->len > 0)
      lift_off_paper(key, scene->snapshot->canvas);
  }
}
