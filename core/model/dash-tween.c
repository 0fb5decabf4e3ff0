/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/dash-tween.h"

/* A share of a closed stroke's length or of a period. Anything nearer to its end is at that end. */
#define AT_END 1e-5

/* The part of a key's stroke that the drawn line shows. */
typedef struct {
  IbDashes dashes;    /* as they run along the drawn line */
  double length;      /* pixels */
  double seam, shift; /* the `u` at which the line passes a closed stroke's start, and the pixels
                       * by which the pattern jumps there */
} Part;

static Part part_of(const IbStroke *stroke, const double ends[2]) {
  double whole = stroke->measure->length;
  double lap = stroke->line->closed ? floor(MIN(ends[0], ends[1]) + AT_END) : 0;
  double from = ends[0] - lap, to = ends[1] - lap;
  Part part = {.dashes = stroke->style.pen.dashes, .length = fabs(to - from) * whole};
  if (part.dashes.n == 0)
    return part;
  if (stroke->line->closed && MAX(from, to) > 1 + AT_END) {
    part.seam = (1 - from) / (to - from);
    part.shift = remainder(-whole, ib_dashes_period(&part.dashes));
  }
  part.dashes.offset += (float)((from > 1 + AT_END ? from - 1 : from) * whole);
  if (to < from)
    part.dashes = ib_dashes_reverse(&part.dashes);
  return part;
}

/* The place along the line, from 0 to 1, at which the dashes should keep still. It is nearer to
 * the end that moves less, so a line that grows at one end leaves its old dashes alone. */
static double find_anchor(const IbStroke *const strokes[2], const double *const ends[2]) {
  double moves[2];
  for (int end = 0; end < 2; end++)
    moves[end] = ib_distance(ib_measure_point(strokes[0]->measure, ends[0][end]),
                             ib_measure_point(strokes[1]->measure, ends[1][end]));
  return moves[0] + moves[1] > 0 ? moves[0] / (moves[0] + moves[1]) : 0.5;
}

/* A part's place in its pattern, in periods. */
typedef struct {
  double start, count, shift;
} Phase;

/* The pixels since a dash last began, at that position in the pattern. */
static double depth_at(const IbDashes *dashes, double position) {
  double period = ib_dashes_period(dashes),
         depth = position - floor(position / period + AT_END) * period;
  for (guint i = 0; i + 2 < dashes->n; i += 2) {
    double pitch = dashes->lengths[i] + dashes->lengths[i + 1];
    if (depth < pitch - AT_END * period)
      break;
    depth -= pitch;
  }
  return MAX(depth, 0);
}

/* Adds a key's share of the ramps at the ends. A ramp is `width` pixels long, but no longer than
 * the key's own last dash reaches in, since the key shows that dash whole. */
static void add_ramps(IbDashBreaks *breaks, const IbDashes *dashes, const Part *part, float width,
                      float share) {
  IbDashes backwards = ib_dashes_reverse(dashes);
  double depths[2] = {depth_at(&backwards, backwards.offset),
                      depth_at(dashes, dashes->offset + part->length + part->shift)};
  for (int end = 0; end < 2; end++)
    breaks->ramps[end] += (float)(share * MIN(depths[end], width) / ib_dashes_period(dashes));
}

/* Blends two parts, neither of which is a point, on to a line of `length` pixels. `cap` is the
 * width in pixels of a cap that reaches past its dash, or 0. */
static void blend_parts(IbDrawnStroke *drawn, const Part parts[2], double anchor, float t,
                        double length, float cap) {
  IbDashes pair[2] = {parts[0].dashes, parts[1].dashes};
  ib_dashes_pair(pair, parts[1].length / parts[0].length);
  Phase phases[2];
  for (int key = 0; key < 2; key++) {
    double period = ib_dashes_period(&pair[key]);
    phases[key] =
        (Phase){pair[key].offset / period, parts[key].length / period, parts[key].shift / period};
    add_ramps(&drawn->dash_breaks, &pair[key], &parts[key], cap, key ? t : 1 - t);
    pair[key] = ib_dashes_scale(&pair[key], 1 / period);
    drawn->dash_breaks.seams[key].u = (float)parts[key].seam;
    drawn->dash_breaks.seams[key].shift = (float)((key ? t : 1 - t) * phases[key].shift);
  }
  double added = phases[1].count - phases[0].count;
  double slide = remainder(phases[1].start - phases[0].start + anchor * added, 1) - anchor * added;
  double start = phases[0].start + t * slide, period = length / (phases[0].count + t * added);

  IbDashes unit = {.n = pair[0].n, .offset = (float)(start - floor(start))};
  for (guint i = 0; i < unit.n; i++)
    unit.lengths[i] = ib_mix(pair[0].lengths[i], pair[1].lengths[i], t);
  drawn->style.pen.dashes = ib_dashes_scale(&unit, period);
  drawn->dash_breaks.ramps[2] = (float)(2 * MIN(t, 1 - t) * cap / period);
}

void ib_tween_dashes(IbDrawnStroke *drawn, const double ends[2][2], float t) {
  const IbStroke *const strokes[2] = {drawn->from ? drawn->from : drawn->to,
                                      drawn->to ? drawn->to : drawn->from};
  g_assert(strokes[0] && strokes[1]);
  if (drawn->style.pen.dashes.n == 0)
    return;
  const double *const own_ends[2] = {ends[!drawn->from], ends[drawn->to != NULL]};
  Part parts[2] = {part_of(strokes[0], own_ends[0]), part_of(strokes[1], own_ends[1])};

  /* A solid stroke or a point has no dashes to keep in place, so it follows its partner's. */
  for (int key = 0; key < 2; key++) {
    gboolean is_solid = parts[key].dashes.n == 0 && ib_style_has_outline(&strokes[key]->style);
    if (parts[key].length == 0 || parts[key].dashes.n == 0)
      parts[key] = parts[!key];
    if (is_solid)
      parts[key].dashes = (IbDashes){0};
  }
  double length = ib_line_length(drawn->line);
  if (length == 0 || parts[0].length == 0 || parts[0].dashes.n + parts[1].dashes.n == 0)
    return;
  const IbPen *pen = &drawn->style.pen;
  float cap = pen->cap == IB_CAP_BUTT ? 0 : pen->width;
  blend_parts(drawn, parts, find_anchor(strokes, own_ends), t, length, cap);

  /* A stroke with no partner has whole ramps, once it is trimmed by that much. */
  for (int end = 0; end < 2 && (!drawn->from || !drawn->to); end++) {
    double trimmed = fabs(remainder(own_ends[0][end], 1)) * strokes[0]->measure->length;
    drawn->dash_breaks.ramps[end] = (float)(MIN(trimmed, cap) / ib_dashes_period(&pen->dashes));
  }
}

IbDrawnStroke ib_drawn_stroke_from_seam(const IbDrawnStroke *drawn) {
  IbDrawnStroke copy = *drawn;
  IbDashes dashes = drawn->style.pen.dashes;
  const IbDashBreaks *breaks = &drawn->dash_breaks;
  int greater = fabsf(breaks->seams[1].shift) > fabsf(breaks->seams[0].shift);
  if (drawn->line->closed && breaks->seams[greater].shift != 0) {
    g_autoptr(IbMeasure) measure = ib_measure_new(drawn->line);
    double start = breaks->seams[greater].u * measure->length;
    copy.line = ib_dash_line((IbDash){start, start + measure->length, 1}, measure, drawn->pressure,
                             &copy.pressure);
    dashes.offset += (float)(start + (breaks->seams[0].shift + breaks->seams[1].shift) *
                                         ib_dashes_period(&dashes));
  } else {
    copy.line = ib_line_copy(drawn->line);
    copy.pressure = g_memdup2(drawn->pressure, drawn->line->n * sizeof *drawn->pressure);
  }
  dashes.offset = dashes.n > 0 ? (float)remainder(dashes.offset, ib_dashes_period(&dashes)) : 0;
  copy.style.pen.dashes = ib_dashes_new(dashes.lengths, dashes.n, dashes.offset);
  copy.dash_breaks = (IbDashBreaks){0};
  return copy;
}
