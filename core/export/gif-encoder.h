/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/frame-stream.h"
#include "core/export/options.h"
#include "core/export/palette.h"

/* Turns frames into the images of a GIF, each cropped to what it changes.
 *
 * A pixel whose colour does not change keeps what it shows, so nothing that stands still flickers.
 * Equal frames in a row are merged, but at least two remain, as players treat one as a still. Each
 * frame is encoded once the next is known, which says what must be erased, and which pixels show
 * for so short a time that the coder (lzw.h) may approximate them. */
typedef struct IbGifEncoder IbGifEncoder;

typedef struct {
  IbRect rect;
  int delay;       /* milliseconds */
  gboolean erases; /* after its delay, its rectangle is made transparent */
  int clear;       /* the transparent index, or -1 */
  const IbPalette *palette;
  gboolean is_local;            /* the palette is not the global one */
  GBytes *codes;                /* see ib_lzw_encode() */
  guint first_frame, end_frame; /* the frames that it stands for */
  const IbRgb *screen; /* the whole canvas while it shows; IB_NO_RGB is set where it is clear */
} IbGifImage;

/* The image is borrowed for the call. */
typedef void (*IbGifImageFunc)(const IbGifImage *image, gpointer data);

/* With a full palette the frames must be opaque. Pixel art gets no local palette, and is not
 * approximated unless the options ask for that. */
IbGifEncoder *ib_gif_encoder_new(IbRect canvas, const IbPalette *palette,
                                 const IbExportOptions *options, gboolean is_pixel_art,
                                 IbGifImageFunc emit, gpointer data);
void ib_gif_encoder_free(IbGifEncoder *encoder);

/* Takes each frame of one stream in turn. */
void ib_gif_encoder_add(IbGifEncoder *encoder, const IbFrameStream *stream);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbGifEncoder, ib_gif_encoder_free)
