/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/strokes.h"
#include "tests/core/figures.h"

/* Edits works as the editor does, and looks at the results as the filter would. */

/* Takes over the image. */
IbPreparedScene *open_image(IbSnapshot *image);

/* Runs the statement with `edit` at that time, and replaces the take with that of the result. */
#define EDIT(prepared, time, statement)                                                            \
  G_STMT_START {                                                                                   \
    g_autoptr(IbEdit) edit = ib_edit_new(prepared, time);                                          \
    statement;                                                                                     \
    commit(&(prepared), edit);                                                                     \
  }                                                                                                \
  G_STMT_END

void commit(IbPreparedScene **prepared, const IbEdit *edit);

/* These take over the curve. The first returns the new thread. */
int draw(IbPreparedScene **prepared, double time, IbCurve *curve);
void redraw(IbPreparedScene **prepared, double time, int chain, IbCurve *curve);

/* The frame at a position among the lead's keys. */
IbPixels *render_prepared(const IbPreparedScene *prepared, double position);

/* The image that saving gives, in which every item has an id as from GIMP. */
IbSnapshot *saved(const IbPreparedScene *prepared);

static inline int saved_id(int id) {
  return id < 0 ? 1000000 - id : id;
}

/* "name, name, …" of the items, bottom first. Borrowed until the next call. */
const char *names_of(const GPtrArray *items);
#define assert_layers(prepared, wanted)                                                            \
  G_STMT_START {                                                                                   \
    g_autoptr(IbSnapshot) written = saved(prepared);                                               \
    g_assert_cmpstr(names_of(written->layers), ==, wanted);                                        \
  }                                                                                                \
  G_STMT_END

/* Sets of one id; borrowed until the next call. */
GArray *just(int id);
GArray *key_number(const IbPreparedScene *prepared, guint index);

guint count_strokes(const IbPreparedScene *prepared, double time);
int chain_number(const IbPreparedScene *prepared, double time, guint drawn);

/* From the curve, which it frees, to the nearest mark at that time. */
float miss(const IbPreparedScene *prepared, double time, IbCurve *curve);
#define assert_shows(prepared, time, curve) g_assert_cmpfloat(miss(prepared, time, curve), <, 0.5)

IbBone bone_in(const IbPreparedScene *prepared, double time, guint index);

/* The filter, and the editor opened again, both give the take's frames from what it saves. */
void assert_reads_back(const IbPreparedScene *prepared);
