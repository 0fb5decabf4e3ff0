/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/provenance/fingerprint.h"

/* What a run stores with the in-betweens that it puts in an image, and with their kept paths, so
 * that a later run knows them. read-origins.h reads it. */

/* An item's contents: an exact hash, and the stored form of its fingerprint. */
typedef struct {
  IbDigest hash;
  GBytes *fingerprint;
} IbContents;

/* Records that we made the item, with its present name. */
void ib_item_set_made(GimpItem *item, IbContents contents);
void ib_item_forget_made(GimpItem *item);
gboolean ib_item_was_made(GimpItem *item);

/* Both are for an item that we made. The fingerprint is NULL if it has none. */
gboolean ib_item_has_hash(GimpItem *item, IbDigest hash);
GBytes *ib_item_get_fingerprint(GimpItem *item);

/* A fingerprint is good only for the image as the latest run left it, so each run drops those of
 * the retouched items that it keeps. */
void ib_item_drop_fingerprint(GimpItem *item);

/* Whether the user has renamed an item that we made, or added anything to it beside its contents,
 * even something that does not show. Hiding or locking it is no addition. */
gboolean ib_item_has_additions(GimpItem *item);

/* An in-between's position among the user's keys, where 1.5 is halfway from the second to the
 * third. It is negative if none is stored. */
void ib_item_set_made_at(GimpItem *item, double position);
double ib_item_get_made_at(GimpItem *item);

/* In place of that, the milliseconds that play before it. It too is negative if none is stored. */
void ib_item_set_made_time(GimpItem *item, double time);
double ib_item_get_made_time(GimpItem *item);

/* The image as the latest run left it. */
typedef struct {
  IbRect canvas;
  IbDigest encoding;   /* of its mode, precision and profile */
  GArray *user_hashes; /* IbDigest, of the user's top-level layers and paths; owned */
} IbRunRecord;

void ib_image_set_run_record(GimpImage *image, const IbRunRecord *record);
gboolean ib_image_get_run_record(GimpImage *image, IbRunRecord *record);
IbDigest ib_image_encoding(GimpImage *image);

/* The colours (IbColor) of an indexed image in linear sRGB; NULL for any other. */
GArray *ib_image_palette(GimpImage *image);
