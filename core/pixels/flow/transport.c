/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/transport.h"

/* The differences in each feature that count as much as a distance of one blur. */
#define COLOR_TOLERANCE 0.15f
#define OFFSET_TOLERANCE 0.7f
#define ORIENTATION_TOLERANCE 1.5f

/* The difference, in blurs, between a node that is anchored and one that is not. */
#define ANCHOR_DIFFERENCE 10

/* Two components are unrelated if they exchange less than this share of the mass that each
 * exchanges with its main match. */
#define MIN_COMPONENT_SHARE 0.5f

/* Keeps affinities clear of denormal numbers, which are slow. */
#define MIN_AFFINITY 1e-6f

/* Sinkhorn iterations between the two graphs, and from a graph to itself, which converges
 * sooner. */
#define ITERATIONS 12
#define SELF_ITERATIONS 4

/* Rows are padded to this many columns, so that sums along them run in vector registers. */
#define LANES 8

/* A node's positions in both keys and its features, scaled so that all differences count alike.
 * Directions are as the first key has them. */
#define COORDINATES 4
#define FEATURES (8 + IB_MASS_SCALES)
typedef struct {
  float coordinates[COORDINATES]; /* in the first key, then the second */
  float features[FEATURES];       /* colour, offset, orientation, anchoring and nearby mass */
} Descriptor;

/* The affinities between the nodes of two graphs, row by row. */
typedef struct {
  guint rows, columns, stride;
  float *values;
} Kernel;

struct IbTransport {
  IbArap *araps[2];
  float color_tolerance;
  float mass_ratio; /* a factor on the first graph's masses */
  IbTransportOptions options;
  Kernel kernel;
  float *scalings[2]; /* Sinkhorn's factors on the kernel's rows and columns */
  IbPoint *biases[2]; /* how far each graph would pull its own nodes */
};

static guint padded(guint n) {
  return (n + LANES - 1) / LANES * LANES;
}

IbTransport *ib_transport_new(IbArap *const araps[2]) {
  const IbGraph *a = araps[0]->graph, *b = araps[1]->graph;
  IbTransport *transport = g_new0(IbTransport, 1);
  transport->color_tolerance = COLOR_TOLERANCE / ib_graphs_color_confidence(a, b);
  /* A drawing that is scaled up needs more matches, but one that only gains a hat does not. */
  float area_ratio = glm_pow2(araps[0]->scale * a->spacing / b->spacing);
  transport->mass_ratio =
      glm_clamp((float)b->n_art / a->n_art, MIN(area_ratio, 1), MAX(area_ratio, 1));
  for (int side = 0; side < 2; side++) {
    guint n = araps[side]->graph->n_art;
    transport->araps[side] = araps[side];
    transport->scalings[side] = g_new0(float, padded(n));
    for (guint i = 0; i < n; i++)
      transport->scalings[side][i] = 1;
  }
  return transport;
}

void ib_transport_free(IbTransport *transport) {
  for (int side = 0; side < 2; side++) {
    g_free(transport->scalings[side]);
    g_free(transport->biases[side]);
  }
  g_free(transport->kernel.values);
  g_free(transport);
}

static Descriptor *descriptors_of(const IbTransport *transport, int side) {
  const IbArap *arap = transport->araps[side];
  Descriptor *descriptors = g_new(Descriptor, arap->graph->n_art);
  float per_color = 1 / transport->color_tolerance;
  for (guint i = 0; i < arap->graph->n_art; i++) {
    const IbGraphNode *node = &arap->graph->nodes[i];
    IbPoint at[2];
    at[side] = node->at;
    at[!side] = arap->positions[i];
    for (int key = 0; key < 2; key++)
      at[key] = ib_scale(at[key], 1 / ((float)G_SQRT2 * transport->options.blur *
                                       transport->araps[key]->graph->spacing));
    IbPoint turn = side ? ib_unit(arap->rotations[i]) : ib_point(1, 0),
            offset = ib_scale(ib_mul(node->offset, turn), 1 / OFFSET_TOLERANCE),
            orientation =
                ib_scale(ib_mul(node->orientation, ib_mul(turn, turn)), 1 / ORIENTATION_TOLERANCE);
    IbColor color = ib_color_scale(node->color, per_color);
    descriptors[i] = (Descriptor){{at[0].x, at[0].y, at[1].x, at[1].y},
                                  {color.r, color.g, color.b, offset.x, offset.y, orientation.x,
                                   orientation.y, ANCHOR_DIFFERENCE * arap->is_anchored[i]}};
    for (int k = 0; k < IB_MASS_SCALES; k++)
      descriptors[i].features[FEATURES - 1 - k] =
          node->nearby_mass[k] * transport->options.shape_weight;
  }
  return descriptors;
}

/* Affinity falls as a power of distance, and not as a Gaussian. So it is cheaper to send one limb
 * far than to shift all the art a little, and what the keys have in common stays where it is. */
static Kernel kernel_of(const Descriptor *rows, guint n_rows, const Descriptor *columns,
                        guint n_columns) {
  guint stride = padded(n_columns);
  gsize size = (gsize)n_rows * stride;
  Kernel kernel = {n_rows, n_columns, stride, g_new0(float, size)};
  g_autofree float *transposed = g_new0(float, (gsize)(COORDINATES + FEATURES) * stride);
  for (guint j = 0; j < n_columns; j++)
    for (int k = 0; k < COORDINATES + FEATURES; k++)
      transposed[k * stride + j] =
          k < COORDINATES ? columns[j].coordinates[k] : columns[j].features[k - COORDINATES];

  for (guint i = 0; i < n_rows; i++) {
    Descriptor own = rows[i];
    float *restrict row = kernel.values + (gsize)i * stride;
    for (gsize j = 0; j < n_columns; j++) {
      float spatial = 1, appearance = 1;
      for (gsize k = 0; k < COORDINATES; k++)
        spatial += glm_pow2(transposed[k * stride + j] - own.coordinates[k]);
      for (gsize k = 0; k < FEATURES; k++)
        appearance += glm_pow2(transposed[(COORDINATES + k) * stride + j] - own.features[k]);
      float affinity = MAX(1 / (spatial * appearance), MIN_AFFINITY);
      row[j] = affinity * affinity * affinity;
    }
  }
  return kernel;
}

static const float *row_of(const Kernel *kernel, guint row) {
  return kernel->values + (gsize)row * kernel->stride;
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

/* Art that has moved past the other key's cut edge needs no match. */
static float mass_of(const IbTransport *transport, int side, guint node) {
  const IbArap *arap = transport->araps[side];
  const IbGraph *other = transport->araps[!side]->graph;
  float depth = ib_texture_depth(other->proxy->texture, arap->positions[node]) / other->spacing;
  return arap->graph->nodes[node].mass * (side ? 1 : transport->mass_ratio) *
         CLAMP(1 + depth, 0.001f, 1);
}

static void sinkhorn_step(IbTransport *transport) {
  const Kernel *kernel = &transport->kernel;
  float **scalings = transport->scalings;
  g_autofree float *column_sums = g_new0(float, kernel->stride);
  for (guint i = 0; i < kernel->rows; i++) {
    const float *row = row_of(kernel, i);
    float scaling = scalings[0][i] =
        mass_of(transport, 0, i) /
        (dot(row, scalings[1], kernel->stride) + transport->options.outlier);
    for (guint j = 0; j < kernel->stride; j++)
      column_sums[j] += scaling * row[j];
  }
  for (guint j = 0; j < kernel->columns; j++)
    scalings[1][j] = mass_of(transport, 1, j) / (column_sums[j] + transport->options.outlier);
}

/* A weight for each pair of a component of the first graph and one of the second: 1 if either is
 * the other's main match, and less as they exchange less mass. */
static float *weigh_components(const IbTransport *transport) {
  const IbGraph *a = transport->araps[0]->graph, *b = transport->araps[1]->graph;
  float *shares = g_new0(float, (gsize)a->n_components * b->n_components);
  for (guint i = 0; i < a->n_art; i++)
    for (guint j = 0; j < b->n_art; j++)
      shares[a->nodes[i].component * b->n_components + b->nodes[j].component] +=
          transport->scalings[0][i] * row_of(&transport->kernel, i)[j] * transport->scalings[1][j];

  g_autofree float *most = g_new0(float, a->n_components + b->n_components);
  for (guint i = 0; i < a->n_components * b->n_components; i++) {
    most[i / b->n_components] = MAX(most[i / b->n_components], shares[i]);
    most[a->n_components + i % b->n_components] =
        MAX(most[a->n_components + i % b->n_components], shares[i]);
  }
  for (guint i = 0; i < a->n_components * b->n_components; i++)
    shares[i] = ib_ramp(
        MIN_COMPONENT_SHARE, 1,
        shares[i] / MIN(most[i / b->n_components], most[a->n_components + i % b->n_components]));
  return shares;
}

/* Unrelated components keep an affinity only where they lie on each other, so that an eye that
 * opens takes no piece of the mouth. With NULL weights, a component is related only to itself. */
static void separate_components(Kernel *kernel, const IbGraph *a, const IbGraph *b,
                                const float *component_weights) {
  for (guint i = 0; i < kernel->rows; i++) {
    float *row = kernel->values + (gsize)i * kernel->stride;
    for (guint j = 0; j < kernel->columns; j++) {
      guint own = a->nodes[i].component, other = b->nodes[j].component;
      row[j] *= ib_mix(MAX(row[j], MIN_AFFINITY), 1,
                       component_weights ? component_weights[own * b->n_components + other]
                                         : own == other);
    }
  }
}

/* The mass that a node sends to the nodes of a graph, as the stiffness, and the barycentre of where
 * it goes, as the target. */
static IbPull pull_of(const float *affinities, gsize step, const float *scalings,
                      const IbGraph *graph) {
  IbPull pull = {0};
  for (guint j = 0; j < graph->n_art; j++) {
    float share = affinities[j * step] * scalings[j];
    pull.target = ib_step(pull.target, ib_sub(graph->nodes[j].at, graph->nodes[0].at), share);
    pull.stiffness += share;
  }
  pull.target = ib_step(graph->nodes[0].at, pull.target, 1 / pull.stiffness);
  return pull;
}

static IbPoint *self_biases(const IbGraph *graph, const Descriptor *descriptors) {
  Kernel kernel = kernel_of(descriptors, graph->n_art, descriptors, graph->n_art);
  if (graph->n_components > 1)
    separate_components(&kernel, graph, graph, NULL);
  g_autofree float *scalings = g_new0(float, kernel.stride);
  for (guint i = 0; i < graph->n_art; i++)
    scalings[i] = graph->nodes[i].mass;
  for (int round = 0; round < SELF_ITERATIONS; round++) {
    g_autofree float *before = g_memdup2(scalings, kernel.stride * sizeof *scalings);
    for (guint i = 0; i < graph->n_art; i++)
      scalings[i] = sqrtf(scalings[i] * graph->nodes[i].mass /
                          dot(row_of(&kernel, i), before, kernel.stride));
  }
  IbPoint *biases = g_new(IbPoint, graph->n_art);
  for (guint i = 0; i < graph->n_art; i++)
    biases[i] = ib_sub(pull_of(row_of(&kernel, i), 1, scalings, graph).target, graph->nodes[i].at);
  g_free(kernel.values);
  return biases;
}

void ib_transport_solve(IbTransport *transport, IbTransportOptions options) {
  transport->options = options;
  const IbGraph *graphs[] = {transport->araps[0]->graph, transport->araps[1]->graph};
  g_autofree Descriptor *first = descriptors_of(transport, 0);
  g_autofree Descriptor *second = descriptors_of(transport, 1);
  g_free(transport->kernel.values);
  transport->kernel = kernel_of(first, graphs[0]->n_art, second, graphs[1]->n_art);
  for (int i = 0; i < ITERATIONS; i++)
    sinkhorn_step(transport);
  if (graphs[0]->n_components > 1 && graphs[1]->n_components > 1) {
    g_autofree float *weights = weigh_components(transport);
    separate_components(&transport->kernel, graphs[0], graphs[1], weights);
    for (int i = 0; i < ITERATIONS / 2; i++)
      sinkhorn_step(transport);
  }
  for (int side = 0; side < 2; side++) {
    g_free(transport->biases[side]);
    transport->biases[side] = self_biases(graphs[side], side ? second : first);
  }
}

/* A node's affinities for the other side's nodes lie `step` apart. */
static const float *affinities_of(const Kernel *kernel, int side, guint node, gsize *step) {
  *step = side ? kernel->stride : 1;
  return side ? kernel->values + node : row_of(kernel, node);
}

IbPull *ib_transport_pulls(const IbTransport *transport, int side) {
  const IbArap *arap = transport->araps[side];
  IbPull *pulls = g_new(IbPull, arap->graph->n_art);
  for (guint i = 0; i < arap->graph->n_art; i++) {
    gsize step;
    const float *affinities = affinities_of(&transport->kernel, side, i, &step);
    IbPull pull =
        pull_of(affinities, step, transport->scalings[!side], transport->araps[!side]->graph);
    pulls[i] = (IbPull){ib_sub(pull.target, ib_mul(arap->rotations[i], transport->biases[side][i])),
                        pull.stiffness * transport->scalings[side][i]};
  }
  return pulls;
}

IbNodeMatch *ib_transport_matches(const IbTransport *transport, int side) {
  guint n = transport->araps[side]->graph->n_art;
  IbNodeMatch *matches = g_new0(IbNodeMatch, n);
  for (guint i = 0; i < n; i++) {
    gsize step;
    const float *affinities = affinities_of(&transport->kernel, side, i, &step);
    for (guint j = 0; j < transport->araps[!side]->graph->n_art; j++)
      if (affinities[j * step] > matches[i].score)
        matches[i] = (IbNodeMatch){j, affinities[j * step]};
    matches[i].score = cbrtf(matches[i].score);
  }
  return matches;
}
