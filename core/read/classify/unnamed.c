/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/unnamed.h"

#include <glib/gi18n-lib.h>

#include "core/model/key.h"
#include "core/names/names.h"
#include "core/read/classify/path-keys.h"
#include "core/read/classify/path-shapes.h"
#include "core/read/classify/readings.h"
#include "core/read/classify/roles.h"
#include "core/read/classify/svg-files.h"
#include "core/read/classify/tracings.h"

/* The difference within which paths may be copies of each other with their anchors moved. */
#define POSED_COPY 0.7

/* Line widths by which ink may reach past its path, as at a mitred corner. */
#define INK_REACH 4

static GPtrArray *list_unassigned_paths(const IbClassification *classes) {
  GPtrArray *paths = g_ptr_array_new();
  for (guint i = 0; i < classes->paths->len; i++)
    if (!ib_classified_path(classes, i)->reason)
      g_ptr_array_add(paths, ib_classified_path(classes, i));
  return paths;
}

static guint count_owners(const IbClassification *classes) {
  guint owners = 0;
  for (guint i = 0; i < classes->layers->len; i++)
    owners += ib_classified_layer(classes, i)->owns_paths;
  return owners;
}

/* The painted layers that may own paths. Beside two likely `keys` the backdrop may not, nor may any
 * other layer if they `are_intended`, so that a path left over from drawing the scenery does not
 * turn that into a key. */
static GPtrArray *list_painted_layers(const IbClassification *classes, GPtrArray *keys,
                                      gboolean are_intended) {
  GPtrArray *painted = g_ptr_array_new();
  for (guint i = 0; i < classes->layers->len; i++) {
    IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    gboolean is_open = layer->is_backdrop
                           ? keys->len < 2 && !ib_pixels_are_blank(layer->layer->picture.pixels)
                           : layer->role == IB_ROLE_UNDECIDED && !are_intended;
    if (ib_classified_is_painted(layer) && (is_open || g_ptr_array_find(keys, layer, NULL)))
      g_ptr_array_add(painted, layer);
  }
  return painted;
}

static GPtrArray *list_empty_layers(const IbClassification *classes) {
  GPtrArray *empty = g_ptr_array_new();
  for (guint i = 0; i < classes->layers->len; i++) {
    IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (!ib_classified_is_painted(layer) && !layer->owns_paths &&
        (layer->role == IB_ROLE_UNDECIDED || layer->role == IB_ROLE_KEY))
      g_ptr_array_add(empty, layer);
  }
  return empty;
}

static const IbPixels *pixels_at(const GPtrArray *layers, guint index) {
  return ((IbClassifiedLayer *)layers->pdata[index])->layer->picture.pixels;
}

static gboolean is_unchanged_copy(const GPtrArray *layers, guint index) {
  return index > 0 && ib_pixels_equal(pixels_at(layers, index), pixels_at(layers, index - 1));
}

/* Whether some layer is an unchanged copy of the one before, the other layers' paths overlap their
 * art, and all the layers' paths have much the same shapes. `owners` are indices into `layers`. */
static gboolean fits_copies(const GPtrArray *paths, const guint *owners, const GPtrArray *layers) {
  g_autoptr(GPtrArray) by_layer = g_ptr_array_new();
  gboolean any_copy = FALSE;
  for (guint l = 0; l < layers->len; l++) {
    any_copy |= is_unchanged_copy(layers, l);
    IbRect bounds = {0};
    for (guint p = 0; p < paths->len; p++)
      if (owners[p] == l) {
        g_ptr_array_add(by_layer, paths->pdata[p]);
        bounds = ib_rect_union(bounds, ib_path_bounds(((IbClassifiedPath *)paths->pdata[p])->path));
      }
    if (!is_unchanged_copy(layers, l) &&
        ib_rect_is_empty(ib_rect_intersect(bounds, pixels_at(layers, l)->rect)))
      return FALSE;
  }
  return any_copy && ib_paths_difference(by_layer, paths->len / layers->len) < POSED_COPY;
}

/* For a layer that was duplicated with its paths, after which only the paths were moved. They no
 * longer trace its ink, so by_ink() would miss them. */
static gboolean by_copying(const GPtrArray *paths, const GPtrArray *layers) {
  if (layers->len < 2 || paths->len % layers->len != 0)
    return FALSE;
  g_autofree guint *owners = ib_paths_split_equally(paths, layers->len);
  if (!fits_copies(paths, owners, layers))
    return FALSE;
  for (guint i = 0; i < paths->len; i++)
    ib_classified_guess_owner(paths->pdata[i], layers->pdata[owners[i]],
                              is_unchanged_copy(layers, owners[i])
                                  ? _("it was copied with this layer")
                                  : _("it lies on this layer's art"));
  return TRUE;
}

static void distribute(const GPtrArray *paths, const GPtrArray *layers, guint drawings) {
  g_autofree guint *owners = drawings > 1 ? ib_paths_split_equally(paths, drawings) : NULL;
  for (guint i = 0; i < paths->len; i++)
    ib_classified_guess_owner(paths->pdata[i], layers->pdata[owners ? owners[i] : 0],
                              _("by its order in the Paths list"));
}

/* If only some keys were stroked, the untraced paths should divide into drawings of as many paths
 * as the stroked ones have, each with an empty layer. Returns how many such drawings there are, or
 * 0 if the paths do not fit. */
static guint count_unstroked_keys(const IbClassification *classes, const GPtrArray *paths,
                                  IbClassifiedLayer *const *traced, guint stroked) {
  g_autoptr(GPtrArray) empty = list_empty_layers(classes);
  guint left = 0;
  for (guint p = 0; p < paths->len; p++)
    left += !traced[p];
  guint each = stroked > 0 ? (paths->len - left) / stroked : 0;
  gboolean fits = each > 0 && left % each == 0 && left / each <= empty->len &&
                  ib_paths_difference(paths, each) < POSED_COPY;
  return fits ? left / each : 0;
}

/* Gives each path to the layer whose ink it traces. If the image would still have fewer than two
 * keys, it leaves the paths to the later rules. */
static void by_ink(IbClassification *classes, const GPtrArray *paths, const GPtrArray *layers,
                   const GPtrArray *keys) {
  g_autofree IbClassifiedLayer **traced =
      ib_find_traced_layers(paths, layers, classes->snapshot->canvas);
  g_autoptr(GHashTable) gained = g_hash_table_new(NULL, NULL);
  for (guint p = 0; p < paths->len; p++)
    if (traced[p] && !traced[p]->owns_paths)
      g_hash_table_add(gained, traced[p]);
  guint named = count_owners(classes), stroked = g_hash_table_size(gained);
  guint unstroked = named == 0 ? count_unstroked_keys(classes, paths, traced, stroked) : 0;
  if (named + stroked + unstroked < 2 && keys->len < 2)
    return;

  for (guint p = 0; p < paths->len; p++)
    if (traced[p])
      ib_classified_guess_owner(paths->pdata[p], traced[p], _("it traces this layer's ink"));
  g_autoptr(GPtrArray) left = list_unassigned_paths(classes);
  g_autoptr(GPtrArray) empty = list_empty_layers(classes);
  if (unstroked > 0)
    distribute(left, empty, unstroked);
}

/* Shares the paths equally among the layers. If their shapes repeat, the period may show that the
 * top layers are spare, or that the paths do not fit the layers. */
static gboolean by_stack_order(const GPtrArray *paths, const GPtrArray *layers) {
  guint period = ib_paths_period(paths), drawings = layers->len;
  if (period > 0 && paths->len / period < drawings)
    drawings = paths->len / period;
  if (paths->len % drawings != 0 || (period > 0 && paths->len / drawings % period != 0))
    return FALSE;
  distribute(paths, layers, drawings);
  return TRUE;
}

/* GIMP's tattoos rise in order of creation, so each path can go to the last layer that was made
 * before it. This applies only if that runs up the layers in order, and uses at least two. */
static gboolean by_creation_order(const GPtrArray *paths, const GPtrArray *layers) {
  g_autofree int *owners = g_new(int, paths->len);
  int reached = -1;
  for (guint p = 0; p < paths->len; p++) {
    guint made = ((IbClassifiedPath *)paths->pdata[p])->path->item.tattoo, older = 0;
    for (guint l = 0; l < layers->len; l++)
      older += ((IbClassifiedLayer *)layers->pdata[l])->layer->item.tattoo < made;
    owners[p] = (int)older - 1;
    if (owners[p] < MAX(reached, 0) || owners[p] > reached + 1)
      return FALSE;
    reached = owners[p];
  }
  for (guint p = 0; reached > 0 && p < paths->len; p++)
    ib_classified_guess_owner(paths->pdata[p], layers->pdata[owners[p]],
                              _("it was drawn after this layer was made"));
  return reached > 0;
}

static gboolean by_first_shape(const GPtrArray *paths, const GPtrArray *layers) {
  g_autofree guint *owners = ib_paths_split_at_first_shape(paths, layers->len);
  for (guint p = 0; owners && p < paths->len; p++)
    ib_classified_guess_owner(paths->pdata[p], layers->pdata[owners[p]],
                              _("each drawing starts with the same shape"));
  return owners != NULL;
}

static guint count_painted(const GPtrArray *layers) {
  guint painted = 0;
  for (guint i = 0; i < layers->len; i++)
    painted += ib_classified_is_painted(layers->pdata[i]);
  return painted;
}

static gboolean any_starts_a_key(const GPtrArray *paths) {
  for (guint i = 0; i < paths->len; i++)
    if (((IbClassifiedPath *)paths->pdata[i])->tags.role == IB_ROLE_KEY)
      return TRUE;
  return FALSE;
}

/* Whether the layer shows the first key's paths and nothing else, as when they were stroked on it,
 * or it is an opened SVG file. */
static gboolean shows_first_key(const IbClassification *classes, const GPtrArray *paths,
                                IbClassifiedLayer *const *traced, IbClassifiedLayer *layer) {
  IbRect bounds = {0};
  guint own = 0, inked = 0;
  for (guint p = 0; p < paths->len; p++)
    if (((IbClassifiedPath *)paths->pdata[p])->path_key == 0) {
      bounds = ib_rect_union(bounds, ib_path_bounds(((IbClassifiedPath *)paths->pdata[p])->path));
      own++;
      inked += traced[p] == layer;
    }
  const IbImageDescriptor *ink = ib_classified_descriptor(classes, layer);
  return 2 * inked > own &&
         ib_rect_covers(ib_rect_grow(bounds, (int)(INK_REACH * ink->width)), ink->bounds);
}

/* Lets the paths make the keys, and takes the role from key layers that are not tagged. A layer
 * that a path traces would show a motionless copy of it, so it either becomes the first key's ink
 * or gets a warning. */
static void make_path_keys(IbClassification *classes, const GPtrArray *paths,
                           const GPtrArray *layers, IbWarnings *warnings) {
  g_autofree IbClassifiedLayer **traced =
      ib_find_traced_layers(paths, layers, classes->snapshot->canvas);
  ib_classify_path_keys(classes, paths, warnings);
  for (guint i = 0; i < classes->layers->len; i++)
    if (ib_classified_layer(classes, i)->role == IB_ROLE_KEY &&
        ib_classified_layer(classes, i)->tags.role != IB_ROLE_KEY)
      ib_classified_layer(classes, i)->role = IB_ROLE_UNDECIDED;

  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (guint p = 0; p < paths->len; p++) {
    IbClassifiedLayer *layer = traced[p];
    if (!layer || !layer->layer->visible || !g_hash_table_add(seen, layer))
      continue;
    if (shows_first_key(classes, paths, traced, layer))
      ib_roles_assign(layer, IB_ROLE_KEY, _("it shows the first key's paths"));
    else
      ib_warn(warnings,
              _("“%s” is on every frame, so a still copy of a moving path will show. Add "
                "“(ignore)” to its name to leave that layer out, or “(still)” to keep it."),
              ib_classified_name(layer));
  }
}

/* Whether all the paths have the name that Select > To Path gives. */
static gboolean are_selections(const GPtrArray *paths) {
  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *stem = ib_name_stem(((const IbClassifiedPath *)paths->pdata[i])->folded);
    if (!g_str_equal(stem, "selection"))
      return FALSE;
  }
  return TRUE;
}

/* The undecided painted layers that look like neither scenery, lettering nor a watermark. */
static GPtrArray *list_subjects(const IbClassification *classes) {
  GPtrArray *subjects = g_ptr_array_new();
  for (guint i = 0; i < classes->layers->len; i++) {
    IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (layer->role == IB_ROLE_UNDECIDED && ib_classified_is_painted(layer) &&
        !layer->layer->is_text && ib_layer_kind(classes, layer) == IB_LAYER_SUBJECT)
      g_ptr_array_add(subjects, layer);
  }
  return subjects;
}

/* Two painted layers that are not alike may be the keys, or props beside animated paths. The paths
 * make the keys, with a warning, unless they are all left over from selections. */
static void choose_paths_or_layers(IbClassification *classes, const GPtrArray *paths,
                                   const GPtrArray *painted, IbWarnings *warnings) {
  g_autoptr(GPtrArray) subjects = list_subjects(classes);
  if (subjects->len >= 2 && are_selections(paths))
    return;
  make_path_keys(classes, paths, painted, warnings);
  if (subjects->len >= 2)
    ib_warn(warnings,
            _("The paths will be animated, and the layers “%s” and “%s” will not. Add “(key)” "
              "to both names to animate those layers instead, or “(still)” to keep them "
              "still."),
            ib_classified_name(subjects->pdata[0]), ib_classified_name(subjects->pdata[1]));
}

void ib_owners_guess(IbClassification *classes, IbWarnings *warnings) {
  g_autoptr(GPtrArray) paths = list_unassigned_paths(classes);
  if (paths->len == 0)
    return;
  gboolean are_intended;
  g_autoptr(GPtrArray) keys = ib_readings_likely_keys(classes, &are_intended);
  g_autoptr(GPtrArray) painted = list_painted_layers(classes, keys, are_intended);
  gboolean are_keys = any_starts_a_key(paths) && count_owners(classes) == 0;
  if (!are_keys && ib_svg_files_assign(classes, paths, painted))
    return;
  if (!are_keys && (count_owners(classes) > 0 || !by_copying(paths, painted)))
    by_ink(classes, paths, painted, keys);
  if (paths->len < 2 || count_owners(classes) > 0 || (!are_keys && count_painted(keys) >= 2))
    return;

  g_autoptr(GPtrArray) empty = list_empty_layers(classes);
  if (!are_keys && empty->len >= 2 &&
      (by_stack_order(paths, empty) || by_creation_order(paths, empty) ||
       by_first_shape(paths, empty)))
    return;
  if (are_keys)
    make_path_keys(classes, paths, painted, warnings);
  else if (!ib_classified_any_listed(classes))
    choose_paths_or_layers(classes, paths, painted, warnings);
}

static gboolean is_unowned(const IbClassifiedPath *path) {
  g_autofree char *stem = ib_name_stem(path->folded);
  return !path->owner && !path->stated && !ib_part_is_reserved(path->part) &&
         !ib_part_is_reserved(stem) && path->tags.role == IB_ROLE_UNDECIDED &&
         path->path->curves->len > 0;
}

GPtrArray *ib_owners_adopt(IbClassification *classes, IbClassifiedLayer *layer) {
  g_autoptr(GPtrArray) unowned = g_ptr_array_new();
  gboolean is_first = count_owners(classes) == 0 && !layer->is_backdrop;
  for (guint i = 0; is_first && i < classes->paths->len; i++)
    if (is_unowned(ib_classified_path(classes, i)))
      g_ptr_array_add(unowned, ib_classified_path(classes, i));
  g_autoptr(GPtrArray) painted = g_ptr_array_new();
  if (ib_classified_is_painted(layer))
    g_ptr_array_add(painted, layer);
  g_autofree IbClassifiedLayer **traced =
      ib_find_traced_layers(unowned, painted, classes->snapshot->canvas);

  GPtrArray *adopted = g_ptr_array_new();
  for (guint i = 0; i < unowned->len; i++)
    if (traced[i] || (painted->len == 0 && unowned->len == 1))
      g_ptr_array_add(adopted, unowned->pdata[i]);
  /* Paths that are keys on their own are one drawing only if the layer shows them all. */
  if (classes->n_path_keys > 0 && adopted->len < unowned->len)
    g_ptr_array_set_size(adopted, 0);
  for (guint i = 0; i < adopted->len; i++)
    ((IbClassifiedPath *)adopted->pdata[i])->owner = layer;
  return adopted;
}
