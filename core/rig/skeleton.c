/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/skeleton.h"

#include <glib/gi18n-lib.h>

#include "core/geom/order.h"
#include "core/geom/sets.h"
#include "core/model/limits.h"

/* Anchors that are closer than this many pixels come from a double click. */
#define MIN_BONE_LENGTH 0.5f

/* A chain starts near a joint if it is within this fraction of the shorter bone there, or within
 * this many pixels. */
#define NEAR_FRACTION 0.25f
#define NEAR_PIXELS 5

/* It only lay there by chance if some pose takes it this many times as far away. */
#define PARTED 3

/* A candidate for attaching the start of a chain to a bone of another. */
typedef struct {
  guint chain, bone;
  enum {
    ON_TAIL,
    ON_START,
    ON_SHAFT
  } site;
  float cost; /* lower is likelier */
} Attachment;

static gboolean read_chain(const IbPath *path, guint chain, GArray *links, GArray *bones,
                           GError **error) {
  const IbCurve *curve = path->curves->pdata[chain];
  guint before = bones->len, head = 0;
  for (guint i = 1; i < curve->n + (curve->closed ? 1 : 0); i++) {
    IbBone bone = {curve->nodes[head].anchor, curve->nodes[i % curve->n].anchor, -1};
    if (ib_bone_length(&bone) < MIN_BONE_LENGTH)
      continue;
    IbBoneLink link = {.chain = chain, .anchor = head};
    g_array_append_val(links, link);
    g_array_append_val(bones, bone);
    head = i;
  }
  if (bones->len == before)
    return ib_fail(error, IB_ERROR_INPUT,
                   _("The path “%s” has a lone anchor at %.0f, %.0f, and a bone needs two. Add an "
                     "anchor to that chain, or delete it."),
                   path->item.name, curve->nodes[0].anchor.x, curve->nodes[0].anchor.y);
  if (bones->len > IB_MAX_BONES)
    return ib_fail(
        error, IB_ERROR_LIMIT,
        _("The path “%s” has more than the limit of %d bones. Give it anchors at the joints only."),
        path->item.name, IB_MAX_BONES);
  return TRUE;
}

/* How far a chain starts from a site of a bone in a pose, where 1 is just near. */
static float distance_to_site(const IbBone *own, const IbBone *bone, int site) {
  float near = MAX(NEAR_PIXELS, NEAR_FRACTION * MIN(ib_bone_length(own), ib_bone_length(bone)));
  /* The distance to a shaft is doubled, since that is easier to hit by chance. */
  return site == ON_SHAFT
             ? 2 * ib_segment_distance(own->head, bone->head, bone->tail) / near
             : ib_distance(own->head, site == ON_TAIL ? bone->tail : bone->head) / near;
}

static void list_attachments(const IbSkeleton *skeleton, guint chain, guint other,
                             const GPtrArray *poses, GArray *attachments) {
  guint own = skeleton->first_bone[chain];
  for (int site = ON_TAIL; site <= ON_SHAFT; site++) {
    float distance = distance_to_site(&skeleton->bones[own], &skeleton->bones[other], site);
    gboolean holds = distance <= 1 && (site != ON_START || skeleton->links[other].parent < 0);
    for (guint i = 0; holds && poses && i < poses->len; i++) {
      const IbBone *bones = poses->pdata[i];
      holds = distance_to_site(&bones[own], &bones[other], site) <= PARTED;
    }
    g_array_append_vals(attachments, &(Attachment){chain, other, site, site + distance}, holds);
  }
}

static int compare_costs(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const Attachment *)a)->cost, ((const Attachment *)b)->cost);
}

/* Chains that start together stay together: when one finds a parent, so do its siblings. */
static void attach_siblings(IbSkeleton *skeleton, guint *siblings, guint chain, int parent,
                            gboolean on_shaft) {
  for (guint other = 0; other < ib_skeleton_chains(skeleton); other++)
    if (ib_sets_find(siblings, other) == ib_sets_find(siblings, chain)) {
      IbBoneLink *link = &skeleton->links[skeleton->first_bone[other]];
      link->parent = parent;
      link->on_shaft = on_shaft;
    }
}

/* Attaches chains greedily, cheapest first, without making cycles. Returns the disjoint sets of
 * connected chains. */
static guint *join_chains(IbSkeleton *skeleton, const GPtrArray *poses) {
  guint chains = ib_skeleton_chains(skeleton);
  g_autoptr(GArray) attachments = g_array_new(FALSE, FALSE, sizeof(Attachment));
  for (guint chain = 0; chain < chains; chain++)
    for (guint other = 0; other < skeleton->n; other++)
      if (skeleton->links[other].chain != chain)
        list_attachments(skeleton, chain, other, poses, attachments);
  g_array_sort(attachments, compare_costs);

  guint *figures = ib_sets_new(chains);
  g_autofree guint *siblings = ib_sets_new(chains);
  for (const Attachment *attachment = (Attachment *)attachments->data;
       attachment < (Attachment *)attachments->data + attachments->len; attachment++) {
    const IbBoneLink *target = &skeleton->links[attachment->bone];
    if (skeleton->links[skeleton->first_bone[attachment->chain]].parent >= 0 ||
        !ib_sets_join(figures, attachment->chain, target->chain))
      continue;
    attach_siblings(skeleton, siblings, attachment->chain,
                    attachment->site == ON_START ? target->parent : (int)attachment->bone,
                    attachment->site == ON_START ? target->on_shaft : attachment->site == ON_SHAFT);
    if (attachment->site == ON_START)
      ib_sets_join(siblings, attachment->chain, target->chain);
  }
  return figures;
}

static void order_bones(IbSkeleton *skeleton, guint *figures) {
  guint listed = 0;
  for (int k = -1; k < (int)listed; k++) {
    int parent = k < 0 ? -1 : (int)skeleton->parents_first[k];
    for (guint i = 0; i < skeleton->n; i++) {
      IbBoneLink *link = &skeleton->links[i];
      if (link->parent != parent)
        continue;
      skeleton->parents_first[listed++] = i;
      skeleton->bones[i].parent = parent;
      link->figure = ib_sets_find(figures, link->chain);
      if (parent >= 0) {
        link->level = skeleton->links[parent].level + 1;
        skeleton->links[parent].children++;
      }
    }
  }
}

void ib_skeleton_join(IbSkeleton *skeleton, const GPtrArray *poses) {
  for (guint i = 0; i < skeleton->n; i++) {
    IbBoneLink *link = &skeleton->links[i];
    *link = (IbBoneLink){.chain = link->chain,
                         .anchor = link->anchor,
                         .parent = i > skeleton->first_bone[link->chain] ? (int)i - 1 : -1};
  }
  g_autofree guint *figures = join_chains(skeleton, poses);
  order_bones(skeleton, figures);
}

IbSkeleton *ib_skeleton_new(const IbPath *path, GError **error) {
  g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(IbBoneLink));
  g_autoptr(GArray) bones = g_array_new(FALSE, FALSE, sizeof(IbBone));
  g_autofree guint *first_bone = g_new0(guint, path->curves->len + 1);
  for (guint chain = 0; chain < path->curves->len; chain++) {
    if (!read_chain(path, chain, links, bones, error))
      return NULL;
    first_bone[chain + 1] = bones->len;
  }

  IbSkeleton *skeleton = g_new(IbSkeleton, 1);
  *skeleton = (IbSkeleton){.path = path,
                           .n = bones->len,
                           .parents_first = g_new0(guint, bones->len),
                           .first_bone = g_steal_pointer(&first_bone)};
  skeleton->links = g_array_steal(links, NULL);
  skeleton->bones = g_array_steal(bones, NULL);
  ib_skeleton_join(skeleton, NULL);
  return skeleton;
}

void ib_skeleton_free(IbSkeleton *skeleton) {
  g_free(skeleton->links);
  g_free(skeleton->bones);
  g_free(skeleton->parents_first);
  g_free(skeleton->first_bone);
  g_free(skeleton);
}

guint ib_skeleton_bones_before(const IbSkeleton *skeleton, guint chain, guint anchor) {
  const IbBoneLink *links = skeleton->links + skeleton->first_bone[chain];
  guint count = 0;
  while (count < ib_skeleton_chain_size(skeleton, chain) && links[count].anchor < anchor)
    count++;
  return count;
}

gboolean ib_skeleton_are_joined(const IbSkeleton *skeleton, guint a, guint b) {
  const IbBoneLink *first = &skeleton->links[a], *second = &skeleton->links[b];
  return first->parent == (int)b || second->parent == (int)a ||
         (first->parent == second->parent && first->figure == second->figure);
}

float ib_bones_length(const IbBone *bones, guint n) {
  float length = 0;
  for (guint i = 0; i < n; i++)
    length += ib_bone_length(&bones[i]);
  return length;
}

IbPoint ib_bones_point(const IbBone *bones, guint n, float distance, guint *bone) {
  for (*bone = 0; *bone + 1 < n && distance > ib_bone_length(&bones[*bone]); ++*bone)
    distance -= ib_bone_length(&bones[*bone]);
  return ib_step(bones[*bone].head, ib_unit(ib_bone_vector(&bones[*bone])), distance);
}
