/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/owners.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/names/names.h"

/* Takes over `part`. */
static void assign_owner(IbClassifiedPath *path, IbClassifiedLayer *owner, char *part,
                         const char *reason) {
  path->owner = owner;
  path->part = part;
  path->reason = reason;
  owner->owns_paths = TRUE;
}

/* Tables for finding a path's owner. */
typedef struct {
  const IbClassification *classes;
  GHashTable *by_name;    /* from a folded name to an array of IbClassifiedLayer */
  GHashTable *vectors;    /* from a path's id to the vector layer (IbLayer) that draws it */
  GHashTable *top_layers; /* from that id to the IbClassifiedLayer that is or contains it */
} Index;

static void index_vector_layers(const Index *index, IbClassifiedLayer *top_layer,
                                const IbLayer *layer) {
  gpointer id = GINT_TO_POINTER(layer->vector_path);
  if (id && !g_hash_table_contains(index->vectors, id)) {
    g_hash_table_insert(index->vectors, id, (gpointer)layer);
    g_hash_table_insert(index->top_layers, id, top_layer);
  }
  for (guint i = 0; layer->children && i < layer->children->len; i++)
    index_vector_layers(index, top_layer, layer->children->pdata[i]);
}

static void index_layer(const Index *index, IbClassifiedLayer *layer) {
  if (!g_hash_table_contains(index->by_name, layer->folded))
    g_hash_table_insert(index->by_name, layer->folded, g_ptr_array_new());
  g_ptr_array_add(g_hash_table_lookup(index->by_name, layer->folded), layer);
  index_vector_layers(index, layer, layer->layer);
}

static void by_vector_layer(const Index *index, IbClassifiedPath *path) {
  gpointer id = GINT_TO_POINTER(path->path->item.id);
  const IbLayer *vector = g_hash_table_lookup(index->vectors, id);
  if (path->reason || !vector)
    return;
  IbClassifiedLayer *owner = g_hash_table_lookup(index->top_layers, id);
  g_autofree char *child = ib_name_fold(vector->item.name);
  assign_owner(path, owner, vector == owner->layer ? NULL : ib_name_stem(child),
               _("it is this vector layer's path"));
}

/* Whether the path's name is the layer's, letter for letter, with or without a part. */
static gboolean has_exact_name(const IbClassifiedPath *path, const IbClassifiedLayer *layer) {
  const char *name = path->path->item.name, *wanted = layer->layer->item.name;
  return g_str_has_prefix(name, wanted) && strchr(":", name[strlen(wanted)]);
}

/* Several layers can have one folded name, if they differ only in case or tags. An exact match is
 * then preferred. Otherwise the nth path with that name goes to the nth such layer. */
static IbClassifiedLayer *find_layer_by_name(const Index *index, const IbClassifiedPath *path,
                                             const char *folded) {
  const IbClassification *classes = index->classes;
  const GPtrArray *by_name = g_hash_table_lookup(index->by_name, folded);
  if (!by_name)
    return NULL;
  for (guint i = 0; i < by_name->len; i++)
    if (has_exact_name(path, by_name->pdata[i]))
      return by_name->pdata[i];

  guint earlier = 0;
  for (guint i = 0; by_name->len > 1 && ib_classified_path(classes, i) != path; i++)
    earlier += g_str_equal(ib_classified_path(classes, i)->folded, path->folded);
  return by_name->pdata[MIN(earlier, by_name->len - 1)];
}

static void by_whole_name(const Index *index, IbClassifiedPath *path) {
  IbClassifiedLayer *owner = path->reason ? NULL : find_layer_by_name(index, path, path->folded);
  if (owner)
    assign_owner(path, owner, NULL, _("it has the layer's name"));
}

static void by_name_before_colon(const Index *index, IbClassifiedPath *path) {
  const char *colon = strrchr(path->folded, ':');
  if (path->reason || !colon)
    return;
  g_autofree char *layer = g_strndup(path->folded, colon - path->folded);
  g_autofree char *part = ib_name_stem(colon + 1);

  /* GIMP copies "L: arm" as "L: arm copy", and its layer as "L copy". */
  g_autofree char *copy =
      g_strconcat(layer, g_str_has_prefix(colon + 1, part) ? colon + 1 + strlen(part) : "", NULL);
  IbClassifiedLayer *owner = find_layer_by_name(index, path, copy);
  if (!owner)
    owner = find_layer_by_name(index, path, layer);
  if (owner)
    assign_owner(path, owner, *part ? g_steal_pointer(&part) : NULL,
                 _("it is named after the layer"));
}

void ib_owners_assign_explicit(IbClassification *classes, IbWarnings *warnings) {
  g_autoptr(GHashTable) by_name =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
  g_autoptr(GHashTable) vectors = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) top_layers = g_hash_table_new(NULL, NULL);
  Index index = {classes, by_name, vectors, top_layers};
  for (guint i = 0; i < classes->layers->len; i++)
    index_layer(&index, ib_classified_layer(classes, i));

  for (guint i = 0; i < classes->paths->len; i++) {
    IbClassifiedPath *path = ib_classified_path(classes, i);
    if (path->tags.role == IB_ROLE_IGNORED) {
      path->reason = _("its name says so");
    } else if (path->path->curves->len == 0) {
      /* Translators: this and the like say why a layer or a path has its role, in a narrow list.
       * Here "it" may be either. */
      path->reason = _("it is empty");
      ib_warn(warnings,
              _("The path “%s” is empty and is left out. Draw in it with the Paths tool, or delete "
                "it."),
              path->path->item.name);
    }
    by_vector_layer(&index, path);
    by_whole_name(&index, path);
    by_name_before_colon(&index, path);
  }
}

void ib_owners_report_unowned(IbClassification *classes, IbWarnings *warnings) {
  for (guint i = 0; i < classes->paths->len; i++) {
    IbClassifiedPath *path = ib_classified_path(classes, i);
    const IbClassifiedLayer *owner = path->owner;
    if (!path->reason) {
      path->reason = _("no layer has its name");
      ib_warn(warnings,
              _("The path “%s” belongs to no layer and is left out. Name it after a key's layer, "
                "or add “(ignore)” to its name."),
              path->path->item.name);
    } else if (owner && owner->role == IB_ROLE_STILL && !owner->layer->picture.pixels) {
      ib_warn(warnings,
              _("The path “%s” is not drawn, because “%s” is a still layer. Stroke the path onto "
                "that layer, or make the layer a key."),
              path->path->item.name, owner->layer->item.name);
    }
  }
}
