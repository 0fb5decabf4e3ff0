/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/limbs.h"

#include <string.h>

#include "core/rig/appendage-cut.h"
#include "core/rig/appendages.h"
#include "core/rig/body-completion.h"
#include "core/rig/flat-analysis.h"
#include "core/rig/limb-layout.h"
#include "core/rig/limb-radius.h"
#include "core/rig/silhouette.h"
#include "core/rig/stray-bones.h"
#include "core/system/threads.h"

/* A limb has no outline to cut along if less than this share of its bones is in the silhouette, as
 * in a sketch of open lines. It is itself a line if the second share is on lines. */
#define LEAST_INSIDE 0.5f
#define ON_LINES 0.75f

/* A bone is at least this share as thick as the next, even if it strays out of the art. */
#define TAPER 0.75f

/* A bone is at most this many times as thick as the thickest of any limb was, before the cuts. */
#define THICKEST 1.25f

/* A limb that is mostly hidden is completed to this share of its twin's thickness. */
#define COMPLETED 0.85f

typedef struct {
  const IbSkeleton *skeleton;
  const IbBone *rest;
  guint trunk;
  IbFlatArt *art;
  const IbLimbLayout *layout;
  IbPartBone *body; /* for each bone */
  IbBone *left;     /* as much of each bone as is left in the body */
} Figure;

/* The bones that move the body, except those of a limb. */
static GArray *list_others(const Figure *figure, IbLimb limb) {
  GArray *bones = g_array_new(FALSE, FALSE, sizeof(IbBone));
  for (guint b = 0; b < figure->skeleton->n; b++)
    if (figure->body[b].moves && !ib_bone_descends_from(figure->skeleton, b, limb.first, limb.end))
      g_array_append_val(bones, figure->left[b]);
  return bones;
}

static GArray *list_behind(const Figure *figure, guint index) {
  const IbLimbLayout *layout = figure->layout;
  IbLimb own = layout->limbs[index].limb;
  GArray *capsules = g_array_new(FALSE, FALSE, sizeof(IbCapsule));
  for (guint i = index + 1; i < layout->n; i++)
    for (guint b = layout->limbs[i].limb.first; b < layout->limbs[i].limb.end; b++)
      if (!ib_bone_descends_from(figure->skeleton, b, own.first, own.end))
        g_array_append_vals(capsules, &(IbCapsule){figure->rest[b], layout->radii[b]}, 1);
  return capsules;
}

/* What the body hides of a limb: all above a hem, which is as thick as `radius`, or the rest of the
 * thickness of its twin. */
static GArray *list_hidden(const Figure *figure, const IbLaidLimb *laid, float radius) {
  IbLimb limb = laid->limb;
  GArray *capsules = g_array_new(FALSE, FALSE, sizeof(IbCapsule));
  for (guint b = limb.first; laid->join == IB_LIMB_HEM && b <= laid->root; b++) {
    IbCapsule capsule = {figure->rest[b], radius};
    capsule.bone.tail = b == laid->root ? laid->start : capsule.bone.tail;
    /* Its round top stays clear of the hips, which bend. */
    if (b == limb.first)
      capsule.bone.head = ib_lerp(capsule.bone.head, capsule.bone.tail,
                                  MIN(radius / MAX(ib_bone_length(&capsule.bone), 1), 0.5f));
    g_array_append_val(capsules, capsule);
  }
  for (guint b = limb.first; laid->twin >= 0 && b < limb.end; b++) {
    guint twin = figure->layout->limbs[laid->twin].limb.first + b - limb.first;
    IbCapsule capsule = {figure->rest[b], COMPLETED * figure->layout->radii[twin]};
    if (b + 1 == limb.end)
      capsule.bone.tail = ib_lerp(capsule.bone.tail, capsule.bone.head,
                                  MIN(capsule.radius / ib_bone_length(&capsule.bone), 1));
    g_array_append_val(capsules, capsule);
  }
  return capsules;
}

static IbBone whole_spine(const Figure *figure) {
  const guint *first = figure->skeleton->first_bone + figure->skeleton->links[figure->trunk].chain;
  return (IbBone){figure->rest[first[0]].head, figure->rest[first[1] - 1].tail, -1};
}

/* Sets the root and the radius of the attachment. Returns NULL if the limb need not be cut. */
static IbCutLimb *cut_limb(const Figure *figure, guint index, IbAttachment *attachment) {
  const IbLaidLimb *laid = &figure->layout->limbs[index];
  IbFlatArt *art = figure->art;
  guint root = laid->root, end = laid->limb.end, n = end - root;
  g_autoptr(GArray) others = list_others(figure, laid->limb);
  g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(IbBone));
  IbBone *bones = (IbBone *)g_array_append_vals(own, figure->rest + root, n)->data;
  bones[0].head = laid->start;
  if (ib_share_of_bones(art->silhouette, bones, n) < LEAST_INSIDE)
    return NULL;
  /* The limbs in front have been lifted off, and more of this one may show than did before. Where
   * the body was painted in over it, it would seem as thick as that. */
  float most = 0;
  for (guint b = 0; b < figure->skeleton->n; b++)
    most = MAX(most, THICKEST * figure->layout->radii[b]);
  g_autofree float *radii = g_new0(float, n);
  for (guint i = n; i-- > 0;)
    radii[i] = MAX(MIN(ib_limb_radius(art, &bones[i], others), most),
                   i + 1 < n ? TAPER * radii[i + 1] : 0);
  g_autoptr(GArray) hidden = list_hidden(figure, laid, radii[0]);
  g_autoptr(GArray) behind = list_behind(figure, index);
  IbLimbShape shape = {.join = laid->join,
                       .radii = radii,
                       .n = n,
                       .root = bones[0],
                       .radius = radii[0],
                       .ink_width =
                           ib_share_of_bones(art->lines, bones, n) < ON_LINES ? art->ink_width : 0,
                       .own = own,
                       .others = others,
                       .hidden = hidden,
                       .behind = behind,
                       .spine = whole_spine(figure)};
  for (guint b = 0; b < figure->skeleton->n; b++)
    if ((b < root || b >= end) && figure->body[b].moves &&
        ib_bone_descends_from(figure->skeleton, b, root, end))
      g_array_append_val(own, figure->rest[b]);
  *attachment = (IbAttachment){laid->join, shape.root, shape.radius, .bones = {root, root}};
  return ib_limb_cut(art, &shape);
}

static guint find_nearest_in_body(const Figure *figure, IbPoint point) {
  guint nearest = figure->trunk;
  float least = G_MAXFLOAT;
  for (guint b = 0; b < figure->skeleton->n; b++) {
    const IbBone *bone = &figure->rest[b];
    float distance = ib_segment_distance(point, bone->head, bone->tail);
    if (figure->body[b].moves && distance < least) {
      least = distance;
      nearest = b;
    }
  }
  return nearest;
}

/* Moves the limb's bones from the body to its part. They share those above a seam or a hem, except
 * a shin of which a skirt covers only the knee. */
static void take_bones(const Figure *figure, guint index, IbBodyPart *part) {
  const IbLaidLimb *laid = &figure->layout->limbs[index];
  const IbBoneLink *links = figure->skeleton->links;
  guint root = laid->root, chain = links[root].chain;
  int parent = links[figure->skeleton->first_bone[chain]].parent;
  guint base = links[parent < 0 ? figure->trunk : (guint)parent].chain;
  gboolean has_hem = laid->join == IB_LIMB_HEM, is_behind = has_hem || laid->twin >= 0;
  gboolean is_at_knee =
      has_hem && root > laid->limb.first &&
      ib_distance(laid->start, figure->rest[root].head) < 2 * part->attachment.radius;
  int rank = is_behind ? -1 - (int)index : figure->body[root].rank;
  for (guint b = 0; b < figure->skeleton->n; b++) {
    IbPartBone *body = &figure->body[b];
    gboolean is_beyond = ib_bone_descends_from(figure->skeleton, b, root, laid->limb.end);
    gboolean is_covered = has_hem && b >= laid->limb.first && b <= root;
    part->bones[b] = (IbPartBone){body->moves && (is_beyond || is_covered),
                                  links[b].chain == chain || links[b].chain == base, rank};
    body->moves &= !is_beyond || (b == root && laid->join != IB_LIMB_SOCKET && !is_at_knee);
    body->rank = is_covered || b == root ? 0 : body->rank;
  }
  figure->left[root].tail = laid->start;
  part->attachment.bones[1] = find_nearest_in_body(figure, laid->start);
}

/* The parts that a drawing is cut into, before they have meshes. */
typedef struct {
  GPtrArray *parts; /* IbBodyPart */
  GPtrArray *limbs; /* IbCutLimb, for each part but the body */
  const IbFlatArt *body;
  const Babl *format;
  IbRaster *backing; /* of the body, or NULL */
} Parts;

/* Whether any pixel would show in an 8-bit image. */
static gboolean has_paint(const IbRaster *raster) {
  for (gsize i = 0; i < ib_rect_area(raster->rect); i++)
    if (raster->colors[i].a > 0.75f / 255)
      return TRUE;
  return FALSE;
}

static void lift_limbs(const Figure *figure, const Parts *parts) {
  for (guint i = 0; i < figure->layout->n; i++) {
    const IbLaidLimb *laid = &figure->layout->limbs[i];
    /* A limb that stays still must still be freed from a skirt that the other one moves. */
    if (!laid->is_free || !(laid->limb.moves || laid->join == IB_LIMB_HEM) ||
        !figure->body[laid->root].moves)
      continue;
    IbAttachment attachment;
    g_autoptr(IbCutLimb) limb = cut_limb(figure, i, &attachment);
    if (!limb || !has_paint(limb->raster))
      continue;
    IbBodyPart *part = ib_body_part_new(figure->skeleton->n);
    part->attachment = attachment;
    part->attachment.guess = limb->guess;
    take_bones(figure, i, part);
    g_ptr_array_add(parts->parts, part);
    g_ptr_array_add(parts->limbs, g_steal_pointer(&limb));
  }
}

/* The body is the largest, and is started first. */
static void make_meshes(guint job, gpointer data) {
  const Parts *parts = data;
  guint index = parts->parts->len - 1 - job;
  IbCutLimb body = {parts->body->raster, parts->body->silhouette, .backing = parts->backing};
  ib_body_part_set_art(parts->parts->pdata[index],
                       index < parts->limbs->len ? parts->limbs->pdata[index] : &body,
                       parts->body->is_line_art, parts->format);
}

/* The number of a limb's bones, from its first, that move the body. */
static guint count_in_body(const Figure *figure, IbLimb limb) {
  guint b = limb.first;
  while (b < limb.end && figure->body[b].moves)
    b++;
  return b - limb.first;
}

/* Two limbs that pass under a hem, each beside the other, are under the same cloth. */
static GArray *list_cloths(const Figure *figure) {
  const IbLaidLimb *laid = figure->layout->limbs;
  GArray *cloths = g_array_new(FALSE, FALSE, sizeof(IbCloth));
  for (int i = 0; i < (int)figure->layout->n; i++) {
    const IbLaidLimb *other = laid[i].neighbour > i ? &laid[laid[i].neighbour] : NULL;
    if (!other || other->neighbour != i || laid[i].join != IB_LIMB_HEM ||
        other->join != IB_LIMB_HEM)
      continue;
    guint n = MIN(count_in_body(figure, laid[i].limb), count_in_body(figure, other->limb)),
          feet = n > 2 && !laid[i].is_free;
    IbCloth cloth = {{laid[i].limb.first, other->limb.first}, n - feet, feet};
    g_array_append_vals(cloths, &cloth, cloth.n > 0);
  }
  return cloths;
}

static void rank_bones(const Figure *figure) {
  for (guint i = figure->layout->n; i-- > 0;) {
    IbLimb limb = figure->layout->limbs[i].limb;
    for (guint b = 0; limb.moves && b < figure->skeleton->n; b++)
      if (ib_bone_descends_from(figure->skeleton, b, limb.first, limb.end))
        figure->body[b].rank = limb.depth < 0 ? -1 - (int)i : (int)(figure->layout->n - i);
  }
}

static float mean_radius(const IbLimbLayout *layout) {
  float sum = 0;
  for (guint i = 0; i < layout->n; i++)
    sum += layout->radii[layout->limbs[i].limb.first];
  return sum / layout->n;
}

/* Makes a part of what is left in the art, behind all others, which only the spine moves. */
static void add_appendages(const Parts *parts, IbFlatArt *art, const IbSkeleton *skeleton,
                           guint trunk) {
  if (!has_paint(art->raster))
    return;
  IbBodyPart *part = ib_body_part_new(skeleton->n);
  part->attachment = (IbAttachment){IB_LIMB_HEM, .bones = {trunk, trunk}};
  for (guint b = 0; b < skeleton->n; b++)
    part->bones[b] =
        (IbPartBone){skeleton->links[b].chain == skeleton->links[trunk].chain, .rank = G_MININT};
  IbCutLimb *cut = g_new(IbCutLimb, 1);
  *cut = (IbCutLimb){ib_raster_copy(art->raster), .silhouette = ib_mask_copy(art->silhouette)};
  g_ptr_array_add(parts->parts, part);
  g_ptr_array_add(parts->limbs, cut);
}

static GPtrArray *cut_limbs(const IbBinder *binder, const IbPixels *pixels,
                            const IbTexturedMesh *textured, const IbBoneFit *fits,
                            const GArray *limbs) {
  const IbSkeleton *skeleton = ib_poses_skeleton(binder->poses);
  guint n = skeleton->n, trunk = ib_find_trunk(skeleton, binder->rest, fits);
  /* The trunk's thickest bone may be the head's. */
  IbBone spine = {binder->rest[skeleton->first_bone[skeleton->links[trunk].chain]].head,
                  binder->rest[trunk].tail, -1};
  gboolean is_pixel_art = binder->art->settings.pixel_art;
  GPtrArray *parts = g_ptr_array_new_with_free_func((GDestroyNotify)ib_body_part_free);
  g_autoptr(GPtrArray) lifted = g_ptr_array_new_with_free_func((GDestroyNotify)ib_cut_limb_free);
  Parts job = {parts, lifted, .format = pixels->format};
  g_autoptr(IbFlatArt) art = ib_flat_art_new(&(IbRaster){textured->rect, textured->colors},
                                             pixels->rect, binder->rest, n, &spine, is_pixel_art);
  g_autofree IbBone *bones = ib_move_bones_inside(art, binder->rest, n);
  g_autoptr(IbLimbLayout) layout = ib_limb_layout_new(skeleton, bones, trunk, art, fits, limbs);
  g_autoptr(IbMask) appendages = ib_find_appendages(art, skeleton, bones, trunk, layout);
  if (appendages) {
    g_autoptr(IbRaster) front =
        ib_lift_off_appendages(art, appendages, &spine, mean_radius(layout));
    add_appendages(&job, art, skeleton, trunk);
    ib_flat_art_free(art);
    ib_limb_layout_free(layout);
    art = ib_flat_art_new(front, pixels->rect, binder->rest, n, &spine, is_pixel_art);
    layout = ib_limb_layout_new(skeleton, bones, trunk, art, fits, limbs);
  }
  job.body = art;
  g_autofree IbPartBone *body = g_new0(IbPartBone, n);
  for (guint b = 0; b < n; b++)
    body[b].moves = fits[b].moves;
  g_autofree IbBone *left = g_memdup2(bones, n * sizeof *left);
  Figure figure = {skeleton, bones, trunk, art, layout, body, left};
  rank_bones(&figure);
  lift_limbs(&figure, &job);
  g_autoptr(IbRaster) backing = ib_take_body_backing(art);
  job.backing = backing;
  g_autoptr(GArray) cloths = list_cloths(&figure);
  /* The limbs of line art need a matte, whether or not any was cut. */
  if ((parts->len > 0 || cloths->len > 0 || art->is_line_art) && has_paint(art->raster)) {
    IbBodyPart *rest = ib_body_part_new(n);
    memcpy(rest->bones, body, n * sizeof *body);
    rest->cloths = g_steal_pointer(&cloths);
    g_ptr_array_add(parts, rest);
  }
  ib_parallel_for(parts->len, make_meshes, &job);
  return parts;
}

GPtrArray *ib_cut_limbs(const IbBinder *binder, const IbPixels *pixels,
                        const IbTexturedMesh *textured, const IbBoneFit *fits) {
  const IbSkeleton *skeleton = ib_poses_skeleton(binder->poses);
  g_autoptr(GArray) limbs = ib_list_limbs(binder, fits);
  if (limbs->len == 0)
    return g_ptr_array_new();
  IbDigest digest =
      ib_digest_array(ib_digest_word(ib_digest_new("limbs"), textured->digest), limbs);
  digest = ib_digest_bytes(digest, skeleton->links, skeleton->n * sizeof *skeleton->links);
  digest = ib_digest_bytes(digest, binder->rest, skeleton->n * sizeof *binder->rest);
  digest = ib_digest_bytes(digest, fits, skeleton->n * sizeof *fits);
  digest = ib_digest_word(digest, binder->art->settings.pixel_art);
  GPtrArray *parts = ib_cache_lookup(binder->cache, digest);
  if (!parts) {
    parts = cut_limbs(binder, pixels, textured, fits, limbs);
    ib_cache_insert(binder->cache, digest, parts, (GBoxedCopyFunc)g_ptr_array_ref,
                    (GDestroyNotify)g_ptr_array_unref);
  }
  return parts;
}
