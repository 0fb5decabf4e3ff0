/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/ink.h"

#include "core/ink/comparison.h"
#include "core/ink/fill.h"
#include "core/ink/outline.h"
#include "core/ink/paint.h"
#include "core/names/names.h"

/* The first pass can only guess what hides each stroke, and the second uses the styles that the
 * first found. More passes follow while they find paths out of order. */
#define MIN_PASSES 2
#define MAX_PASSES 5

/* The width in pixels that every stroke is given before it is measured. */
#define INITIAL_WIDTH 3

/* The points along a stroke at which to test whether it shows through a fill. */
#define VISIBILITY_SAMPLES 16

/* The share of those that other lines must lie on to be a fill's border, and the least length in
 * pixels at which they would not do so just by crossing it. */
#define BORDERED 0.7
#define MIN_BORDERED_LENGTH 60

/* Unexplained ink is other art if it has more than this many pixels, plus this many for each pixel
 * of stroke length. */
#define IGNORED_PIXELS 12
#define IGNORED_PER_LENGTH 0.02

/* Ink on the bare ground is a stray mark, and not other art, up to this share of what the strokes
 * draw. */
#define MAX_STRAY 0.1

/* The fraction of outline pixels that may differ from the ink, as they do with a brush that
 * fades. */
#define MAX_WRONG_OUTLINE 0.25

typedef struct {
  IbInkBuffer *buffer;
  GPtrArray *strokes; /* the key's, borrowed, in the order that they seem to have been inked */
  GHashTable *known;
  IbOutline *outlines; /* by rank */
  gboolean rough;      /* this pass will not be the last */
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

/* Gives each stroke an invisibly faint style, which only records where it may hide others. */
static void set_initial_styles(const Reader *reader) {
  const IbColor faint = {.a = 1e-6f}, none = {0};
  for (guint i = 0; i < reader->strokes->len; i++) {
    IbStroke *stroke = stroke_at(reader, i);
    if (!is_known(reader, stroke))
      stroke->style =
          (IbStyle){faint, stroke->line->closed ? faint : none, .pen = {.width = INITIAL_WIDTH}};
  }
}

/* If a fill should hide most of an outline but the ink does not show that fill there, the outline
 * was painted after it. */
static void vote_if_visible(const Reader *reader, guint position, IbInkOrder *order) {
  IbPoint points[VISIBILITY_SAMPLES];
  IbPaintOp occluders[VISIBILITY_SAMPLES];
  guint count = 0;
  ib_measure_sample(stroke_at(reader, position)->measure, VISIBILITY_SAMPLES, points);
  for (guint i = 0; i < VISIBILITY_SAMPLES; i++) {
    const IbInkPixel *pixel = ib_ink_buffer_pixel_at(reader->buffer, points[i]);
    if (ib_ink_visibility(pixel, ib_outline_op(position)) == IB_VISIBILITY_UNCERTAIN &&
        ib_op_is_fill(pixel->previous_top))
      occluders[count++] = pixel->previous_top;
  }
  for (guint i = 0; 2 * count > VISIBILITY_SAMPLES && i < count; i++)
    ib_ink_order_vote(order, ib_op_position(occluders[i]), position);
}

/* Whether the ink on a fill's edge is more likely that of the paths over it, which would be left
 * with none if the fill took it as its outline. That is so if open lines run along nearly all of
 * it. An SVG file's order is known, so there the upper paths always get the first pass to explain
 * it. */
static gboolean is_bordered(const Reader *reader, const IbStroke *stroke) {
  if (!ib_style_has_fill(&stroke->style) || stroke->measure->length < MIN_BORDERED_LENGTH)
    return FALSE;
  if (reader->buffer->is_svg && reader->rough)
    return TRUE;
  IbPoint points[VISIBILITY_SAMPLES];
  ib_measure_sample(stroke->measure, VISIBILITY_SAMPLES, points);
  guint count = 0;
  for (guint i = 0; i < VISIBILITY_SAMPLES; i++) {
    const IbInkPixel *pixel = ib_ink_buffer_pixel_at(reader->buffer, points[i]);
    const IbStroke *over = pixel && ib_op_is_outline(pixel->previous_top)
                               ? stroke_at(reader, ib_op_position(pixel->previous_top))
                               : stroke;
    count += over->path != stroke->path && !over->line->closed;
  }
  return count >= BORDERED * VISIBILITY_SAMPLES;
}

/* Draws one path. If `order` is given, its fills and outlines are first measured. */
static void draw_path(const Reader *reader, guint first, guint end, IbInkOrder *order) {
  IbStroke **strokes = (IbStroke **)reader->strokes->pdata + first;
  gboolean reads = order && !is_known(reader, strokes[0]), fills_last = FALSE;
  if (reads)
    ib_ink_read_fills(reader->buffer, ib_fill_op(first), strokes, end - first);
  ib_ink_paint_fills(reader->buffer, ib_fill_op(first), strokes, end - first, order);

  for (guint i = first; i < end; i++) {
    IbStroke *stroke = stroke_at(reader, i);
    if (reads)
      reader->outlines[stroke->rank] = ib_ink_read_outline(
          reader->buffer, ib_outline_op(i), stroke, reader->rough, is_bordered(reader, stroke));
    if (order)
      vote_if_visible(reader, i, order);
    IbStroke as_inked = *stroke;
    if (stroke->style.shading.over_outline > 0) {
      as_inked.style.pen.width *= 2;
      fills_last = TRUE;
    }
    ib_ink_paint_outline(reader->buffer, ib_outline_op(i), &as_inked, order);
  }
  if (fills_last)
    ib_ink_paint_fills(reader->buffer, ib_fill_op(first), strokes, end - first, NULL);
}

static void draw_all(const Reader *reader, IbInkOrder *order) {
  ib_ink_buffer_next_pass(reader->buffer);
  for (guint first = 0, end; first < reader->strokes->len; first = end) {
    end = path_end(reader, first);
    draw_path(reader, first, end, order);
  }
}

/* Returns whether any path was moved in the stack. */
static gboolean read_styles(Reader *reader, gboolean may_restack) {
  gboolean restacked = FALSE;
  draw_all(reader, NULL);
  for (int pass = 1; pass <= MAX_PASSES; pass++) {
    g_autoptr(IbInkOrder) order = ib_ink_order_new(reader->strokes);
    reader->rough = pass < MIN_PASSES;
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
static const IbStroke *find_nearest_inked(const Reader *reader, guint position, gboolean any_path) {
  for (guint step = 2; step < 2 * reader->strokes->len; step++) {
    guint other = step % 2 ? position + step / 2 : position - step / 2;
    if (other < reader->strokes->len && is_inked(stroke_at(reader, other)) &&
        (any_path || stroke_at(reader, other)->path == stroke_at(reader, position)->path))
      return stroke_at(reader, other);
  }
  return NULL;
}

/* A stroke that is hidden or off the canvas may come into view as it moves, so it takes the style
 * of a neighbour in the stack. */
static void style_unseen_strokes(const Reader *reader) {
  for (guint i = 0; i < reader->strokes->len; i++) {
    IbStroke *stroke = stroke_at(reader, i);
    if (reader->outlines[stroke->rank] != IB_OUTLINE_UNSEEN || is_inked(stroke))
      continue;
    IbRect bounds = ib_line_bounds(stroke->line, 0);
    const IbStroke *source = find_nearest_inked(reader, i, FALSE);
    if (!source && ib_rect_is_empty(ib_rect_intersect(bounds, reader->buffer->canvas)))
      source = find_nearest_inked(reader, i, TRUE);
    if (source && !is_known(reader, stroke))
      stroke->style = source->style;
    if (source && !stroke->line->closed)
      stroke->style.fill = (IbColor){0};
  }
}

/* Sets `marked` to the bounds of any stray marks. */
static IbInk classify(const Reader *reader, IbRect *marked) {
  double length = 0;
  gboolean any_inked = FALSE, all_inked = TRUE;
  for (guint i = 0; i < reader->strokes->len; i++) {
    const IbStroke *stroke = stroke_at(reader, i);
    length += is_inked(stroke) ? stroke->measure->length : 0;
    any_inked |= is_inked(stroke);
    all_inked &= is_inked(stroke);
  }
  IbInkComparison comparison = ib_ink_compare(reader->buffer, reader->strokes);
  double excess = comparison.unexplained - (IGNORED_PIXELS + IGNORED_PER_LENGTH * length);
  /* Ink beside a stroke that has none may be where that stroke used to lie. */
  gboolean is_stray = all_inked && !comparison.touches && !reader->buffer->is_svg &&
                      excess <= MAX_STRAY * comparison.drawn;
  *marked = excess > 0 ? comparison.marked : (IbRect){0};
  if ((excess > 0 && !is_stray) ||
      comparison.wrong_outline > MAX_WRONG_OUTLINE * comparison.outlined)
    return IB_INK_ART;
  if (!any_inked)
    return reader->buffer->paper ? IB_INK_NONE : IB_INK_ART;
  return comparison.cut_off > IGNORED_PIXELS ? IB_INK_CUT_OFF : IB_INK_STROKES;
}

/* Lists the key's strokes in the order of its paths, or in the opposite one. */
static void stack_strokes(const Reader *reader, const IbKeyArt *key, gboolean is_reversed) {
  g_ptr_array_set_size(reader->strokes, 0);
  for (guint i = 0, path_start = 0; i < key->strokes->len; i++) {
    const IbStroke *stroke = key->strokes->pdata[i];
    path_start =
        stroke->path == ((IbStroke *)key->strokes->pdata[path_start])->path ? path_start : i;
    g_ptr_array_insert(reader->strokes, is_reversed ? (int)(i - path_start) : -1, (gpointer)stroke);
  }
}

gboolean ib_key_art_is_svg(const IbKeyArt *key) {
  g_autofree char *layer = ib_name_fold(key->layer ? key->layer->item.name : "");
  guint imported = 0;
  for (guint i = 0; i < key->paths->len; i++) {
    g_autofree char *path = ib_name_fold(((const IbItem *)key->paths->pdata[i])->name);
    imported += ib_name_is_from_svg(path);
  }
  return ib_name_is_from_svg(layer) || 2 * imported > key->paths->len;
}

IbInk ib_ink_read(IbKeyArt *key, const IbPaper *paper, IbRect canvas, GHashTable *known) {
  g_autoptr(IbInkBuffer) buffer = ib_ink_buffer_new(key->picture.pixels, paper, canvas);
  g_autoptr(GPtrArray) strokes = g_ptr_array_new();
  g_autofree IbOutline *outlines = g_new0(IbOutline, key->strokes->len + 1);
  Reader reader = {buffer, strokes, known, outlines, FALSE};
  buffer->is_svg = ib_key_art_is_svg(key);

  /* GIMP puts an SVG file's first element, which is its backmost, at the top of the stack. */
  stack_strokes(&reader, key, buffer->is_svg);
  set_initial_styles(&reader);
  gboolean restacked = read_styles(&reader, TRUE);
  IbRect marked;
  IbInk ink = classify(&reader, &marked);
  if ((ink == IB_INK_ART || !ib_rect_is_empty(marked)) && restacked) {
    /* Translucent ink can mislead about the order. */
    stack_strokes(&reader, key, buffer->is_svg);
    read_styles(&reader, FALSE);
    ink = classify(&reader, &marked);
  }
  g_clear_pointer(&key->marks, ib_pixels_unref);
  if (ink != IB_INK_ART && !ib_rect_is_empty(marked))
    key->marks = ib_ink_undrawn(buffer, marked);
  style_unseen_strokes(&reader);
  for (guint i = 0; ink != IB_INK_ART && i < strokes->len; i++) {
    key->strokes->pdata[i] = stroke_at(&reader, i);
    stroke_at(&reader, i)->rank = i;
  }
  return ink;
}
