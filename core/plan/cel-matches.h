/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/painted-span.h"

/* Matches the painted objects of one key with those of another, which is the costly part of
 * planning painted keys. This file chooses which pictures and guides to compare, and
 * core/pixels/objects/links.h compares them. */

/* Returns an array of IbPaintedSpan that are not yet matched, ordered by their first keys. Holds
 * are left out. It also fills `bent`, which is needed even to draw the keys themselves. */
GPtrArray *ib_painted_spans_find(const IbCelMatcher *matcher);

/* Returns a new copy of the span, in which every match has its links. Any thread may call it. */
IbPaintedSpan *ib_painted_span_match(const IbCelMatcher *matcher, const IbPaintedSpan *source);
void ib_painted_span_free(IbPaintedSpan *span);
