/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/paper.h"

#include "core/art/cards.h"
#include "core/image/matting.h"
#include "core/system/threads.h"

/* Scans that are smaller than the canvas lie in one position: their intersection is at least this
 * share of their union. */
#define MIN_SCAN_OVERLAP 0.8

/* They also cover at least this share of the canvas, which a label or a playing card does not. */
#define MIN_SCAN_AREA 0.1

/* The colour distance within which a sheet is of the same paper as another. */
#define SAME_PAPER 0.12f

/* A key's bottom cel, which may be on paper. */
typedef struct {
  IbKeyArt *key;
  IbPicture picture;         /* owned */
  IbRect area;               /* on the canvas */
  IbPaper *paper;            /* or NULL */
  gboolean repeats_previous; /* it has the pixels of the sheet before */
  gboolean needs_blank;
  IbPixels *matte, *blank; /* owned */
} Sheet;

static void free_sheet(gpointer data) {
  Sheet *sheet = data;
  ib_pixels_unref(sheet->picture.pixels);
  ib_paper_free(sheet->paper);
  ib_pixels_unref(sheet->matte);
  ib_pixels_unref(sheet->blank);
  g_free(sheet);
}

static Sheet *sheet_at(const GPtrArray *sheets, guint index) {
  return sheets->pdata[index];
}

static GPtrArray *list_sheets(const IbTrackArt *art) {
  GPtrArray *sheets = g_ptr_array_new_with_free_func(free_sheet);
  for (guint k = 0; k < art->keys->len; k++) {
    IbKeyArt *key = ib_art_key(art, k);
    if (key->cels->len == 0)
      continue;
    Sheet *sheet = g_new0(Sheet, 1);
    sheet->key = key;
    sheet->picture = g_array_index(key->cels, IbCel, 0).picture;
    sheet->area =
        ib_rect_intersect(ib_pixels_ref(sheet->picture.pixels)->rect, art->snapshot->canvas);
    g_ptr_array_add(sheets, sheet);
  }
  return sheets;
}

static void find_paper(guint index, gpointer sheets) {
  Sheet *sheet = sheet_at(sheets, index);
  if (!ib_rect_is_empty(sheet->area))
    sheet->paper = ib_paper_find(sheet->picture.pixels, sheet->area);
}

static void extract_matte(guint index, gpointer sheets) {
  Sheet *sheet = sheet_at(sheets, index);
  if (sheet->paper && !sheet->repeats_previous)
    sheet->matte = ib_matte_from_paper(sheet->picture.pixels, sheet->paper);
  if (sheet->needs_blank)
    sheet->blank = ib_paper_without_marks(sheet->paper);
}

/* Whether the sheets are scans that lie in one position. A card that slides is not, and nor is a
 * solid block of colour. */
static gboolean are_scans(const GPtrArray *sheets, IbRect canvas) {
  IbRect common = canvas, all = {0};
  for (guint i = 0; i < sheets->len; i++) {
    const IbPixels *pixels = sheet_at(sheets, i)->picture.pixels;
    if (!sheet_at(sheets, i)->paper ||
        (i > 0 && ib_pixels_are_moved(pixels, sheet_at(sheets, i - 1)->picture.pixels)))
      return FALSE;
    common = ib_rect_intersect(common, sheet_at(sheets, i)->area);
    all = ib_rect_union(all, sheet_at(sheets, i)->area);
  }
  return sheets->len > 1 && !ib_pixels_are_blank(sheet_at(sheets, 0)->picture.pixels) &&
         ib_rect_area(common) >= MIN_SCAN_OVERLAP * ib_rect_area(all) &&
         ib_rect_area(common) >= MIN_SCAN_AREA * ib_rect_area(canvas);
}

static IbColor paper_color_at_centre(const Sheet *sheet, IbRect area) {
  return ib_paper_color(sheet->paper, area.x + area.width / 2, area.y + area.height / 2);
}

static gboolean is_same_paper(const Sheet *sheet, const Sheet *model) {
  return ib_color_distance(paper_color_at_centre(sheet, sheet->area),
                           paper_color_at_centre(model, sheet->area)) < SAME_PAPER;
}

/* Clears the paper of sheets that do not cover the canvas, unless they are scans, or match a sheet
 * that does, as a moved copy of the Background would. Returns the first sheet that covers the
 * canvas, or else the first scan, or NULL. */
static Sheet *reject_false_paper(const GPtrArray *sheets, IbRect canvas) {
  Sheet *whole = NULL;
  for (guint i = sheets->len; i-- > 0;)
    if (sheet_at(sheets, i)->paper && ib_rect_covers(sheet_at(sheets, i)->area, canvas))
      whole = sheet_at(sheets, i);
  if (!whole && are_scans(sheets, canvas))
    return sheet_at(sheets, 0);

  for (guint i = 0; i < sheets->len; i++) {
    Sheet *sheet = sheet_at(sheets, i);
    if (sheet->paper && !ib_rect_covers(sheet->area, canvas) &&
        !(whole && is_same_paper(sheet, whole)))
      g_clear_pointer(&sheet->paper, ib_paper_free);
  }
  return whole;
}

/* Whether every key is opaque over the area, so that no still paper is needed behind them. */
static gboolean all_have_background(const IbTrackArt *art, const GPtrArray *sheets, IbRect area) {
  for (guint k = 0; k < art->keys->len; k++)
    if (ib_art_key(art, k)->cels->len == 0 && !ib_key_art_is_retouched(ib_art_key(art, k)))
      return FALSE;
  for (guint i = 0; i < sheets->len; i++) {
    const Sheet *sheet = sheet_at(sheets, i);
    if (sheet->paper ? !ib_rect_covers(sheet->area, area)
                     : !ib_pixels_cover(sheet->picture.pixels, area))
      return FALSE;
  }
  return TRUE;
}

/* Artists set scans to Multiply to see the previous key through them, as on a light table. A frame
 * shows one key, so they are reset to Normal, unless the first is in Multiply too. */
static void reset_multiply(const GPtrArray *sheets, const Sheet *first) {
  if (ib_blend_mode(first->picture.blend) == IB_MODE_MULTIPLY)
    return;
  for (guint i = 0; i < sheets->len; i++) {
    Sheet *sheet = sheet_at(sheets, i);
    if (sheet->paper && ib_blend_mode(sheet->picture.blend) == IB_MODE_MULTIPLY)
      sheet->picture.blend = sheet->key->picture.blend = IB_BLEND_NORMAL;
  }
}

/* Matting loses white paint on white paper. So that the keys on transparency match, they are
 * composited over the paper and matted too. */
static void remove_paper_color(IbKeyArt *key, const IbPaper *paper, gboolean pixel_art) {
  IbPicture *cel = &g_array_index(key->cels, IbCel, 0).picture;
  if (key->cels->len > 1 || !ib_blend_covers(cel->blend))
    return;
  IbRect rect = ib_rect_grow(cel->pixels->rect, 1);
  g_autoptr(IbPixels) laid = ib_pixels_new(rect, cel->pixels->format);
  g_autofree IbColor *colors = ib_pixels_colors(cel->pixels, rect);
  for (gsize i = 0; i < ib_rect_area(rect); i++)
    colors[i] = ib_color_over(colors[i], ib_paper_color(paper, 0, 0));
  for (int y = rect.y; y < rect.y + rect.height; y++)
    ib_pixels_set(laid, rect.x, y, rect.width, colors + ib_rect_index(rect, rect.x, y));
  IbPixels *matte = ib_matte_from_paper(laid, paper);
  if (pixel_art)
    ib_matte_harden(matte, laid);
  if (matte) {
    ib_pixels_unref(cel->pixels);
    cel->pixels = matte;
  }
}

/* Marks which mattes and blank papers must be computed, as a sheet can share the previous one's. If
 * `only` is not NULL, no other sheet needs its blank paper. */
static void plan_matting(const GPtrArray *sheets, const Sheet *only) {
  for (guint i = 0; i < sheets->len; i++) {
    Sheet *sheet = sheet_at(sheets, i);
    const Sheet *before = i > 0 ? sheet_at(sheets, i - 1) : NULL;
    gboolean follows = sheet->paper && before && before->paper;
    sheet->repeats_previous =
        follows && ib_pixels_equal(sheet->picture.pixels, before->picture.pixels);
    gboolean same_blank =
        sheet->repeats_previous || (follows && ib_papers_are_one(sheet->paper, before->paper));
    sheet->needs_blank = only ? sheet == only : sheet->paper && !same_blank;
  }
}

static void apply_matte(Sheet *sheet, const Sheet *before, gboolean keeps_paper) {
  if (sheet->repeats_previous)
    sheet->matte = ib_pixels_ref(before->matte);
  if (keeps_paper && !sheet->blank)
    sheet->blank = ib_pixels_ref(before->blank);
  if (keeps_paper)
    sheet->key->paper =
        (IbPicture){ib_pixels_ref(sheet->blank), sheet->picture.opacity, sheet->picture.blend};

  IbPicture *cel = &g_array_index(sheet->key->cels, IbCel, 0).picture;
  ib_pixels_unref(cel->pixels);
  *cel = (IbPicture){ib_pixels_ref(sheet->matte), sheet->picture.opacity, sheet->picture.blend};
  g_array_index(sheet->key->cels, IbCel, 0).paper_color = paper_color_at_centre(sheet, sheet->area);
  if (!keeps_paper) {
    ib_pixels_unref(sheet->key->picture.pixels);
    sheet->key->picture.pixels = sheet->key->layer->children ? NULL : ib_pixels_ref(sheet->matte);
  }
  if (!sheet->matte)
    g_array_remove_index(sheet->key->cels, 0);
}

void ib_separate_paper(IbTrackArt *art, const GArray *behind, IbPaperMode mode) {
  g_autoptr(GPtrArray) sheets = list_sheets(art);
  ib_parallel_for(sheets->len, find_paper, sheets);
  const Sheet *first = reject_false_paper(sheets, art->snapshot->canvas);
  if (!first || (mode == IB_PAPER_AUTO &&
                 ib_paper_is_a_card(art, behind, first->picture.pixels, first->paper)))
    return;
  reset_multiply(sheets, first);
  gboolean is_still = mode == IB_PAPER_STILL ||
                      (mode == IB_PAPER_AUTO && !all_have_background(art, sheets, first->area));
  plan_matting(sheets, is_still ? first : NULL);
  ib_parallel_for(sheets->len, extract_matte, sheets);

  for (guint i = 0; art->settings.pixel_art && i < sheets->len; i++)
    ib_matte_harden(sheet_at(sheets, i)->matte, sheet_at(sheets, i)->picture.pixels);
  for (guint i = 0; i < sheets->len; i++)
    if (sheet_at(sheets, i)->paper)
      apply_matte(sheet_at(sheets, i), sheet_at(sheets, i - (i > 0)), !is_still);
    else if (is_still && mode == IB_PAPER_AUTO && ib_paper_is_flat(first->paper))
      remove_paper_color(sheet_at(sheets, i)->key, first->paper, art->settings.pixel_art);
  if (is_still) {
    IbPicture blank = {ib_pixels_ref(first->blank), first->picture.opacity, first->picture.blend};
    g_array_append_val(art->papers, blank);
  }
}
