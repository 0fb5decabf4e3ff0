/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/imported.h"

#include <string.h>

#include "core/read/names/names.h"

/* Milliseconds for which players show a frame that has no delay. */
#define DEFAULT_DELAY 100

static gboolean is_patch(const IbClassifiedLayer *layer) {
  return layer->tags.disposal == IB_DISPOSAL_KEEP || layer->tags.disposal == IB_DISPOSAL_UNDO;
}

static gboolean is_named_as_frame(const IbClassifiedLayer *layer) {
  if (layer->layer->item.origin != IB_ORIGIN_USER || layer->tags.role == IB_ROLE_STILL)
    return FALSE;
  return is_patch(layer) ||
         (layer->tags.milliseconds >= 0 && ib_name_frame_number(layer->folded) >= 0);
}

/* GIMP calls a GIF's first frame "Background", and a WebP's "Frame 1". */
static gboolean starts_film(const IbClassifiedLayer *layer, const IbClassifiedLayer *next) {
  int number = ib_name_frame_number(next->folded);
  if (layer->tags.role == IB_ROLE_STILL || number == 0 || number == 1)
    return FALSE;
  return is_patch(next) || ib_tags_give_time(&layer->tags) || number == 2;
}

void ib_imported_find(IbClassification *classes) {
  int first = -1, last = -1;
  for (guint i = 0; i < classes->layers->len; i++)
    if (is_named_as_frame(ib_classified_layer(classes, i))) {
      first = first < 0 ? (int)i : first;
      last = (int)i;
    }
  if (first > 0 &&
      starts_film(ib_classified_layer(classes, first - 1), ib_classified_layer(classes, first)))
    first--;
  for (int i = first; first < last && i <= last; i++) {
    IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    layer->is_frame = layer->tags.role != IB_ROLE_STILL;
  }
}

/* The state of a player. NULL pixels are a clear screen. */
typedef struct {
  IbRect canvas;
  gboolean is_gif;    /* it clears only the rectangle of the frame before */
  IbDisposal unsaid;  /* what a frame with no tag does */
  IbPixels *shown;    /* owned */
  IbPixels *underlay; /* owned: what the last frame was drawn on */
  IbRect drawn;       /* the bounds of that frame */
} Player;

static void free_picture(gpointer picture) {
  ib_pixels_unref(((IbPicture *)picture)->pixels);
  g_free(picture);
}

/* A GIF's frames are patches unless they say otherwise, and a WebP's are whole. */
static Player new_player(const IbClassification *classes) {
  Player player = {classes->snapshot->canvas, .unsaid = IB_DISPOSAL_CLEAR};
  guint frames = 0;
  for (guint i = 0; i < classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (!layer->is_frame)
      continue;
    if (frames++ == 0)
      player.is_gif = ib_name_frame_number(layer->folded) < 0;
    if (player.is_gif || is_patch(layer))
      player.unsaid = IB_DISPOSAL_KEEP;
  }
  return player;
}

static IbPixels *erased(const IbPixels *pixels, IbRect area) {
  if (!pixels || ib_rect_covers(area, pixels->rect))
    return NULL;
  g_autoptr(IbPixels) rest = ib_pixels_new(pixels->rect, pixels->format);
  ib_pixels_paste(rest, pixels);
  area = ib_rect_intersect(area, rest->rect);
  for (int y = area.y; y < area.y + area.height; y++)
    memset(ib_pixels_at(rest, area.x, y), 0, area.width * rest->pixel_size);
  return ib_pixels_trim(rest);
}

/* What is left on the screen for the next frame to be drawn on. */
static IbPixels *dispose(const Player *player, IbDisposal disposal) {
  if (disposal == IB_DISPOSAL_CLEAR)
    return player->is_gif ? erased(player->shown, player->drawn) : NULL;
  /* There is nothing to go back to from an opaque first frame. */
  if (disposal == IB_DISPOSAL_UNDO &&
      (player->underlay || !ib_pixels_cover(player->shown, player->canvas)))
    return ib_pixels_ref(player->underlay);
  return ib_pixels_ref(player->shown);
}

/* A patch that changes nothing gives the same pixels again, and costs no memory. */
static IbPixels *patched(IbPixels *under, IbPicture patch) {
  if (!patch.pixels)
    return ib_pixels_ref(under);
  IbRect area = patch.pixels->rect;
  g_autoptr(IbPixels) both = ib_pixels_new(ib_rect_union(under->rect, area), under->format);
  ib_pixels_paste(both, under);
  g_autofree IbColor *top = g_new(IbColor, area.width), *row = g_new(IbColor, area.width);
  for (int y = area.y; y < area.y + area.height; y++) {
    ib_pixels_get(patch.pixels, area.x, y, area.width, top);
    ib_pixels_get(both, area.x, y, area.width, row);
    for (int x = 0; x < area.width; x++)
      row[x] = ib_blend(patch.blend, ib_color_scale(top[x], patch.opacity), row[x]);
    ib_pixels_set(both, area.x, y, area.width, row);
  }
  return ib_pixels_ref(ib_pixels_equal(both, under) ? under : both);
}

static IbPicture play(Player *player, const IbClassifiedLayer *frame) {
  IbDisposal disposal = frame->tags.disposal;
  IbPixels *under = dispose(player, disposal == IB_DISPOSAL_UNSAID ? player->unsaid : disposal);
  IbPicture picture = frame->layer->picture;
  if (under)
    picture = (IbPicture){patched(under, picture), 1, IB_BLEND_NORMAL};
  else
    ib_pixels_ref(picture.pixels);

  ib_pixels_unref(player->underlay);
  ib_pixels_unref(player->shown);
  player->underlay = under;
  player->shown = ib_pixels_ref(picture.pixels);
  player->drawn = frame->layer->bounds;
  return picture;
}

GHashTable *ib_imported_compose(const IbClassification *classes) {
  GHashTable *pictures = g_hash_table_new_full(NULL, NULL, NULL, free_picture);
  Player player = new_player(classes);
  for (guint i = 0; i < classes->layers->len; i++) {
    IbClassifiedLayer *frame = ib_classified_layer(classes, i);
    if (!frame->is_frame)
      continue;
    IbPicture picture = play(&player, frame);
    g_hash_table_insert(pictures, frame, g_memdup2(&picture, sizeof picture));
  }
  ib_pixels_unref(player.underlay);
  ib_pixels_unref(player.shown);
  return pictures;
}

IbPicture ib_imported_picture(GHashTable *film, const IbClassifiedLayer *layer, IbBlend blend) {
  const IbPicture *composed = g_hash_table_lookup(film, layer);
  IbPicture picture = composed ? *composed : layer->layer->picture;
  return (IbPicture){ib_pixels_ref(picture.pixels), picture.opacity, blend};
}

double ib_imported_time(const IbClassification *classes, const IbClassifiedLayer *frame,
                        double frame_rate) {
  const IbClassifiedLayer *next =
      ib_classified_layer(classes, MIN(frame->index + 1, classes->layers->len - 1));
  /* GIMP gives no time to the first frame of a GIF that has no delays. */
  if (!ib_tags_give_time(&frame->tags) && next->tags.milliseconds != 0)
    return -1;
  double total = 0;
  for (guint i = frame->index; i < classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (!layer->is_frame)
      continue;
    if (layer != frame && layer->role == IB_ROLE_KEY)
      break;
    double time = ib_tags_time(&layer->tags, frame_rate);
    total += time > 0 ? time : DEFAULT_DELAY;
  }
  return total;
}
