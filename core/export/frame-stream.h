/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/pipeline.h"

/* Plays an animation, once, as whole frames of 8-bit sRGB, touching only what moves. */
typedef struct {
  IbPixels *frame;
  IbPixels *before; /* the frame before it; transparent at first */
  IbRect changed;   /* the two are the same outside it */
  guint index, length;
  int delay; /* milliseconds */

  /* Private. */
  const IbTiming *timing;
  IbPipeline *pipeline;
  IbColor matte;
  IbPixels *empty;
  IbRect drawn; /* outside it, the frame is `empty` */
  guint played;
} IbFilm;

/* The format of its frames. */
const Babl *ib_film_format(void);

/* It borrows the plan and the stage, and starts before the first frame. Pixels that are partly
 * transparent are laid on the `matte`, in sRGB, unless that is no colour. */
IbFilm *ib_film_new(const IbPlan *plan, const IbStage *stage, guint threads, IbColor matte);
void ib_film_free(IbFilm *film);

/* Moves on a frame. FALSE after the last, which then stays in `frame`. */
gboolean ib_film_next(IbFilm *film);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbFilm, ib_film_free)
