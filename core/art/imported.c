/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/imported.h"

#include <string.h>

#include "core/names/names.h"
#include "core/names/tags.h"

/* The state of a GIF, WebP or APNG decoder. NULL pixels are a transparent screen. */
typedef struct {
  IbRect canvas;
  gboolean is_gif;             /* it clears only the rectangle of the frame before */
  IbDisposal default_disposal; /* for a frame with no tag */
  IbPixels *shown;             /* owned */
  IbPixels *underlay;          /* owned: what the last frame was drawn on */
  const IbLayer *last;         /* that frame */
} Player;

/* `frames` are IbLayer. Unless its name says otherwise, a GIF's frame is a patch over the one
 * before, and a WebP's frame is whole. */
static Player new_player(const GPtrArray *frames, IbRect canvas) {
  g_autofree char *first = ib_name_fold(((const IbItem *)frames->pdata[0])->name);
  Player player = {canvas, ib_name_frame_number(first) < 0, .default_disposal = IB_DISPOSAL_CLEAR};
  for (guint i = 0; i < frames->len; i++)
    if (player.is_gif ||
        ib_disposal_is_patch(ib_tags_parse(((const IbItem *)frames->pdata[i])->name).disposal))
      player.default_disposal = IB_DISPOSAL_KEEP;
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
    return player->is_gif && player->last ? erased(player->shown, player->last->bounds) : NULL;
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
    ib_pixels_get(both, area.x, y, area.width, row);
    ib_pictures_composite(&patch, 1, (IbRect){area.x, y, area.width, 1}, top, row);
    ib_pixels_set(both, area.x, y, area.width, row);
  }
  return ib_pixels_ref(ib_pixels_equal(both, under) ? under : both);
}

/* How the screen is cleared for the frame. GIMP puts that in the frame's name, but for an APNG it
 * stays with the frame before, and is lost for the first. */
static IbDisposal disposal_before(const Player *player, const IbLayer *frame) {
  if (player->last && player->last->apng.is_known)
    return player->last->apng.disposal;
  if (frame->apng.is_known)
    return frame->apng.disposal == IB_DISPOSAL_KEEP ? IB_DISPOSAL_KEEP : IB_DISPOSAL_CLEAR;
  IbDisposal disposal = ib_tags_parse(frame->item.name).disposal;
  return disposal == IB_DISPOSAL_UNSET ? player->default_disposal : disposal;
}

static IbPicture play(Player *player, const IbLayer *frame) {
  IbPixels *under = dispose(player, disposal_before(player, frame));
  g_autoptr(IbPixels) kept =
      frame->apng.erases ? erased(under, frame->bounds) : ib_pixels_ref(under);
  IbPicture picture = frame->picture;
  if (kept)
    picture = (IbPicture){patched(kept, picture), 1, IB_BLEND_NORMAL};
  else
    ib_pixels_ref(picture.pixels);

  ib_pixels_unref(player->underlay);
  ib_pixels_unref(player->shown);
  player->underlay = under;
  player->shown = ib_pixels_ref(picture.pixels);
  player->last = frame;
  return picture;
}

/* Lists the layers (IbLayer) of the frames, including any key that an edit has put among them.
 * `keys` gets the IbKeyArt of each, or NULL for a frame that is not a key. */
static GPtrArray *list_frames(const IbTrackArt *art, const IbTrack *track, const IbSnapshot *image,
                              GPtrArray *keys) {
  GPtrArray *frames = g_ptr_array_new();
  guint end = track->keys->len;
  while (end > 0 && !ib_track_key(track, end - 1)->is_imported)
    end--;
  for (guint k = 0; k < end; k++) {
    const IbKey *key = ib_track_key(track, k);
    if (key->is_retouched || (frames->len == 0 && !key->is_imported))
      continue;
    for (guint i = 0; i < key->underlays->len; i++) {
      g_ptr_array_add(frames,
                      (gpointer)ib_snapshot_layer(image, g_array_index(key->underlays, int, i)));
      g_ptr_array_add(keys, NULL);
    }
    g_ptr_array_add(frames, (gpointer)ib_art_key(art, k)->layer);
    g_ptr_array_add(keys, ib_art_key(art, k));
  }
  return frames;
}

void ib_compose_imported_frames(IbTrackArt *art, const IbTrack *track, const IbSnapshot *image) {
  g_autoptr(GPtrArray) keys = g_ptr_array_new();
  g_autoptr(GPtrArray) frames = list_frames(art, track, image, keys);
  if (frames->len == 0)
    return;
  Player player = new_player(frames, image->canvas);
  for (guint i = 0; i < frames->len; i++) {
    IbPicture shown = play(&player, frames->pdata[i]);
    IbKeyArt *key = keys->pdata[i];
    ib_pixels_unref(key ? key->picture.pixels : shown.pixels);
    if (key)
      key->picture = (IbPicture){shown.pixels, shown.opacity, key->picture.blend};
  }
  ib_pixels_unref(player.underlay);
  ib_pixels_unref(player.shown);
}
