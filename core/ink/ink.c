/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/ink.h"

#include "core/ink/coat.h"
#include "core/ink/comparison.h"
#include "core/ink/fill.h"
#include "core/ink/outline.h"

/* The first reading only guesses at what lies in front of each stroke, and the second knows. More
 * follow while they find paths out of order. */
#define MIN_READINGS 2
#define MAX_READINGS 5

/* Pixels: the width that every stroke is presumed to have before it is read. */
#define PRESUMED_WIDTH 3

/* Places along a stroke at which to see whether it shows through a fill. */
#define SHOWING_TRIES 16

/* Stray ink is other art if it passes this many pixels, plus this many for each pixel of line. */
#define SPECK 12
#define STRAY_PER_LENGTH 0.02

/* The share of the outlines that may be unlike the ink, as under a brush that fades. */
#define OFF_SHARE 0.25

typedef struct {
  IbInkSheet *sheet;
  GPtrArray *strokes; /* the key's, borrowed, in the order that they seem to have been inked */
  GHashTable *known;
  IbOutline *outlines; /* by rank */
  gboolean rough;      /* this reading will not be the last */
} Reader;

static IbStroke *stroke_at(const Reader *reader, guint position) {
  return reader->strokes->pdata[position];
}

static guint path_end(const Reader *reader, guint first) {
  guint end = first;
  while (end < reader->strokes->len &&
         stroke_at(reader, end)->path == stroke_at(reader, first)->path)
    end++;
  return end;
}

static gboolean is_known(const Reader *reader, const IbStroke *stroke) {
  return g_hash_table_contains(reader->known, stroke->path);
}

/* Ink too faint to see, which only marks where each stroke may hide those behind it. */
static void presume_styles(const Reader *reader) {
  const IbColor faint = {.a = 1e-6f}, none = {0};
  for (guint i = 0; i < reader->strokes->len; i++) {
    IbStroke *stroke = stroke_at(reader, i);
    if (!is_known(reader, stroke))
      stroke->style =
          (IbStyle){faint, stroke->line->closed ? faint : none, {.width = PRESUMED_WIDTH}};
  }
}

/* A line that shows along most of its length, though a fill should hide it, was inked later. */
static void note_if_showing(const Reader *reader, guint position, IbInkOrder *order) {
  IbPoint points[SHOWING_TRIES];
  IbInkCoat fronts[SHOWING_TRIES];
  guint count = 0;
  ib_measure_sample(stroke_at(reader, position)->measure, SHOWING_TRIES, points);
  for (guint i = 0; i < SHOWING_TRIES; i++) {
    const IbSpot *spot = ib_ink_sheet_spot_at(reader->sheet, points[i]);
    if (ib_spot_view(spot, ib_outline_coat(position)) == IB_VIEW_DOUBTFUL &&
        ib_coat_is_fill(spot->front))
      fronts[count++] = spot->front;
  }
  for (guint i = 0; 2 * count > SHOWING_TRIES && i < count; i++)
    ib_ink_order_note(order, ib_coat_position(fronts[i]), position);
}

/* With `order`, each coat is read before it is drawn. */
static void draw_path(const Reader *reader, guint first, guint end, IbInkOrder *order) {
  IbStroke **strokes = (IbStroke **)reader->strokes->pdata + first;
  gboolean reads = order && !is_known(reader, strokes[0]), fills_last = FALSE;
  if (reads)
    ib_ink_read_fills(reader->sheet, ib_fill_coat(first), strokes, end - first);
  ib_coat_fills(reader->sheet, ib_fill_coat(first), strokes, end - first, order);

  for (guint i = first; i < end; i++) {
    IbStroke *stroke = stroke_at(reader, i);
    if (reads)
      reader->outlines[stroke->rank] =
          ib_ink_read_outline(reader->sheet, ib_outline_coat(i), stroke, reader->rough);
    if (order)
      note_if_showing(reader, i, order);
    IbStroke as_inked = *stroke;
    if (reader->outlines[stroke->rank] == IB_OUTLINE_UNDER_FILL) {
      as_inked.style.pen.width *= 2;
      fills_last = TRUE;
    }
    ib_coat_outline(reader->sheet, ib_outline_coat(i), &as_inked, order);
  }
  if (fills_last)
    ib_coat_fills(reader->sheet, ib_fill_coat(first), strokes, end - first, NULL);
}

static void draw_all(const Reader *reader, IbInkOrder *order) {
  ib_ink_sheet_start_over(reader->sheet);
  for (guint first = 0, end; first < reader->strokes->len; first = end) {
    end = path_end(reader, first);
    draw_path(reader, first, end, order);
  }
}

/* Returns whether any path was moved in the stack. */
static gboolean read_styles(Reader *reader, gboolean may_restack) {
  gboolean restacked = FALSE;
  draw_all(reader, NULL);
  for (int reading = 1; reading <= MAX_READINGS; reading++) {
    g_autoptr(IbInkOrder) order = ib_ink_order_new(reader->strokes);
    reader->rough = reading < MIN_READINGS;
    draw_all(reader, order);
    if (reader->rough)
      continue;
    if (!may_restack || !ib_ink_order_apply(order))
      break;
    restacked = TRUE;
    draw_all(reader, NULL);
  }
  return restacked;
}

static gboolean is_inked(const IbStroke *stroke) {
  return ib_style_shows(&stroke->style);
}

/* The nearest inked stroke in the stack; of the same path, unless `any_path`. */
static const IbStroke *find_lender(const Reader *reader, guint position, gboolean any_path) {
  for (guint step = 2; step < 2 * reader->strokes->len; step++) {
    guint other = step % 2 ? position + step / 2 : position - step / 2;
    if (other < reader->strokes->len && is_inked(stroke_at(reader, other)) &&
        (any_path || stroke_at(reader, other)->path == stroke_at(reader, position)->path))
      return stroke_at(reader, other);
  }
  return NULL;
}

/* A stroke that is hidden or off the canvas may come into view as it moves. */
static void lend_to_unseen(const Reader *reader) {
  for (guint i = 0; i < reader->strokes->len; i++) {
    IbStroke *stroke = stroke_at(reader, i);
    if (reader->outlines[stroke->rank] != IB_OUTLINE_UNSEEN || is_inked(stroke))
      continue;
    IbRect bounds = ib_line_bounds(stroke->line, 0);
    const IbStroke *lender = find_lender(reader, i, FALSE);
    if (!lender && ib_rect_is_empty(ib_rect_intersect(bounds, reader->sheet->canvas)))
      lender = find_lender(reader, i, TRUE);
    if (lender && !is_known(reader, stroke))
      stroke->style = lender->style;
    if (lender && !stroke->line->closed)
      stroke->style.fill = (IbColor){0};
  }
}

static IbInk judge(const Reader *reader) {
  double length = 0;
  gboolean any_inked = FALSE;
  for (guint i = 0; i < reader->strokes->len; i++) {
    const IbStroke *stroke = stroke_at(reader, i);
    length += is_inked(stroke) ? stroke->measure->length : 0;
    any_inked |= is_inked(stroke);
  }
  IbInkMatch match = ib_ink_match(reader->sheet, reader->strokes);
  if (match.stray > SPECK + STRAY_PER_LENGTH * length || match.off > OFF_SHARE * match.outlined)
    return IB_INK_ART;
  if (!any_inked)
    return reader->sheet->paper ? IB_INK_NONE : IB_INK_ART;
  return match.cut_off > SPECK ? IB_INK_CUT_OFF : IB_INK_STROKES;
}

IbInk ib_ink_read(IbKeyArt *key, const IbPaper *paper, IbRect canvas, GHashTable *known) {
  g_autoptr(IbInkSheet) sheet = ib_ink_sheet_new(key->picture.pixels, paper, canvas);
  g_autoptr(GPtrArray) strokes = g_ptr_array_new();
  g_autofree IbOutline *outlines = g_new0(IbOutline, key->strokes->len + 1);
  g_ptr_array_extend(strokes, key->strokes, NULL, NULL);
  Reader reader = {sheet, strokes, known, outlines, FALSE};

  presume_styles(&reader);
  gboolean restacked = read_styles(&reader, TRUE);
  IbInk ink = judge(&reader);
  if (ink == IB_INK_ART && restacked) {
    /* Translucent ink can mislead about the order. */
    g_ptr_array_set_size(strokes, 0);
    g_ptr_array_extend(strokes, key->strokes, NULL, NULL);
    read_styles(&reader, FALSE);
    ink = judge(&reader);
  }
  lend_to_unseen(&reader);
  for (guint i = 0; ink != IB_INK_ART && i < strokes->len; i++) {
    key->strokes->pdata[i] = stroke_at(&reader, i);
    stroke_at(&reader, i)->rank = i;
  }
  return ink;
}
