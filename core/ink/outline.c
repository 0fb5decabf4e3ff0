/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/outline.h"

#include "core/image/color-stats.h"
#include "core/ink/caps.h"
#include "core/ink/color.h"
#include "core/ink/dashes.h"
#include "core/ink/pressure.h"

/* Cross-sections are this many pixels apart, within these limits on their number. */
#define SPACING 5
#define ROUGH_SPACING 15
#define MIN_SECTIONS 12
#define MAX_SECTIONS 64

/* The same for the points at which other ink is sought under a line. */
#define CROSSING_SPACING 0.5
#define MAX_CROSSING_SAMPLES 4000

/* Sections keep this many pixels from the ends, where a butt cap leaves only half the ink. */
#define INSET 1.5

/* The quantile of the sections' strength at which the colour is taken. It is high, since a thin
 * line has its full colour only where it crosses pixel centres. */
#define FULL_STRENGTH 0.85f

/* The two halves of a centred profile agree within this many pixels plus this fraction of their
 * sum. */
#define OFF_CENTRE 1.3f
#define OFF_CENTRE_FRACTION 0.1f

/* A section with less than this many pixels of ink is empty. */
#define MIN_WIDTH 0.08f

/* The fraction of the measured sections that must show a line, not counting those that are empty on
 * another path's fill. */
#define INKED 0.6f

/* The same fraction, counting those too. */
#define INKED_OR_COVERED 0.2f

/* A hard edge typically measures as blurred by the first number of pixels, and never by more than
 * the second. */
#define GRID_BLUR 0.5f
#define HARD_BLUR 0.62f

/* A line thinner than a pixel measures as a translucent one of up to this many pixels wide. */
#define HAIRLINE 1.3f

/* GIMP's anti-aliasing of a fill's edge differs from ours by less than this strength, over fewer
 * than this many pixels. Such a difference is not an outline. */
#define FRINGE 0.2f
#define FRINGE_WIDTH 2

/* A section with less than this share of the median width may be in a gap between dashes. */
#define PINCHED 0.85f

typedef enum {
  PROFILE_UNKNOWN,
  PROFILE_EMPTY,
  PROFILE_ON_FILL,    /* empty, on a lower path's fill that may have been painted later */
  PROFILE_CENTRED,    /* both edges show, equally far from the line */
  PROFILE_HALF,       /* one edge shows */
  PROFILE_ONE_SIDE,   /* both show, and one is on the line */
  PROFILE_OFF_CENTRE, /* both show, and disagree */
  PROFILE_KINDS,
} Profile;

typedef struct {
  IbPoint point, normal;
  const IbInkPixel *core; /* the strongest pixel near the centre line; NULL if that is hidden */
  Profile profile;
  float width, blur;
} Section;

typedef struct {
  guint n;
  guint counts[PROFILE_KINDS];
  Section sections[MAX_SECTIONS];
} Samples;

static void lay_out_sections(const IbMeasure *measure, float spacing, Samples *samples) {
  samples->n = (guint)CLAMP(measure->length / spacing, MIN_SECTIONS, MAX_SECTIONS);
  double inset = measure->line->closed ? 0 : INSET / MAX(measure->length, 2 * INSET);
  for (guint i = 0; i < samples->n; i++) {
    double u = CLAMP(i / (samples->n - 1.0), inset, 1 - inset);
    /* A dot has no direction, so its sections are spread over all angles. */
    IbPoint along = measure->length > 0 ? ib_measure_direction(measure, u, 1)
                                        : ib_polar(1, IB_PI * i / samples->n);
    samples->sections[i] =
        (Section){.point = ib_measure_point(measure, u), .normal = ib_perpendicular(along)};
  }
}

static float strength(const IbInkPixel *pixel) {
  IbColor change = ib_color_sub(pixel->ink, pixel->drawn);
  return sqrtf(ib_color_dot(change, change));
}

/* The ink may have been cropped at the edge of the layer's pixels, so a section there says nothing
 * about the stroke. */
static gboolean is_on_layer(const IbInkBuffer *buffer, const Section *section, double length) {
  for (int sign = -1; sign <= 1; sign += 2) {
    IbPoint point =
        ib_step(section->point, ib_perpendicular(section->normal), sign * MIN(1, length / 2));
    if (!ib_rect_has(buffer->pixels->rect, (int)floorf(point.x), (int)floorf(point.y)))
      return FALSE;
  }
  return TRUE;
}

static const IbInkPixel *find_core(const IbInkProbe *probe, const Section *section) {
  const IbInkPixel *core = ib_ink_buffer_pixel_at(probe->buffer, section->point);
  if (ib_ink_visibility(core, probe->op) > probe->worst_visibility)
    return NULL;
  for (int half_pixels = -2; half_pixels <= 2; half_pixels++) {
    const IbInkPixel *pixel = ib_ink_buffer_pixel_at(
        probe->buffer, ib_step(section->point, section->normal, half_pixels / 2.0f));
    if (ib_ink_visibility(pixel, probe->op) <= probe->worst_visibility &&
        strength(pixel) > strength(core))
      core = pixel;
  }
  return core;
}

/* Where a line doubles back, as in a bold letter, a section runs on through the ink of its other
 * part. An edge that lies nearer to that part is not this section's. */
static IbHalfProfile measure_half(const IbInkProbe *probe, const IbMeasure *measure, IbPoint start,
                                  IbPoint direction) {
  IbHalfProfile half = ib_ink_half_profile(probe, start, direction);
  if (half.width <= OFF_CENTRE)
    return half;
  IbPoint edge = ib_step(start, direction, half.width);
  float nearest = ib_distance(edge, ib_measure_point(measure, ib_measure_nearest(measure, edge)));
  return nearest < half.width - OFF_CENTRE ? (IbHalfProfile){0} : half;
}

static void measure_section(const IbInkProbe *probe, const IbMeasure *measure, Section *section) {
  IbHalfProfile left = measure_half(probe, measure, section->point, section->normal);
  IbHalfProfile right = measure_half(probe, measure, section->point, ib_scale(section->normal, -1));
  float sum = left.width + right.width, lesser = MIN(left.width, right.width);
  section->width = left.has_edge && right.has_edge ? sum : 2 * sum;
  section->blur =
      left.has_edge && right.has_edge ? (left.blur + right.blur) / 2 : left.blur + right.blur;

  if (!left.has_edge && !right.has_edge)
    section->profile = PROFILE_UNKNOWN;
  else if (section->width < MIN_WIDTH)
    section->profile = PROFILE_EMPTY;
  else if (!left.has_edge || !right.has_edge)
    section->profile = PROFILE_HALF;
  else if (sum - 2 * lesser <= OFF_CENTRE + OFF_CENTRE_FRACTION * sum)
    section->profile = PROFILE_CENTRED;
  else
    section->profile = lesser < OFF_CENTRE / 2 ? PROFILE_ONE_SIDE : PROFILE_OFF_CENTRE;
}

static IbPaintOp own_fill(const IbInkProbe *probe, const IbStroke *stroke) {
  return ib_fill_op(ib_op_position(probe->op) - stroke->index);
}

/* The visible pixels of the centre line that lie on other ink. On paper only they can show that the
 * line is translucent, and the sections are too far apart to meet a thin line that it crosses. */
static GPtrArray *list_crossings(const IbInkProbe *probe, const IbMeasure *measure) {
  GPtrArray *crossings = g_ptr_array_new();
  guint n = (guint)MIN(measure->length / CROSSING_SPACING, MAX_CROSSING_SAMPLES);
  for (guint i = 0; i < n; i++) {
    IbInkPixel *pixel =
        ib_ink_buffer_pixel_at(probe->buffer, ib_measure_point(measure, (i + 0.5) / n));
    if (pixel && pixel->top && ib_ink_visibility(pixel, probe->op) == IB_VISIBILITY_CLEAR)
      g_ptr_array_add(crossings, pixel);
  }
  return crossings;
}

/* Sets the probe's colour from the centre line, and then measures each visible section. */
static void sample_stroke(IbInkProbe *probe, const IbStroke *stroke, float spacing,
                          Samples *samples) {
  *samples = (Samples){0};
  lay_out_sections(stroke->measure, spacing, samples);
  g_autoptr(GPtrArray) cores = g_ptr_array_sized_new(samples->n);
  for (Section *section = samples->sections; section < samples->sections + samples->n; section++) {
    if (is_on_layer(probe->buffer, section, stroke->measure->length))
      section->core = find_core(probe, section);
    if (section->core)
      g_ptr_array_add(cores, (gpointer)section->core);
  }
  g_autoptr(GPtrArray) crossings =
      probe->buffer->paper ? list_crossings(probe, stroke->measure) : NULL;
  probe->color = ib_ink_color(cores, crossings, probe->buffer->tolerance, FULL_STRENGTH);

  for (Section *section = samples->sections; section < samples->sections + samples->n; section++) {
    const IbInkPixel *core = section->core;
    if (core && probe->color.a > 0)
      measure_section(probe, stroke->measure, section);
    else if (core)
      section->profile = PROFILE_EMPTY;
    if (core && section->profile == PROFILE_EMPTY && ib_op_is_fill(core->top) &&
        core->top < own_fill(probe, stroke))
      section->profile = PROFILE_ON_FILL;
    samples->counts[section->profile]++;
  }
}

static guint count_measured(const Samples *samples) {
  return samples->n - samples->counts[PROFILE_UNKNOWN];
}

/* The kind of profile from which to take the line's width, or PROFILE_EMPTY if there is no line. */
static Profile choose_profile(const Samples *samples, gboolean may_be_under_fill) {
  const guint *counts = samples->counts;
  guint line = counts[PROFILE_CENTRED] + counts[PROFILE_HALF],
        half_line = may_be_under_fill ? counts[PROFILE_ONE_SIDE] : 0;
  guint measured = count_measured(samples);
  if (line + half_line <
      MAX(INKED * (measured - counts[PROFILE_ON_FILL]), INKED_OR_COVERED * measured))
    return PROFILE_EMPTY;
  if (half_line > line)
    return PROFILE_ONE_SIDE;
  return 3 * counts[PROFILE_CENTRED] >= line ? PROFILE_CENTRED : PROFILE_HALF;
}

/* Sets the pen's width and softness, and the pressure. Returns the median strength on the centre
 * line. */
static float read_pen(const Samples *samples, Profile profile, IbStroke *stroke) {
  float widths[MAX_SECTIONS], blurs[MAX_SECTIONS], strengths[MAX_SECTIONS];
  guint count = 0;
  for (guint i = 0; i < samples->n; i++) {
    const Section *section = &samples->sections[i];
    widths[i] =
        section->profile == profile || section->profile == PROFILE_EMPTY ? section->width : NAN;
    if (section->profile == profile) {
      blurs[count] = section->blur;
      strengths[count++] = strength(section->core);
    }
  }
  IbPen *pen = &stroke->style.pen;
  float blur = ib_median(blurs, count);
  pen->softness = blur > HARD_BLUR ? sqrtf(blur * blur - GRID_BLUR * GRID_BLUR) : 0;
  stroke->pressure = ib_ink_pressure(widths, samples->n, &pen->width);
  return ib_median(strengths, count);
}

static void clear_outline(IbStroke *stroke) {
  stroke->style = (IbStyle){.fill = stroke->style.fill, .shading = stroke->style.shading};
  g_clear_pointer(&stroke->pressure, g_array_unref);
}

/* Gives the style the probe's colour, once its width is known. */
static void set_color(IbStyle *style, IbInkProbe *probe) {
  if (style->pen.width < HAIRLINE) {
    style->pen.width *= probe->color.a;
    probe->color = ib_color_scale(probe->color, 1 / probe->color.a);
  }
  style->color = probe->color;
}

/* Whether the line is nowhere much narrower than usual, as it is between round dots that touch. */
static gboolean is_even(const Samples *samples) {
  float widths[MAX_SECTIONS];
  guint count = 0;
  for (guint i = 0; i < samples->n; i++)
    if (samples->sections[i].profile != PROFILE_UNKNOWN)
      widths[count++] = samples->sections[i].width;
  return count == 0 || ib_quantile(widths, count, 0) >= PINCHED * ib_median(widths, count);
}

static gboolean read_dashes(IbInkProbe probe, const Samples *samples, IbStroke *stroke) {
  float faintest = MAX(probe.buffer->tolerance, ib_style_has_fill(&stroke->style) ? FRINGE : 0);
  if (!ib_ink_may_be_dashed(&probe, stroke->measure, faintest, is_even(samples)) ||
      !ib_ink_read_dashes(&probe, stroke->measure, own_fill(&probe, stroke), &stroke->style.pen))
    return FALSE;
  set_color(&stroke->style, &probe);
  return TRUE;
}

static IbOutline read_line(IbInkProbe *probe, const Samples *samples, IbStroke *stroke) {
  IbStyle *style = &stroke->style;
  Profile profile = choose_profile(samples, ib_style_has_fill(style) &&
                                                probe->worst_visibility == IB_VISIBILITY_CLEAR);
  if (profile == PROFILE_EMPTY)
    return IB_OUTLINE_NONE;
  float core = read_pen(samples, profile, stroke);
  if (ib_style_has_fill(style) && core < FRINGE && style->pen.width < FRINGE_WIDTH) {
    clear_outline(stroke);
    return IB_OUTLINE_NONE;
  }

  set_color(style, probe);
  if (style->pen.softness == 0 && !stroke->pressure) {
    IbPen whole = {.width = style->pen.width * (profile == PROFILE_ONE_SIDE ? 2 : 1)};
    ib_ink_read_cap_and_join(probe, stroke->measure, &whole);
    style->pen.cap = whole.cap;
    style->pen.join = whole.join;
  }
  style->shading.over_outline = profile == PROFILE_ONE_SIDE;
  return IB_OUTLINE_FOUND;
}

IbOutline ib_ink_read_outline(IbInkBuffer *buffer, IbPaintOp op, IbStroke *stroke, gboolean rough,
                              gboolean is_bordered) {
  float spacing = rough ? ROUGH_SPACING : SPACING;
  clear_outline(stroke);
  IbInkProbe probe = {.buffer = buffer, .op = op, .worst_visibility = IB_VISIBILITY_CLEAR};
  Samples samples;
  sample_stroke(&probe, stroke, spacing, &samples);
  if (read_dashes(probe, &samples, stroke))
    return IB_OUTLINE_FOUND;
  if (count_measured(&samples) >= MIN_SECTIONS / 3)
    return read_line(&probe, &samples, stroke);
  if (is_bordered)
    return IB_OUTLINE_NONE;

  /* Too little is clearly visible, so try the uncertain pixels too. They include the errors of the
   * strokes in front, so more sections are required. */
  probe.worst_visibility = IB_VISIBILITY_UNCERTAIN;
  sample_stroke(&probe, stroke, spacing, &samples);
  return 4 * count_measured(&samples) >= samples.n ? read_line(&probe, &samples, stroke)
                                                   : IB_OUTLINE_UNSEEN;
}
