/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/spool.h"

/* A run of the user's ffmpeg, which is given raw frames and writes one file. No shell is used, and
 * the user's file name is never among its arguments. */
typedef struct IbFfmpeg IbFfmpeg;

/* Fails, saying how to get it, if there is no ffmpeg on the PATH. */
gboolean ib_ffmpeg_check(GError **error);

/* `arguments` describe the input, which is "pipe:0", and then the output but for its name. */
IbFfmpeg *ib_ffmpeg_start(GStrv arguments, GError **error);

/* Stops it, if it has not finished, and deletes what it wrote. */
void ib_ffmpeg_free(IbFfmpeg *ffmpeg);

/* These fail with what ffmpeg said. The second ends the input, and copies the file to the spool. */
gboolean ib_ffmpeg_send(IbFfmpeg *ffmpeg, gconstpointer bytes, gsize size, GError **error);
gboolean ib_ffmpeg_finish(IbFfmpeg *ffmpeg, IbSpool *spool, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbFfmpeg, ib_ffmpeg_free)
