/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/compare.h"

#include "core/document/settings.h"

static gboolean items_agree(const IbItem *a, const IbItem *b) {
  return a->id == b->id && g_str_equal(a->name, b->name);
}

static gboolean looks_agree(const IbLayer *a, const IbLayer *b) {
  return a->picture.opacity == b->picture.opacity && a->picture.blend == b->picture.blend &&
         a->passes_through == b->passes_through && ib_filters_equal(a->filters, b->filters) &&
         ib_pixels_hash(a->picture.pixels) == ib_pixels_hash(b->picture.pixels) &&
         ib_pixels_equal(a->mask, b->mask) && ib_pixels_equal(a->unmasked, b->unmasked);
}

static gboolean layers_agree(const GPtrArray *these, const GPtrArray *those, gboolean in_pictures) {
  if (!these || !those || these->len != those->len)
    return these == those;
  for (guint i = 0; i < these->len; i++) {
    const IbLayer *a = these->pdata[i], *b = those->pdata[i];
    if (!items_agree(&a->item, &b->item) || a->visible != b->visible ||
        (in_pictures && !looks_agree(a, b)) || !layers_agree(a->children, b->children, in_pictures))
      return FALSE;
  }
  return TRUE;
}

/* `keys` is the only setting that must agree, as it decides which items a scene is read from. */
static gboolean documents_agree(const IbSnapshot *a, const IbSnapshot *b) {
  IbSettings one, other;
  ib_stored_get_settings(a->document, a->format, &one);
  ib_stored_get_settings(b->document, b->format, &other);
  return one.keys == other.keys && ib_stored_equal_but_for_settings(a->document, b->document);
}

gboolean ib_structures_agree(const IbSnapshot *a, const IbSnapshot *b) {
  if (a->canvas.width != b->canvas.width || a->canvas.height != b->canvas.height ||
      a->format != b->format || a->paths->len != b->paths->len || !documents_agree(a, b))
    return FALSE;
  for (guint i = 0; i < a->paths->len; i++) {
    const IbPath *one = a->paths->pdata[i], *other = b->paths->pdata[i];
    if (!items_agree(&one->item, &other->item) ||
        ib_path_hash(one->curves) != ib_path_hash(other->curves))
      return FALSE;
  }
  return layers_agree(a->layers, b->layers, FALSE);
}

gboolean ib_snapshots_agree(const IbSnapshot *a, const IbSnapshot *b) {
  return ib_structures_agree(a, b) && layers_agree(a->layers, b->layers, TRUE);
}
