/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/piece-bones.h"

#include <string.h>

#include "core/rig/limb-list.h"
#include "core/rig/piece-contacts.h"
#include "core/rig/piece-fill.h"
#include "core/rig/piece-runs.h"

/* The weights of the energy, whose unit is the spread of a piece of average size. They were fitted
 * to sixteen model-labelled cut-outs. The gains are for filling a bone and the place
 * beyond it, and the costs for a contact that parts, for each bone of a piece, and for showing more
 * than one limb. */
#define ALONG_GAIN 1.5f
#define BEYOND_GAIN 1.1f
#define CONTACT_COST 0.45f
#define BONE_COST 0.5f
#define DRAWING_COST 1

/* Two bones that are joined surely part a contact that is this many radii from their joint. They
 * part one that covers a whole piece by the second share, wherever it is. */
#define JOINT_RADII 5
#define COVERED_PARTING 0.33f

/* The spread of a thing in a hand counts as at most this. */
#define HELD_SPREAD 0.8f

/* A piece that has this share of its art on the trunk is worn, as a cape or a tail is. A hand then
 * holds it only if it is on the next layer. */
#define WORN 0.12f

/* The temperature starts at 1, and falls by this factor in each sweep over the pieces. */
#define COOLING 0.75f
#define SWEEPS 16

/* A label that is less probable than this has no effect on other pieces. */
#define IMPROBABLE 1e-3f

typedef struct {
  IbPieceShape shape;
  float weight;        /* of its spread; a small piece says little by its shape */
  IbFill *fills;       /* of each bone */
  GArray *labels;      /* IbBoneSet: those that it may take */
  float *beliefs;      /* the probability of each */
  float *claims;       /* the probability that it is on each bone */
  gboolean is_settled; /* it has one label left */
  gboolean is_drawing; /* it shows several limbs */
  /* The user has put it on a bone. The bones that it was drawn for are still no other piece's. */
  gboolean is_attached;
} Node;

typedef struct {
  const IbSkeleton *skeleton;
  const IbCapsule *capsules;
  Node *nodes;
  guint n;
  GArray *contacts; /* IbContact */
  guint trunk;      /* the chain of the spine */
} Field;

static IbBoneSet *label_at(const Node *node, guint index) {
  return &g_array_index(node->labels, IbBoneSet, index);
}

/* Sets the beliefs to the Boltzmann distribution of the labels' energies. */
static void believe(const Field *field, Node *node, const float *energies, float temperature) {
  float least = G_MAXFLOAT, sum = 0;
  for (guint i = 0; i < node->labels->len; i++)
    least = MIN(least, energies[i]);
  for (guint i = 0; i < node->labels->len; i++)
    sum += node->beliefs[i] = expf((least - energies[i]) / temperature);
  memset(node->claims, 0, field->skeleton->n * sizeof *node->claims);
  for (guint i = 0; i < node->labels->len; i++) {
    const GArray *bones = label_at(node, i)->bones;
    node->beliefs[i] /= sum;
    for (guint k = 0; k < bones->len; k++)
      node->claims[g_array_index(bones, guint, k)] += node->beliefs[i];
  }
}

/* Takes over the label, and makes it the node's only one. */
static void settle(const Field *field, Node *node, IbBoneSet label) {
  g_array_set_size(node->labels, 0);
  g_array_append_val(node->labels, label);
  believe(field, node, &(float){0}, 1);
  node->is_settled = TRUE;
}

static IbBoneSet given_label(const Field *field, const IbRigPiece *piece) {
  GArray *bones = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint b = 0; b < field->skeleton->n; b++)
    g_array_append_vals(
        bones, &b, piece->attached >= 0 ? piece->attached == (int)b : piece->inherited[b].moves);
  return (IbBoneSet){bones, 0};
}

/* 1 if a piece is clear of those on the trunk, falling to 0 if it is worn. */
static float measure_looseness(const Field *field, guint index) {
  const guint *starts = field->skeleton->first_bone + field->trunk;
  float worn = 0;
  for (guint i = 0; i < field->contacts->len; i++) {
    const IbContact *contact = &g_array_index(field->contacts, IbContact, i);
    for (guint b = starts[0]; contact->piece == index && b < starts[1]; b++)
      worn = MAX(worn, contact->share * field->nodes[contact->other].claims[b]);
  }
  return 1 - ib_ramp(WORN / 2, WORN, worn);
}

/* Whether a bone ends a limb that starts nearer to the top of the spine than to the hips. */
static gboolean is_hand(const Field *field, guint bone) {
  const IbSkeleton *skeleton = field->skeleton;
  const guint *starts = skeleton->first_bone;
  guint chain = skeleton->links[bone].chain;
  const IbBone *base = &field->capsules[starts[field->trunk]].bone;
  return chain != field->trunk &&
         ib_project(field->capsules[starts[chain]].bone.head, base->head, base->tail) > 0.5f;
}

static void init_node(const Field *field, Node *node, const IbRigPiece *piece) {
  *node = (Node){ib_piece_shape_measure(piece->mesh),
                 .fills = ib_measure_fills(piece, field->skeleton, field->capsules),
                 .labels = g_array_new(FALSE, FALSE, sizeof(IbBoneSet)),
                 .claims = g_new0(float, field->skeleton->n), .is_attached = piece->attached >= 0};
  g_array_set_clear_func(node->labels, (GDestroyNotify)ib_bone_set_clear);
  ib_list_runs(&node->shape, field->skeleton, field->capsules, node->labels);
  node->beliefs = g_new0(float, node->labels->len);
  if (piece->attached >= 0 || piece->inherited)
    settle(field, node, given_label(field, piece));
}

static void clear_node(Node *node) {
  ib_piece_shape_clear(&node->shape);
  g_free(node->fills);
  g_array_unref(node->labels);
  g_free(node->beliefs);
  g_free(node->claims);
}

/* What a bone gains by this piece, given the share of it that the others are expected to leave. A
 * drawing of several limbs was cut out for none, and shares its bones, as with a shirt. */
static float gain_of(const Field *field, const Node *node, guint bone) {
  IbFill fill = node->fills[bone];
  for (guint i = 0; fill.along + fill.beyond > 0 && i < field->n; i++) {
    const Node *other = &field->nodes[i];
    float claim =
        other == node || other->is_drawing ? 0 : MAX(other->claims[bone], other->is_attached);
    fill.along *= 1 - claim * other->fills[bone].along;
    fill.beyond *= 1 - claim * other->fills[bone].beyond;
  }
  return ALONG_GAIN * fill.along + BEYOND_GAIN * fill.beyond - BONE_COST;
}

static float own_energy(const Field *field, const Node *node, const IbBoneSet *label) {
  float energy = node->weight * label->spread;
  for (guint i = 0; i < label->bones->len; i++)
    energy -= gain_of(field, node, g_array_index(label->bones, guint, i));
  return energy;
}

/* From 0 to 1: how surely two bones pull a contact apart. They hold it together at their joint. */
static float parting(const Field *field, guint a, guint b, const IbContact *contact) {
  const IbBoneLink *links = field->skeleton->links;
  if (links[a].parent != (int)b && links[b].parent != (int)a)
    return a != b;
  const IbCapsule *child = &field->capsules[links[a].parent == (int)b ? a : b];
  float radii = ib_distance(contact->point, child->bone.head) / child->radius;
  return MIN(radii / JOINT_RADII + COVERED_PARTING * contact->share * contact->share, 1);
}

/* Adds the expected cost of a contact with another node to the energy of each label. */
static void add_contact(const Field *field, const Node *node, const Node *other,
                        const IbContact *contact, float *energies) {
  for (guint k = 0; k < other->labels->len; k++) {
    if (other->beliefs[k] < IMPROBABLE)
      continue;
    guint b = ib_bone_set_nearest(label_at(other, k), field->capsules, contact->point);
    for (guint i = 0; i < node->labels->len; i++) {
      guint a = ib_bone_set_nearest(label_at(node, i), field->capsules, contact->point);
      energies[i] +=
          CONTACT_COST * contact->strength * other->beliefs[k] * parting(field, a, b, contact);
    }
  }
}

/* A thing that a hand holds may have any shape, and lie across other limbs. Takes the spread off
 * the label that has just the last bone of a limb, as far as the other piece is on that. */
static void add_grip(const Field *field, const Node *node, const Node *other,
                     const IbContact *contact, float looseness, float *gains) {
  for (guint k = 0; k < other->labels->len; k++) {
    guint b = ib_bone_set_nearest(label_at(other, k), field->capsules, contact->point);
    float hold = ABS((int)contact->other - (int)contact->piece) == 1 ? 1
                 : is_hand(field, b)                                 ? looseness
                                                                     : 0;
    for (guint i = 0; field->skeleton->links[b].children == 0 && i < node->labels->len; i++) {
      const IbBoneSet *label = label_at(node, i);
      if (label->bones->len == 1 && g_array_index(label->bones, guint, 0) == b)
        gains[i] += hold * other->beliefs[k];
    }
  }
}

/* A staff that is in a hand only stands on the foot that it touches. */
static void prefer_hands(const Field *field, const Node *node, float *grips) {
  float held = 0;
  for (int pass = 0; pass < 2; pass++)
    for (guint i = 0; i < node->labels->len; i++) {
      if (is_hand(field, g_array_index(label_at(node, i)->bones, guint, 0)))
        held = MAX(held, MIN(grips[i], 1));
      else if (pass == 1)
        grips[i] *= 1 - held;
    }
}

static void update(const Field *field, guint index, float temperature) {
  Node *node = &field->nodes[index];
  g_autofree float *energies = g_new0(float, node->labels->len);
  g_autofree float *grips = g_new0(float, node->labels->len);
  float looseness = measure_looseness(field, index);
  for (guint i = 0; i < field->contacts->len; i++) {
    const IbContact *contact = &g_array_index(field->contacts, IbContact, i);
    if (contact->piece == index || contact->other == index)
      add_contact(field, node, &field->nodes[contact->piece + contact->other - index], contact,
                  energies);
    if (contact->piece == index)
      add_grip(field, node, &field->nodes[contact->other], contact, looseness, grips);
  }
  prefer_hands(field, node, grips);
  for (guint i = 0; i < node->labels->len; i++)
    energies[i] +=
        own_energy(field, node, label_at(node, i)) -
        MIN(grips[i], 1) * node->weight * MAX(label_at(node, i)->spread - HELD_SPREAD, 0);
  believe(field, node, energies, temperature);
}

static void anneal(const Field *field) {
  for (int sweep = 0; sweep < SWEEPS; sweep++)
    for (guint i = 0; i < field->n; i++)
      if (!field->nodes[i].is_settled)
        update(field, i, powf(COOLING, sweep));
}

static const IbBoneSet *best_label(const Node *node) {
  guint best = 0;
  for (guint i = 1; i < node->labels->len; i++)
    best = node->beliefs[i] > node->beliefs[best] ? i : best;
  return label_at(node, best);
}

/* The label that suits the piece best, whatever it touches. */
static const IbBoneSet *best_alone(const Field *field, const Node *node) {
  const IbBoneSet *best = label_at(node, 0);
  for (guint i = 1; i < node->labels->len; i++)
    if (own_energy(field, node, label_at(node, i)) < own_energy(field, node, best))
      best = label_at(node, i);
  return best;
}

/* Returns a label with the run that the piece holds of each further chain, where that
 * lowers its energy. */
static IbBoneSet add_limbs(const Field *field, const Node *node, const IbRigPiece *piece,
                           const IbBoneSet *base) {
  const guint *starts = field->skeleton->first_bone;
  IbBoneSet label = {g_array_ref(base->bones), base->spread};
  guint own = field->skeleton->links[g_array_index(label.bones, guint, 0)].chain;
  for (guint chain = 0; chain < ib_skeleton_chains(field->skeleton); chain++) {
    guint first = starts[chain], end = starts[chain + 1];
    while (first < end && !ib_piece_holds(piece, first))
      first++;
    while (first < end && !ib_piece_holds(piece, end - 1))
      end--;
    if (chain == own || first == end)
      continue;
    IbBoneSet wider = ib_bone_set_new(&node->shape, field->capsules, &label, first, end - 1);
    gboolean is_better = own_energy(field, node, &wider) < own_energy(field, node, &label);
    ib_bone_set_clear(is_better ? &label : &wider);
    label = is_better ? wider : label;
  }
  return label;
}

/* Settles the pieces that are drawings of several limbs, and returns whether there are any. */
static gboolean find_drawings(const Field *field, const IbRigPiece *pieces) {
  gboolean found = FALSE;
  for (guint i = 0; i < field->n; i++) {
    Node *node = &field->nodes[i];
    if (node->is_settled)
      continue;
    const IbBoneSet *alone = best_alone(field, node);
    IbBoneSet label = add_limbs(field, node, &pieces[i], alone);
    node->is_drawing =
        own_energy(field, node, &label) + DRAWING_COST < own_energy(field, node, alone);
    if (node->is_drawing)
      settle(field, node, label);
    else
      ib_bone_set_clear(&label);
    found |= node->is_drawing;
  }
  return found;
}

/* A jointed limb that has no piece is drawn on the largest one that holds it. A single bone with no
 * piece is more likely that of a hidden prop. */
static void adopt_limb(const Field *field, const IbRigPiece *pieces, guint first, guint end) {
  int host = -1;
  for (guint i = 0; end > first + 1 && i < field->n; i++)
    if (pieces[i].attached < 0 && !pieces[i].inherited && ib_piece_holds(&pieces[i], first) &&
        ib_piece_holds(&pieces[i], first + 1) &&
        (host < 0 || field->nodes[i].shape.area > field->nodes[host].shape.area))
      host = (int)i;
  for (guint b = first; host >= 0 && b < end; b++)
    pieces[host].fits[b].moves = TRUE;
}

/* A drawing also has the bones that no piece took, as its lines may be too open to hold them. */
static void set_moves(const Field *field, const IbRigPiece *pieces) {
  g_autofree gboolean *is_taken = g_new0(gboolean, field->skeleton->n);
  for (guint i = 0; i < field->n; i++) {
    const GArray *bones = best_label(&field->nodes[i])->bones;
    for (const guint *b = (guint *)bones->data; b < (guint *)bones->data + bones->len; b++)
      is_taken[*b] = pieces[i].fits[*b].moves = TRUE;
  }
  for (guint i = 0; i < field->n; i++)
    for (guint b = 0; field->nodes[i].is_drawing && b < field->skeleton->n; b++)
      pieces[i].fits[b].moves |= !is_taken[b];
  const guint *starts = field->skeleton->first_bone;
  for (guint chain = 0; chain < ib_skeleton_chains(field->skeleton); chain++) {
    gboolean has_piece = FALSE;
    for (guint b = starts[chain]; b < starts[chain + 1]; b++) {
      has_piece |= is_taken[b];
      for (guint i = 0; i < field->n; i++)
        has_piece |= field->nodes[i].is_attached && ib_piece_holds(&pieces[i], b);
    }
    if (!has_piece)
      adopt_limb(field, pieces, starts[chain], starts[chain + 1]);
  }
}

static guint find_trunk(const IbSkeleton *skeleton, const IbBone *rest, const IbCapsule *capsules) {
  g_autofree IbBoneFit *fits = g_new(IbBoneFit, skeleton->n);
  for (guint b = 0; b < skeleton->n; b++)
    fits[b] = (IbBoneFit){.radius = capsules[b].radius, .moves = TRUE};
  return skeleton->links[ib_find_trunk(skeleton, rest, fits)].chain;
}

void ib_choose_piece_bones(const IbRigPiece *pieces, guint n, const IbSkeleton *skeleton,
                           const IbBone *rest) {
  /* A figure's only piece has all the bones. */
  if (n == 1 && pieces->attached < 0 && !pieces->inherited) {
    for (guint b = 0; b < skeleton->n; b++)
      pieces->fits[b].moves = TRUE;
    return;
  }
  g_autofree Node *nodes = g_new0(Node, n);
  g_autoptr(GArray) contacts = ib_list_contacts(pieces, n);
  g_autofree IbCapsule *capsules = ib_measure_capsules(pieces, n, skeleton, rest);
  Field field = {skeleton, capsules, nodes, n, contacts, find_trunk(skeleton, rest, capsules)};
  float area = 0;
  for (guint i = 0; i < n; i++) {
    init_node(&field, &nodes[i], &pieces[i]);
    area += nodes[i].shape.area;
  }
  for (guint i = 0; i < n; i++)
    nodes[i].weight = MIN(sqrtf(nodes[i].shape.area * skeleton->n / area), 1);
  anneal(&field);
  if (find_drawings(&field, pieces))
    anneal(&field);
  set_moves(&field, pieces);
  for (guint i = 0; i < n; i++)
    clear_node(&nodes[i]);
}
