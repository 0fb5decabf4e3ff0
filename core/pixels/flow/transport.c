/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/transport.h"

/* Differences that count as much as a distance of one blur. */
#define COLOR_TOLERANCE 0.15f
#define LEAN_TOLERANCE 0.7f
#define GRAIN_TOLERANCE 1.5f

/* The difference, in blurs, between a node that is held and one that is not. */
#define APART 10

/* Of what a mark shares with its main partner, the part below which another is no kin. */
#define LEAST_KIN 0.5f

/* Keeps affinities clear of denormal numbers, which are slow. */
#define LEAST_NEARNESS 1e-6f

/* Of Sinkhorn's iteration, between the nets and within one, where it settles sooner. */
#define SWEEPS 12
#define OWN_SWEEPS 4

/* Rows are padded to this many columns, so that sums along them run in vector registers. */
#define LANES 8

/* A node in the terms of both keys, in units that make all differences count alike. */
#define PLACES 4
#define TRAITS (8 + IB_BULKS)
typedef struct {
  float places[PLACES]; /* in the first key, then the second */
  float traits[TRAITS]; /* colour, lean and grain, as in the first key, a hold, and bulks */
} Profile;

/* Affinities between the nodes of two nets. */
typedef struct {
  guint rows, columns, stride;
  float *values;
} Table;

struct IbTransport {
  IbArap *bends[2];
  float color_tolerance;
  float growth; /* a factor on the first net's masses */
  IbTransportTerms terms;
  Table table;
  float *bids[2];     /* Sinkhorn's factors on its rows and its columns */
  IbPoint *biases[2]; /* how far each net would pull its own nodes */
};

static guint padded(guint n) {
  return (n + LANES - 1) / LANES * LANES;
}

IbTransport *ib_transport_new(IbArap *const bends[2]) {
  const IbGraph *a = bends[0]->net, *b = bends[1]->net;
  IbTransport *transport = g_new0(IbTransport, 1);
  transport->color_tolerance = COLOR_TOLERANCE / ib_graphs_color_trust(a, b);
  /* A drawing that grows needs more partners, but one that only gains a hat does not. */
  float room = glm_pow2(bends[0]->scale * a->spacing / b->spacing);
  transport->growth = glm_clamp((float)b->n_art / a->n_art, MIN(room, 1), MAX(room, 1));
  for (int side = 0; side < 2; side++) {
    guint n = bends[side]->net->n_art;
    transport->bends[side] = bends[side];
    transport->bids[side] = g_new0(float, padded(n));
    for (guint i = 0; i < n; i++)
      transport->bids[side][i] = 1;
  }
  return transport;
}

void ib_transport_free(IbTransport *transport) {
  for (int side = 0; side < 2; side++) {
    g_free(transport->bids[side]);
    g_free(transport->biases[side]);
  }
  g_free(transport->table.values);
  g_free(transport);
}

static Profile *profiles_of(const IbTransport *transport, int side) {
  const IbArap *bend = transport->bends[side];
  Profile *profiles = g_new(Profile, bend->net->n_art);
  float per_color = 1 / transport->color_tolerance;
  for (guint i = 0; i < bend->net->n_art; i++) {
    const IbGraphNode *node = &bend->net->nodes[i];
    IbPoint at[2];
    at[side] = node->at;
    at[!side] = bend->places[i];
    for (int key = 0; key < 2; key++)
      at[key] = ib_scale(at[key], 1 / ((float)G_SQRT2 * transport->terms.blur *
                                       transport->bends[key]->net->spacing));
    IbPoint turn = side ? ib_unit(bend->turns[i]) : ib_point(1, 0),
            lean = ib_scale(ib_mul(node->lean, turn), 1 / LEAN_TOLERANCE),
            grain = ib_scale(ib_mul(node->grain, ib_mul(turn, turn)), 1 / GRAIN_TOLERANCE);
    IbColor color = ib_color_scale(node->color, per_color);
    profiles[i] = (Profile){
        {at[0].x, at[0].y, at[1].x, at[1].y},
        {color.r, color.g, color.b, lean.x, lean.y, grain.x, grain.y, APART * bend->is_held[i]}};
    for (int k = 0; k < IB_BULKS; k++)
      profiles[i].traits[TRAITS - 1 - k] = node->bulks[k] * transport->terms.build;
  }
  return profiles;
}

/* Affinity falls as a power of distance, and not as a Gaussian. So it is cheaper to send one limb
 * far than to shift all the art a little, and what the keys have in common stays where it is. */
static Table table_of(const Profile *rows, guint n_rows, const Profile *columns, guint n_columns) {
  guint stride = padded(n_columns);
  gsize size = (gsize)n_rows * stride;
  Table table = {n_rows, n_columns, stride, g_new0(float, size)};
  g_autofree float *across = g_new0(float, (gsize)(PLACES + TRAITS) * stride);
  for (guint j = 0; j < n_columns; j++)
    for (int k = 0; k < PLACES + TRAITS; k++)
      across[k * stride + j] = k < PLACES ? columns[j].places[k] : columns[j].traits[k - PLACES];

  for (guint i = 0; i < n_rows; i++) {
    Profile own = rows[i];
    float *restrict row = table.values + (gsize)i * stride;
    for (gsize j = 0; j < n_columns; j++) {
      float far = 1, unlike = 1;
      for (gsize k = 0; k < PLACES; k++)
        far += glm_pow2(across[k * stride + j] - own.places[k]);
      for (gsize k = 0; k < TRAITS; k++)
        unlike += glm_pow2(across[(PLACES + k) * stride + j] - own.traits[k]);
      float near = MAX(1 / (far * unlike), LEAST_NEARNESS);
      row[j] = near * near * near;
    }
  }
  return table;
}

static const float *row_of(const Table *table, guint row) {
  return table->values + (gsize)row * table->stride;
}

static float dot(const float *a, const float *b, guint n) {
  float lanes[LANES] = {0}, sum = 0;
  for (gsize i = 0; i < n; i += LANES)
    for (int lane = 0; lane < LANES; lane++)
      lanes[lane] += a[i + lane] * b[i + lane];
  for (int lane = 0; lane < LANES; lane++)
    sum += lanes[lane];
  return sum;
}

/* Art that has gone off the edge of the other key needs no partner. */
static float mass_of(const IbTransport *transport, int side, guint node) {
  const IbArap *bend = transport->bends[side];
  const IbGraph *other = transport->bends[!side]->net;
  float depth = ib_texture_depth(other->study->texture, bend->places[node]) / other->spacing;
  return bend->net->nodes[node].mass * (side ? 1 : transport->growth) * CLAMP(1 + depth, 0.001f, 1);
}

static void sweep(IbTransport *transport) {
  const Table *table = &transport->table;
  float **bids = transport->bids;
  g_autofree float *offers = g_new0(float, table->stride);
  for (guint i = 0; i < table->rows; i++) {
    const float *row = row_of(table, i);
    float bid = bids[0][i] =
        mass_of(transport, 0, i) / (dot(row, bids[1], table->stride) + transport->terms.alone);
    for (guint j = 0; j < table->stride; j++)
      offers[j] += bid * row[j];
  }
  for (guint j = 0; j < table->columns; j++)
    bids[1][j] = mass_of(transport, 1, j) / (offers[j] + transport->terms.alone);
}

/* For each mark of the first net and each of the second, 1 if either is the other's main partner,
 * and less as they share less. */
static float *kinships(const IbTransport *transport) {
  const IbGraph *a = transport->bends[0]->net, *b = transport->bends[1]->net;
  float *shares = g_new0(float, (gsize)a->n_marks * b->n_marks);
  for (guint i = 0; i < a->n_art; i++)
    for (guint j = 0; j < b->n_art; j++)
      shares[a->nodes[i].mark * b->n_marks + b->nodes[j].mark] +=
          transport->bids[0][i] * row_of(&transport->table, i)[j] * transport->bids[1][j];

  g_autofree float *most = g_new0(float, a->n_marks + b->n_marks);
  for (guint i = 0; i < a->n_marks * b->n_marks; i++) {
    most[i / b->n_marks] = MAX(most[i / b->n_marks], shares[i]);
    most[a->n_marks + i % b->n_marks] = MAX(most[a->n_marks + i % b->n_marks], shares[i]);
  }
  for (guint i = 0; i < a->n_marks * b->n_marks; i++)
    shares[i] = ib_ramp(LEAST_KIN, 1,
                        shares[i] / MIN(most[i / b->n_marks], most[a->n_marks + i % b->n_marks]));
  return shares;
}

/* Marks that are not kin keep an affinity only where they lie on each other, so an eye that opens
 * takes no piece of the mouth. With no `kinships`, a mark is kin to itself alone. */
static void estrange(Table *table, const IbGraph *a, const IbGraph *b, const float *kinships) {
  for (guint i = 0; i < table->rows; i++) {
    float *row = table->values + (gsize)i * table->stride;
    for (guint j = 0; j < table->columns; j++) {
      guint own = a->nodes[i].mark, other = b->nodes[j].mark;
      row[j] *= ib_mix(MAX(row[j], LEAST_NEARNESS), 1,
                       kinships ? kinships[own * b->n_marks + other] : own == other);
    }
  }
}

/* The sum of what a node shares with the nodes of a net, and their centre by those shares. */
static IbPull pull_of(const float *affinities, gsize step, const float *bids, const IbGraph *net) {
  IbPull pull = {0};
  for (guint j = 0; j < net->n_art; j++) {
    float share = affinities[j * step] * bids[j];
    pull.target = ib_step(pull.target, ib_sub(net->nodes[j].at, net->nodes[0].at), share);
    pull.firmness += share;
  }
  pull.target = ib_step(net->nodes[0].at, pull.target, 1 / pull.firmness);
  return pull;
}

static IbPoint *own_biases(const IbGraph *net, const Profile *profiles) {
  Table table = table_of(profiles, net->n_art, profiles, net->n_art);
  if (net->n_marks > 1)
    estrange(&table, net, net, NULL);
  g_autofree float *bids = g_new0(float, table.stride);
  for (guint i = 0; i < net->n_art; i++)
    bids[i] = net->nodes[i].mass;
  for (int round = 0; round < OWN_SWEEPS; round++) {
    g_autofree float *before = g_memdup2(bids, table.stride * sizeof *bids);
    for (guint i = 0; i < net->n_art; i++)
      bids[i] = sqrtf(bids[i] * net->nodes[i].mass / dot(row_of(&table, i), before, table.stride));
  }
  IbPoint *biases = g_new(IbPoint, net->n_art);
  for (guint i = 0; i < net->n_art; i++)
    biases[i] = ib_sub(pull_of(row_of(&table, i), 1, bids, net).target, net->nodes[i].at);
  g_free(table.values);
  return biases;
}

void ib_transport_solve(IbTransport *transport, IbTransportTerms terms) {
  transport->terms = terms;
  const IbGraph *nets[] = {transport->bends[0]->net, transport->bends[1]->net};
  g_autofree Profile *first = profiles_of(transport, 0);
  g_autofree Profile *second = profiles_of(transport, 1);
  g_free(transport->table.values);
  transport->table = table_of(first, nets[0]->n_art, second, nets[1]->n_art);
  for (int i = 0; i < SWEEPS; i++)
    sweep(transport);
  if (nets[0]->n_marks > 1 && nets[1]->n_marks > 1) {
    g_autofree float *kin = kinships(transport);
    estrange(&transport->table, nets[0], nets[1], kin);
    for (int i = 0; i < SWEEPS / 2; i++)
      sweep(transport);
  }
  for (int side = 0; side < 2; side++) {
    g_free(transport->biases[side]);
    transport->biases[side] = own_biases(nets[side], side ? second : first);
  }
}

/* A node's affinities for the other side's nodes lie `step` apart. */
static const float *affinities_of(const Table *table, int side, guint node, gsize *step) {
  *step = side ? table->stride : 1;
  return side ? table->values + node : row_of(table, node);
}

IbPull *ib_transport_pulls(const IbTransport *transport, int side) {
  const IbArap *bend = transport->bends[side];
  IbPull *pulls = g_new(IbPull, bend->net->n_art);
  for (guint i = 0; i < bend->net->n_art; i++) {
    gsize step;
    const float *affinities = affinities_of(&transport->table, side, i, &step);
    IbPull pull = pull_of(affinities, step, transport->bids[!side], transport->bends[!side]->net);
    pulls[i] = (IbPull){ib_sub(pull.target, ib_mul(bend->turns[i], transport->biases[side][i])),
                        pull.firmness * transport->bids[side][i]};
  }
  return pulls;
}

IbPartner *ib_transport_partners(const IbTransport *transport, int side) {
  guint n = transport->bends[side]->net->n_art;
  IbPartner *partners = g_new0(IbPartner, n);
  for (guint i = 0; i < n; i++) {
    gsize step;
    const float *affinities = affinities_of(&transport->table, side, i, &step);
    for (guint j = 0; j < transport->bends[!side]->net->n_art; j++)
      if (affinities[j * step] > partners[i].likeness)
        partners[i] = (IbPartner){j, affinities[j * step]};
    partners[i].likeness = cbrtf(partners[i].likeness);
  }
  return partners;
}
