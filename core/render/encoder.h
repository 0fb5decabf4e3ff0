/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/pixels.h"

/* Converts linear, premultiplied colours to a frame's pixel format. Any number of threads may share
 * one. */
typedef struct IbEncoder IbEncoder;

IbEncoder *ib_encoder_new(const Babl *format);
void ib_encoder_free(IbEncoder *encoder);

void ib_encode(const IbEncoder *encoder, const IbColor *colors, int n, guint8 *pixels);
