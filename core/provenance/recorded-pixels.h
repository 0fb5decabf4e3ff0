/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/provenance/cell-means.h"

/* A picture as it was when it was copied. The stored form is Base64 of a zlib stream of 8-bit sRGB
 * with alpha, row by row. It is decoded only when it is first needed. */
typedef struct IbRecorded IbRecorded;

/* The stored form, which has no space or line break. Free it with g_free(). */
char *ib_recorded_save(const IbPixels *pixels);

/* It borrows the text. */
IbRecorded *ib_recorded_new(const char *text, IbRect rect);
void ib_recorded_free(IbRecorded *recorded);

/* Both are borrowed, and are NULL if `recorded` is NULL or its text is damaged. */
IbPixels *ib_recorded_pixels(IbRecorded *recorded);
const IbCellMeans *ib_recorded_means(IbRecorded *recorded);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbRecorded, ib_recorded_free)
