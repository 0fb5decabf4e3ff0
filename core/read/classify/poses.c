/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/poses.h"

#include <glib/gi18n-lib.h>

#include "core/names/names.h"
#include "core/read/classify/roles.h"

/* A layer with at most this share of the bones on it may be one piece of a figure. */
#define MAX_PIECE_SHARE 0.5

/* A piece is detached if it is further than this share of the skeleton's size from the rest. */
#define MAX_PIECE_DISTANCE 0.15

static GPtrArray *list_poses(const IbClassification *classes) {
  GPtrArray *poses = g_ptr_array_new();
  for (guint i = 0; i < classes->paths->len; i++) {
    IbClassifiedPath *path = ib_classified_path(classes, i);
    g_autofree char *family = ib_name_family(path->folded);
    if (!path->reason && g_str_equal(family, "bones"))
      g_ptr_array_add(poses, path);
  }
  return poses;
}

static gboolean could_be_key(const IbClassifiedLayer *layer) {
  return layer->role == IB_ROLE_UNDECIDED || layer->role == IB_ROLE_KEY;
}

/* The number of the pose's bones whose midpoints lie within the bounds of the layer's pixels. */
static guint count_bones_on(const IbClassifiedPath *pose, const IbClassifiedLayer *layer) {
  const IbPixels *pixels = layer->layer->picture.pixels;
  guint count = 0;
  for (guint i = 0; pixels && ib_path_is_in_reach(pose->path) && i < pose->path->curves->len; i++) {
    const IbCurve *chain = pose->path->curves->pdata[i];
    for (guint n = 1; n < chain->n; n++) {
      IbPoint middle = ib_lerp(chain->nodes[n - 1].anchor, chain->nodes[n].anchor, 0.5f);
      count += ib_rect_has(pixels->rect, (int)floorf(middle.x), (int)floorf(middle.y));
    }
  }
  return count;
}

/* Whether a family is pieces of a cut-out figure, such as "leg" and "leg copy", and not its keys.
 * It is if its first layer has few of the pose's bones, and other layers have at least as many. */
static gboolean are_pieces(const IbClassification *classes, const GPtrArray *members,
                           const IbClassifiedPath *pose) {
  const IbClassifiedLayer *first = members->pdata[0];
  guint own = count_bones_on(pose, first), others = 0, all = 0;
  for (guint i = 0; i < pose->path->curves->len; i++)
    all += ((IbCurve *)pose->path->curves->pdata[i])->n - 1;
  for (guint i = 0; i < classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (layer != first && could_be_key(layer) && layer->layer->visible)
      others += count_bones_on(pose, layer);
  }
  return ib_classified_is_painted(first) && own <= MAX_PIECE_SHARE * all && others >= MAX(own, 1);
}

/* The first family that has exactly one layer for each pose, or NULL. */
static GPtrArray *find_family(const IbClassification *classes, const GPtrArray *poses) {
  for (guint i = 0; i < classes->layers->len; i++) {
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    for (guint j = 0; j < classes->layers->len; j++)
      if (could_be_key(ib_classified_layer(classes, j)) &&
          g_str_equal(ib_classified_layer(classes, j)->family,
                      ib_classified_layer(classes, i)->family))
        g_ptr_array_add(members, ib_classified_layer(classes, j));
    if (members->len == poses->len && !are_pieces(classes, members, poses->pdata[0]))
      return g_steal_pointer(&members);
  }
  return NULL;
}

static gboolean touches_the_figure(const IbClassification *classes, const IbClassifiedLayer *piece,
                                   IbRect skeleton) {
  IbRect near = ib_rect_grow(piece->layer->picture.pixels->rect,
                             (int)(MAX_PIECE_DISTANCE * MAX(skeleton.width, skeleton.height)));
  for (guint i = 0; i < classes->layers->len; i++) {
    const IbClassifiedLayer *other = ib_classified_layer(classes, i);
    if (other != piece && other->role == IB_ROLE_KEY && ib_classified_is_painted(other) &&
        !ib_rect_is_empty(ib_rect_intersect(near, other->layer->picture.pixels->rect)))
      return TRUE;
  }
  return !ib_rect_is_empty(ib_rect_intersect(near, skeleton));
}

static void warn_of_detached_pieces(const IbClassification *classes, const IbClassifiedPath *pose,
                                    IbWarnings *warnings) {
  IbRect skeleton = ib_path_bounds(pose->path);
  for (guint i = 0; i < classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (layer->role == IB_ROLE_KEY && layer->tags.role != IB_ROLE_KEY &&
        ib_classified_is_painted(layer) && !touches_the_figure(classes, layer, skeleton))
      ib_warn(warnings,
              _("“%s” will move with the bones, though it lies away from the figure. Add "
                "“(still)” to its name if it is scenery, or “(key)” to keep it as a piece of "
                "the figure."),
              ib_classified_name(layer));
  }
}

/* Whether the backdrop is a drawing on paper that lies about the skeleton, as when the body is
 * drawn on the Background and a hat on another layer. */
static gboolean is_piece_on_paper(const IbClassification *classes, IbClassifiedLayer *layer,
                                  const IbClassifiedPath *pose) {
  if (!layer->is_backdrop || !ib_classified_is_on_paper(classes, layer))
    return FALSE;
  IbRect skeleton = ib_path_bounds(pose->path),
         ink = ib_classified_descriptor(classes, layer)->bounds;
  return !ib_rect_is_empty(ib_rect_intersect(skeleton, ink)) &&
         ib_rect_covers(ib_rect_grow(skeleton, MAX(skeleton.width, skeleton.height) / 3), ink);
}

static void assign_figure_layers(IbClassification *classes, const IbClassifiedPath *pose) {
  for (guint i = 0; i < classes->layers->len; i++) {
    IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    gboolean is_undecided =
        layer->role == IB_ROLE_UNDECIDED && (ib_classified_is_painted(layer) || layer->owns_paths);
    if (layer->layer->visible && (is_undecided || is_piece_on_paper(classes, layer, pose)))
      ib_roles_assign(layer, IB_ROLE_KEY, _("the bones pose it"));
  }
}

void ib_classify_poses(IbClassification *classes, IbWarnings *warnings) {
  g_autoptr(GPtrArray) poses = list_poses(classes);
  if (poses->len < 2)
    return;

  g_autoptr(GPtrArray) family = find_family(classes, poses);
  for (guint i = 0; i < poses->len; i++) {
    IbClassifiedPath *path = poses->pdata[i];
    path->part = g_strdup("bones");
    path->reason = family ? _("by its order in the Paths list") : _("it is a pose of the figure");
    path->owner = family ? family->pdata[i] : NULL;
    path->is_guess = family != NULL;
    path->path_key = family ? -1 : (int)i;
    if (path->owner)
      path->owner->owns_paths = TRUE;
  }
  if (!family) {
    classes->n_path_keys = (int)poses->len;
    assign_figure_layers(classes, poses->pdata[0]);
    warn_of_detached_pieces(classes, poses->pdata[0], warnings);
  }
}
