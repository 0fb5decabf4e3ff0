/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

/* Lets the editor show the progress of a procedure that it has called, and cancel that. The editor
 * cannot talk to GIMP while it waits for the call, so the two share a file, which a global parasite
 * names. The procedure writes its progress there, and ends if the editor has removed the file. */
typedef struct IbProgressLink IbProgressLink;

IbProgressLink *ib_progress_link_new(void);
void ib_progress_link_free(IbProgressLink *link);

/* Call these round the procedure, on the thread that calls it. With no room for a file there is no
 * progress, and no way to cancel. The second returns whether the call was cancelled. */
void ib_progress_link_open(IbProgressLink *link, GimpImage *image);
gboolean ib_progress_link_close(IbProgressLink *link, GimpImage *image);

/* Any thread may call these. The first returns the share of the frames that is done, or a negative
 * number before the first. */
double ib_progress_link_read(IbProgressLink *link);
void ib_progress_link_cancel(IbProgressLink *link);

/* These are for the procedure. The first looks for a link to its image. If the call has been
 * cancelled, the second cleans up and ends the process, much as GIMP's own Cancel would. */
void ib_progress_link_find(GimpImage *image);
void ib_progress_link_report(double share);
