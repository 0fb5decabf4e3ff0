/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/document/store.h"

/* Reads and writes parasites, GIMP's named blocks of data on items and images. Unless a function
 * says otherwise, they are saved with the image, and setting them can be undone. A getter returns
 * NULL if there is none, and setting an item's to NULL removes it. */

/* The colour tag that an untagged path gets with its first parasite, so that GIMP saves the
 * parasite. */
#define IB_PARASITE_PATH_TAG GIMP_COLOR_TAG_GRAY

gboolean ib_item_has_parasite(GimpItem *item, const char *name);
GBytes *ib_item_get_parasite(GimpItem *item, const char *name);
void ib_item_set_parasite(GimpItem *item, const char *name, GBytes *bytes);

char *ib_item_get_text(GimpItem *item, const char *name);
void ib_item_set_text(GimpItem *item, const char *name, const char *text);

/* The item's stamp (see core/document/item-ids.h); NULL is none. */
char *ib_item_get_stamp(GimpItem *item);

/* The name of a layer's record of its copies: see core/provenance/copies.h. */
#define IB_COPIES_PARASITE "inbetween-copies"

/* The name of the mark on a layer that Add Keyframe made. */
#define IB_ADDED_KEY_PARASITE "inbetween-added-key"

GBytes *ib_image_get_parasite(GimpImage *image, const char *name);
void ib_image_set_parasite(GimpImage *image, const char *name, GBytes *bytes);

char *ib_image_get_text(GimpImage *image, const char *name);

/* This one lasts until the image is closed, and is outside its undo history. */
void ib_image_set_unsaved_text(GimpImage *image, const char *name, const char *text);

/* Global parasites belong to no image. Taking one removes it. */
void ib_global_set_text(const char *name, guint32 flags, const char *text);
char *ib_global_take_text(const char *name);

/* The document as it is stored, or NULL. */
GBytes *ib_image_get_document(GimpImage *image);
void ib_image_set_document(GimpImage *image, GBytes *document);
void ib_image_change_document(GimpImage *image, const IbDocumentChange *change);
