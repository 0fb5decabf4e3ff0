/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/strokes.h"
#include "tests/core/figures.h"

/* Edits works as the editor does, and looks at the results as the filter would. */

/* Takes over the image. */
IbTake *open_image(IbSnapshot *image);

/* Runs the statement with `edit` at that time, and replaces the take with that of the result. */
#define EDIT(take, time, statement)                                                                \
  G_STMT_START {                                                                                   \
    g_autoptr(IbEdit) edit = ib_edit_new(take, time);                                              \
    statement;                                                                                     \
    commit(&(take), edit);                                                                         \
  }                                                                                                \
  G_STMT_END

void commit(IbTake **take, const IbEdit *edit);

/* These take over the curve. The first returns the new thread. */
int draw(IbTake **take, double time, IbCurve *curve);
void redraw(IbTake **take, double time, int thread, IbCurve *curve);

/* The image that saving gives, in which every item has an id as from GIMP. */
IbSnapshot *saved(const IbTake *take);

/* "name, name, …" of the items, bottom first. Borrowed until the next call. */
const char *names_of(const GPtrArray *items);
#define assert_layers(take, wanted)                                                                \
  g_assert_cmpstr(names_of((take)->animation->scene->snapshot->layers), ==, wanted)

/* Sets of one id; borrowed until the next call. */
GArray *just(int id);
GArray *key_number(const IbTake *take, guint index);

guint count_marks(const IbTake *take, double time);
int thread_number(const IbTake *take, double time, guint mark);

/* From the curve, which it frees, to the nearest mark at that time. */
float miss(const IbTake *take, double time, IbCurve *curve);
#define assert_shows(take, time, curve) g_assert_cmpfloat(miss(take, time, curve), <, 0.5)

IbBone bone_in(const IbTake *take, double time, guint index);

/* The filter, and the editor opened again, both give the take's frames from what it saves. */
void assert_reads_back(const IbTake *take);
