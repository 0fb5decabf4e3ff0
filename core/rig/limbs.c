/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/limbs.h"

#include <string.h>

#include "core/rig/limb-contour.h"
#include "core/rig/limb-cut.h"

/* A bone that no pose moves by this many pixels, relative to the body, is part of the body. */
#define LEAST_MOTION 2

/* So is a collar bone or a hip bone, which is shorter than this share of the next. */
#define COLLAR_LENGTH 0.62f

/* A limb that moves by less than this many of its radii, as in an idle loop, stretches the art. */
#define STRETCH_RADII 0.75f

/* A limb has no outline to cut along if less than this share of its bones is in the silhouette, as
 * in a sketch of open lines. */
#define LEAST_INSIDE 0.75f

/* The bones from `first` to the end of their chain. */
typedef struct {
  guint first, end;
  int height;  /* of its first joint, in steps so coarse that a pair of limbs have the same */
  float depth; /* less that of the trunk */
} Limb;

static gboolean descends_from(const IbSkeleton *skeleton, int bone, guint first, guint end) {
  while (bone >= 0 && ((guint)bone < first || (guint)bone >= end))
    bone = skeleton->links[bone].parent;
  return bone >= 0;
}

static guint count_branches(const IbSkeleton *skeleton, guint chain) {
  guint branches = 0;
  for (guint other = 0; other < ib_skeleton_chains(skeleton); other++)
    branches += other != chain &&
                descends_from(skeleton, skeleton->first_bone[other], skeleton->first_bone[chain],
                              skeleton->first_bone[chain + 1]);
  return branches;
}

/* The thickest bone of the chains that have the most branches. */
static guint find_trunk(const IbSkeleton *skeleton, const IbBoneFit *fits) {
  guint trunk = 0;
  double most = -1;
  for (guint b = 0; b < skeleton->n; b++) {
    double rank = fits[b].moves ? count_branches(skeleton, skeleton->links[b].chain) + 1 -
                                      1 / (1.0 + fits[b].radius)
                                : -1;
    trunk = rank > most ? b : trunk;
    most = MAX(rank, most);
  }
  return trunk;
}

static float most_motion(const IbBinder *binder, guint bone, guint other) {
  float most = 0;
  for (guint i = 0; i < binder->skins->len; i++)
    most = MAX(most, ib_skin_bend(binder->skins->pdata[i], bone, other));
  return most;
}

/* Moves the limb's start past the bones that stay on the body, of which `base` is one. Returns
 * whether the rest move too far for the art to stretch. */
static gboolean trim_limb(const IbBinder *binder, const IbBoneFit *fits, guint base, Limb *limb) {
  const IbBone *rest = binder->rest;
  if (limb->first + 2 < limb->end &&
      ib_bone_length(&rest[limb->first]) < COLLAR_LENGTH * ib_bone_length(&rest[limb->first + 1]))
    limb->first++;
  while (limb->first < limb->end &&
         !(fits[limb->first].moves && most_motion(binder, limb->first, base) > LEAST_MOTION))
    limb->first++;
  for (guint b = limb->first; b < limb->end; b++)
    if (most_motion(binder, b, base) > STRETCH_RADII * fits[b].radius)
      return TRUE;
  return FALSE;
}

/* The limbs that lie in front come first: those that hang from higher up, as a hand covers a thigh,
 * and then the later in the path. */
static int compare_limbs(gconstpointer a, gconstpointer b) {
  const Limb *first = a, *second = b;
  if (first->depth != second->depth)
    return first->depth > second->depth ? -1 : 1;
  if (first->height != second->height)
    return second->height - first->height;
  return (int)second->first - (int)first->first;
}

static GArray *list_limbs(const IbBinder *binder, const IbBoneFit *fits) {
  const IbSkeleton *skeleton = ib_poses_skeleton(binder->poses);
  guint trunk = find_trunk(skeleton, fits);
  GArray *limbs = g_array_new(FALSE, FALSE, sizeof(Limb));
  for (guint chain = 0; chain < ib_skeleton_chains(skeleton); chain++) {
    Limb limb = {.first = skeleton->first_bone[chain], .end = skeleton->first_bone[chain + 1]};
    if (descends_from(skeleton, trunk, limb.first, limb.end))
      continue;
    int parent = skeleton->links[limb.first].parent;
    float rise = binder->rest[trunk].head.y - binder->rest[limb.first].head.y;
    limb.height = (int)lroundf(CLAMP(rise / ib_bone_length(&binder->rest[trunk]), -4, 4));
    if (!trim_limb(binder, fits, parent < 0 ? trunk : (guint)parent, &limb))
      continue;
    limb.depth = ib_binder_depth(binder, limb.end - 1) - ib_binder_depth(binder, trunk);
    g_array_append_val(limbs, limb);
  }
  g_array_sort(limbs, compare_limbs);
  return limbs;
}

static IbPixels *pixels_of(const IbFlatArt *art, gboolean has_paint, gboolean has_fill,
                           const Babl *format) {
  IbRect rect = art->raster->rect;
  g_autoptr(IbPixels) pixels = ib_pixels_new(rect, format);
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    for (int x = 0; x < rect.width; x++) {
      IbColor paint = *ib_raster_at(art->raster, rect.x + x, y);
      float fill = has_fill && ib_mask_has(art->silhouette, ib_rect_index(rect, rect.x + x, y))
                       ? 1 - paint.a
                       : 0;
      row[x] = ib_color_add(ib_color_scale(paint, has_paint), (IbColor){fill, fill, fill, fill});
    }
    ib_pixels_set(pixels, rect.x, y, rect.width, row);
  }
  return ib_pixels_trim(pixels);
}

/* Adds nothing if the art is empty. */
static void add_part(GPtrArray *parts, const IbFlatArt *art, const Babl *format, int rank,
                     IbSocket socket, const gboolean *has_bone, guint n) {
  IbPixels *pixels = pixels_of(art, TRUE, FALSE, format);
  if (!pixels)
    return;
  IbBodyPart *part = g_malloc(sizeof *part + n * sizeof *has_bone);
  *part = (IbBodyPart){pixels, .rank = rank, .socket = socket};
  if (art->is_line_art) {
    part->solid = pixels_of(art, TRUE, TRUE, format);
    part->matte = pixels_of(art, FALSE, TRUE, format);
  }
  memcpy(part->has_bone, has_bone, n * sizeof *has_bone);
  g_ptr_array_add(parts, part);
}

static void free_part(gpointer data) {
  IbBodyPart *part = data;
  ib_pixels_unref(part->pixels);
  ib_pixels_unref(part->solid);
  ib_pixels_unref(part->matte);
  g_free(part);
}

static GArray *list_bones(const IbBinder *binder, const gboolean *has_bone) {
  GArray *bones = g_array_new(FALSE, FALSE, sizeof(IbBone));
  for (guint b = 0; b < ib_poses_skeleton(binder->poses)->n; b++)
    g_array_append_vals(bones, &binder->rest[b], has_bone[b]);
  return bones;
}

static IbSocket find_socket(const IbBinder *binder, guint first, const gboolean *in_body) {
  IbSocket socket = {binder->rest[first].head, 0, {first, first}};
  float least = G_MAXFLOAT;
  for (guint b = 0; b < ib_poses_skeleton(binder->poses)->n; b++) {
    float distance = ib_segment_distance(socket.point, binder->rest[b].head, binder->rest[b].tail);
    if (in_body[b] && distance < least) {
      least = distance;
      socket.bones[1] = b;
    }
  }
  return socket;
}

/* Sets the limb's `radius` at its joint. `in_limb` and `in_body` say which has each bone. Returns
 * NULL if the limb need not be cut. */
static IbFlatArt *cut_limb(const IbBinder *binder, IbFlatArt *art, Limb limb,
                           const gboolean *in_limb, const gboolean *in_body, float *radius) {
  g_autoptr(GArray) own = list_bones(binder, in_limb);
  g_autoptr(GArray) others = list_bones(binder, in_body);
  const IbBone *bones = binder->rest + limb.first;
  guint n = limb.end - limb.first;
  if (ib_flat_art_share_of_bones(art, bones, n) < LEAST_INSIDE)
    return NULL;
  g_autofree float *radii = g_new0(float, n);
  for (guint i = 0; i < n; i++)
    radii[i] = ib_limb_radius(art, &bones[i], others);
  *radius = radii[0];
  g_autoptr(IbLine) contour = ib_limb_contour(art, bones, radii, n, others);
  return ib_limb_cut(art,
                     &(IbLimbShape){contour, bones[0], radii[0], bones[n - 1].tail, own, others});
}

static GPtrArray *cut_limbs(const IbBinder *binder, const IbPixels *pixels, const IbBoneFit *fits,
                            const GArray *limbs) {
  const IbSkeleton *skeleton = ib_poses_skeleton(binder->poses);
  guint n = skeleton->n;
  g_autoptr(IbFlatArt) art =
      ib_flat_art_new(pixels, binder->rest, n, &binder->rest[find_trunk(skeleton, fits)]);
  art->is_pixel_art = binder->art->settings.pixel_art;
  g_autofree gboolean *in_body = g_new0(gboolean, n), *in_limb = g_new0(gboolean, n);
  for (guint b = 0; b < n; b++)
    in_body[b] = fits[b].moves;
  GPtrArray *parts = g_ptr_array_new_with_free_func(free_part);
  for (guint i = 0; i < limbs->len; i++) {
    Limb limb = g_array_index(limbs, Limb, i);
    if (!in_body[limb.first])
      continue;
    for (guint b = 0; b < n; b++) {
      in_limb[b] = in_body[b] && descends_from(skeleton, b, limb.first, limb.end);
      in_body[b] &= !in_limb[b];
    }
    IbSocket socket = find_socket(binder, limb.first, in_body);
    g_autoptr(IbFlatArt) own = cut_limb(binder, art, limb, in_limb, in_body, &socket.radius);
    if (own)
      add_part(parts, own, pixels->format, limb.depth < 0 ? -1 - (int)i : (int)(limbs->len - i),
               socket, in_limb, n);
    for (guint b = 0; !own && b < n; b++)
      in_body[b] |= in_limb[b];
  }
  if (parts->len > 0)
    add_part(parts, art, pixels->format, 0, (IbSocket){0}, in_body, n);
  return parts;
}

GPtrArray *ib_cut_limbs(const IbBinder *binder, const IbPixels *pixels, const IbBoneFit *fits) {
  const IbSkeleton *skeleton = ib_poses_skeleton(binder->poses);
  g_autoptr(GArray) limbs = list_limbs(binder, fits);
  if (limbs->len == 0)
    return g_ptr_array_new();
  IbDigest digest = ib_digest_array(ib_digest_pixels(ib_digest_new("limbs"), pixels), limbs);
  digest = ib_digest_bytes(digest, skeleton->links, skeleton->n * sizeof *skeleton->links);
  digest = ib_digest_bytes(digest, binder->rest, skeleton->n * sizeof *binder->rest);
  digest = ib_digest_bytes(digest, fits, skeleton->n * sizeof *fits);
  digest = ib_digest_word(digest, binder->art->settings.pixel_art);
  GPtrArray *parts = ib_cache_lookup(binder->cache, digest);
  if (!parts) {
    parts = cut_limbs(binder, pixels, fits, limbs);
    ib_cache_insert(binder->cache, digest, parts, (GBoxedCopyFunc)g_ptr_array_ref,
                    (GDestroyNotify)g_ptr_array_unref);
  }
  return parts;
}
