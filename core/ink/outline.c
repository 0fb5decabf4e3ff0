/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/outline.h"

#include "core/image/color-stats.h"
#include "core/ink/caps.h"
#include "core/ink/color.h"
#include "core/ink/pressure.h"

/* The ink is measured across the stroke at stations this many pixels apart, within these counts. */
#define SPACING 5
#define ROUGH_SPACING 15
#define MIN_STATIONS 12
#define MAX_STATIONS 64

/* Pixels by which stations keep from an end, where a butt cap leaves half the ink. */
#define INSET 1.5

/* Of the stations, by strength. A thin line has its full colour only where it meets pixel centres.
 */
#define FULL_STRENGTH 0.85f

/* The two flanks of a line agree within this many pixels and this share of their sum. */
#define OFF_CENTRE 1.3f
#define OFF_CENTRE_SHARE 0.1f

/* Pixels of ink. Less is none. */
#define BARE 0.08f

/* The share of the stations in view that must show a line. */
#define INKED 0.6f

/* The same, of those on fills too. */
#define INKED_OR_COVERED 0.2f

/* Pixels. A hard edge measures as blurred by the first, and never by more than the second. */
#define GRID_BLUR 0.5f
#define HARD_BLUR 0.62f

/* Pixels. A line thinner than a pixel measures as a faint one of up to this width. */
#define HAIRLINE 1.3f

/* GIMP's and our anti-aliasing of a fill's edge differ by less than this much of a coat, over fewer
 * than this many pixels. */
#define FRINGE 0.2f
#define FRINGE_WIDTH 2

typedef enum {
  CUT_UNKNOWN,
  CUT_BARE,
  CUT_ON_FILL,  /* bare, on another path's fill, which may have been painted over it */
  CUT_CENTRED,  /* both edges show, equally far from the line */
  CUT_HALF,     /* one edge shows */
  CUT_ONE_SIDE, /* both show, and one is on the line */
  CUT_ASKEW,    /* both show, and disagree */
  CUT_KINDS,
} Cut;

typedef struct {
  IbPoint point, normal;
  const IbSpot *core; /* the most strongly marked pixel on the line; NULL if it is out of view */
  Cut cut;
  float width, blur;
} Station;

typedef struct {
  guint n;
  guint cuts[CUT_KINDS];
  Station stations[MAX_STATIONS];
} Survey;

static void place_stations(const IbMeasure *measure, float spacing, Survey *survey) {
  survey->n = (guint)CLAMP(measure->length / spacing, MIN_STATIONS, MAX_STATIONS);
  double inset = measure->line->closed ? 0 : INSET / MAX(measure->length, 2 * INSET);
  for (guint i = 0; i < survey->n; i++) {
    double place = CLAMP(i / (survey->n - 1.0), inset, 1 - inset);
    /* A dot is cut in every direction. */
    IbPoint along = measure->length > 0 ? ib_measure_direction(measure, place, 1)
                                        : ib_polar(1, IB_PI * i / survey->n);
    survey->stations[i] =
        (Station){.point = ib_measure_point(measure, place), .normal = ib_perpendicular(along)};
  }
}

static float strength(const IbSpot *spot) {
  IbColor change = ib_color_sub(spot->ink, spot->drawn);
  return sqrtf(ib_color_dot(change, change));
}

/* Where all ink ends the layer may have ended, so a station there says nothing. */
static gboolean is_on_layer(const IbInkSheet *sheet, const Station *station, double length) {
  for (int way = -1; way <= 1; way += 2) {
    IbPoint point =
        ib_step(station->point, ib_perpendicular(station->normal), way * MIN(1, length / 2));
    if (!ib_rect_has(sheet->pixels->rect, (int)floorf(point.x), (int)floorf(point.y)))
      return FALSE;
  }
  return TRUE;
}

static const IbSpot *find_core(const IbProbe *probe, const Station *station) {
  const IbSpot *core = ib_ink_sheet_spot_at(probe->sheet, station->point);
  if (ib_spot_view(core, probe->coat) > probe->worst)
    return NULL;
  for (int half_pixels = -2; half_pixels <= 2; half_pixels++) {
    const IbSpot *spot = ib_ink_sheet_spot_at(
        probe->sheet, ib_step(station->point, station->normal, half_pixels / 2.0f));
    if (ib_spot_view(spot, probe->coat) <= probe->worst && strength(spot) > strength(core))
      core = spot;
  }
  return core;
}

static void cut_across(const IbProbe *probe, Station *station) {
  IbFlank left = ib_ink_flank(probe, station->point, station->normal);
  IbFlank right = ib_ink_flank(probe, station->point, ib_scale(station->normal, -1));
  float sum = left.reach + right.reach, lesser = MIN(left.reach, right.reach);
  station->width = left.ends && right.ends ? sum : 2 * sum;
  station->blur = left.ends && right.ends ? (left.blur + right.blur) / 2 : left.blur + right.blur;

  if (!left.ends && !right.ends)
    station->cut = CUT_UNKNOWN;
  else if (station->width < BARE)
    station->cut = CUT_BARE;
  else if (!left.ends || !right.ends)
    station->cut = CUT_HALF;
  else if (sum - 2 * lesser <= OFF_CENTRE + OFF_CENTRE_SHARE * sum)
    station->cut = CUT_CENTRED;
  else
    station->cut = lesser < OFF_CENTRE / 2 ? CUT_ONE_SIDE : CUT_ASKEW;
}

/* Finds the probe's colour, and cuts across that at each station in view. */
static void take_survey(IbProbe *probe, const IbStroke *stroke, float spacing, Survey *survey) {
  IbInkCoat own_fill = ib_fill_coat(ib_coat_position(probe->coat) - stroke->index);
  *survey = (Survey){0};
  place_stations(stroke->measure, spacing, survey);
  g_autoptr(GPtrArray) cores = g_ptr_array_sized_new(survey->n);
  for (Station *station = survey->stations; station < survey->stations + survey->n; station++) {
    if (is_on_layer(probe->sheet, station, stroke->measure->length))
      station->core = find_core(probe, station);
    if (station->core)
      g_ptr_array_add(cores, (gpointer)station->core);
  }
  probe->color = ib_ink_color(cores, probe->sheet->tolerance, FULL_STRENGTH);

  for (Station *station = survey->stations; station < survey->stations + survey->n; station++) {
    const IbSpot *core = station->core;
    if (core && probe->color.a > 0)
      cut_across(probe, station);
    else if (core)
      station->cut = CUT_BARE;
    if (core && station->cut == CUT_BARE && ib_coat_is_fill(core->last) && core->last < own_fill)
      station->cut = CUT_ON_FILL;
    survey->cuts[station->cut]++;
  }
}

static guint count_measured(const Survey *survey) {
  return survey->n - survey->cuts[CUT_UNKNOWN];
}

/* The kind of cut that gives the line's width; CUT_BARE if there is no line. */
static Cut choose_cut(const Survey *survey, gboolean may_be_under_fill) {
  const guint *cuts = survey->cuts;
  guint line = cuts[CUT_CENTRED] + cuts[CUT_HALF],
        half_line = may_be_under_fill ? cuts[CUT_ONE_SIDE] : 0;
  guint measured = count_measured(survey);
  if (line + half_line < MAX(INKED * (measured - cuts[CUT_ON_FILL]), INKED_OR_COVERED * measured))
    return CUT_BARE;
  if (half_line > line)
    return CUT_ONE_SIDE;
  return 3 * cuts[CUT_CENTRED] >= line ? CUT_CENTRED : CUT_HALF;
}

/* Returns the median strength of the line's core. */
static float read_pen(const Survey *survey, Cut cut, IbStroke *stroke) {
  float widths[MAX_STATIONS], blurs[MAX_STATIONS], strengths[MAX_STATIONS];
  guint count = 0;
  for (guint i = 0; i < survey->n; i++) {
    const Station *station = &survey->stations[i];
    widths[i] = station->cut == cut || station->cut == CUT_BARE ? station->width : NAN;
    if (station->cut == cut) {
      blurs[count] = station->blur;
      strengths[count++] = strength(station->core);
    }
  }
  IbPen *pen = &stroke->style.pen;
  float blur = ib_median(blurs, count);
  pen->softness = blur > HARD_BLUR ? sqrtf(blur * blur - GRID_BLUR * GRID_BLUR) : 0;
  stroke->pressure = ib_ink_pressure(widths, survey->n, &pen->width);
  return ib_median(strengths, count);
}

static void clear_outline(IbStroke *stroke) {
  stroke->style = (IbStyle){.fill = stroke->style.fill};
  g_clear_pointer(&stroke->pressure, g_array_unref);
}

static IbOutline read_line(IbProbe *probe, const Survey *survey, IbStroke *stroke) {
  IbStyle *style = &stroke->style;
  Cut cut = choose_cut(survey, ib_style_has_fill(style) && probe->worst == IB_VIEW_CLEAR);
  if (cut == CUT_BARE)
    return IB_OUTLINE_NONE;
  float core = read_pen(survey, cut, stroke);
  if (ib_style_has_fill(style) && core < FRINGE && style->pen.width < FRINGE_WIDTH) {
    clear_outline(stroke);
    return IB_OUTLINE_NONE;
  }

  if (style->pen.width < HAIRLINE) {
    style->pen.width *= probe->color.a;
    probe->color = ib_color_scale(probe->color, 1 / probe->color.a);
  }
  style->color = probe->color;
  if (style->pen.softness == 0 && !stroke->pressure) {
    IbPen whole = {.width = style->pen.width * (cut == CUT_ONE_SIDE ? 2 : 1)};
    ib_ink_read_tips(probe, stroke->measure, &whole);
    style->pen.cap = whole.cap;
    style->pen.join = whole.join;
  }
  return cut == CUT_ONE_SIDE ? IB_OUTLINE_UNDER_FILL : IB_OUTLINE_FOUND;
}

IbOutline ib_ink_read_outline(IbInkSheet *sheet, IbInkCoat coat, IbStroke *stroke, gboolean rough) {
  float spacing = rough ? ROUGH_SPACING : SPACING;
  clear_outline(stroke);
  IbProbe probe = {.sheet = sheet, .coat = coat, .worst = IB_VIEW_CLEAR};
  Survey survey;
  take_survey(&probe, stroke, spacing, &survey);
  if (count_measured(&survey) >= MIN_STATIONS / 3)
    return read_line(&probe, &survey, stroke);

  /* Stray pixels of the coats in front are in doubt too, so it takes more of these to tell. */
  probe.worst = IB_VIEW_DOUBTFUL;
  take_survey(&probe, stroke, spacing, &survey);
  return 4 * count_measured(&survey) >= survey.n ? read_line(&probe, &survey, stroke)
                                                 : IB_OUTLINE_UNSEEN;
}
