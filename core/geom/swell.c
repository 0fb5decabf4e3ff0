/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/swell.h"

#include "core/geom/curve.h"

typedef struct {
  IbPoint centre;
  float radius;
} Disc;

static void add_point(GArray *outline, Disc disc, float angle) {
  IbPoint point = ib_add(disc.centre, ib_polar(disc.radius, angle));
  if (outline->len == 0 ||
      ib_distance(point, g_array_index(outline, IbPoint, outline->len - 1)) > 1e-3f)
    g_array_append_val(outline, point);
}

/* Adds an arc of the disc. On the inside of a sharp bend the arc would cut into the stroke, so
 * there the outline passes through the centre instead. */
static void add_arc(GArray *outline, Disc disc, float from, float sweep) {
  float step = 2 * acosf(1 - IB_FLATNESS / MAX(disc.radius, 2 * IB_FLATNESS));
  if (fabsf(sweep) < step) {
    add_point(outline, disc, from + sweep / 2);
    return;
  }
  int steps = sweep > 0 ? (int)ceilf(sweep / step) : 1;
  add_point(outline, disc, from);
  if (sweep < 0)
    add_point(outline, (Disc){disc.centre, 0}, 0);
  for (int i = 1; i <= steps; i++)
    add_point(outline, disc, from + sweep * i / steps);
}

/* Adds the corners of a butt or square cap, at the end of a line that runs towards `heading`. */
static void add_flat_cap(GArray *outline, Disc disc, float heading, IbCap cap) {
  Disc beyond = {ib_add(disc.centre, ib_polar(cap == IB_CAP_SQUARE ? disc.radius : 0, heading)),
                 disc.radius};
  add_point(outline, disc, heading - IB_PI / 2);
  add_point(outline, beyond, heading - IB_PI / 2);
  add_point(outline, beyond, heading + IB_PI / 2);
  add_point(outline, disc, heading + IB_PI / 2);
}

/* The angle at the first disc's centre between the second's centre and the point where their common
 * tangent touches. */
static float tangent_angle(Disc from, Disc to) {
  return acosf((from.radius - to.radius) / ib_distance(from.centre, to.centre));
}

static gboolean contains(Disc outer, Disc inner) {
  return ib_distance(outer.centre, inner.centre) + inner.radius <= outer.radius + 1e-3f;
}

/* Lists a disc for each point, but for those that lie inside a neighbour and so have no common
 * tangent with it. */
static GArray *list_discs(const IbLine *line, float radius, const float *pressure) {
  GArray *discs = g_array_new(FALSE, FALSE, sizeof(Disc));
  for (guint i = 0; i <= ib_line_edges(line); i++) {
    Disc disc = {ib_line_point(line, i), radius * pressure[i % line->n]};
    while (discs->len > 0 && contains(disc, g_array_index(discs, Disc, discs->len - 1)))
      g_array_set_size(discs, discs->len - 1);
    if (discs->len == 0 || !contains(g_array_index(discs, Disc, discs->len - 1), disc))
      g_array_append_val(discs, disc);
  }
  return discs;
}

/* The disc at a step of the walk to the far end of the line and back, which takes `steps`. */
static Disc disc_on_walk(const GArray *discs, guint steps, guint step) {
  step %= steps;
  return g_array_index(discs, Disc, MIN(step, steps - step));
}

IbLine *ib_line_swell(const IbLine *line, float radius, const float *pressure, IbCap cap) {
  g_autoptr(GArray) discs = list_discs(line, radius, pressure);
  g_autoptr(GArray) outline = g_array_new(FALSE, FALSE, sizeof(IbPoint));
  guint steps = 2 * (discs->len - 1);
  if (steps == 0)
    add_arc(outline, g_array_index(discs, Disc, 0), 0, 2 * G_PI);

  for (guint i = 0; i < steps; i++) {
    Disc before = disc_on_walk(discs, steps, i + steps - 1), disc = disc_on_walk(discs, steps, i),
         after = disc_on_walk(discs, steps, i + 1);
    float in = ib_angle(ib_sub(disc.centre, before.centre)),
          out = ib_angle(ib_sub(after.centre, disc.centre));
    gboolean is_end = i % (steps / 2) == 0;
    float bend = is_end ? G_PI : remainderf(out - in, 2 * G_PI);
    if (is_end && cap != IB_CAP_ROUND && !line->closed)
      add_flat_cap(outline, disc, in, cap);
    else
      add_arc(outline, disc, in - tangent_angle(before, disc),
              bend + tangent_angle(before, disc) - tangent_angle(disc, after));
  }
  g_autoptr(IbLine) all = ib_line_new((IbPoint *)outline->data, outline->len, TRUE);
  return ib_line_simplify(all, IB_FLATNESS / 4);
}
