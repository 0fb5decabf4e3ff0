/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* Limits on input, all far above real use. docs/reference.md lists them for users. Each is checked
 * before the work that it bounds: counts and sizes before any pixel is read, times and coordinates
 * before keys are matched, and frames before any is drawn. */

#define IB_MAX_FRAMES 10000
#define IB_MAX_INBETWEENS 999
#define IB_MAX_TURNS 100
#define IB_MAX_BONES 1000

/* Of the document: its tracks, and each track's transforms or parents. */
#define IB_MAX_TRACKS 1000
#define IB_MAX_TRANSFORMS 10000

/* Milliseconds on the scene's clock, which is a day. */
#define IB_MAX_TIME 86400000

/* A transform's degrees and factor to either side of 0, and the frames that a track's step holds.
 */
#define IB_MAX_ANGLE 3600000
#define IB_MAX_SCALE 1000
#define IB_MAX_STEP 100

/* How far a timing curve's control points may lie to either side of 0. */
#define IB_MAX_CURVE 10

/* Totals over an image's paths, except those kept with in-betweens. This many need tens of
 * gigabytes. */
#define IB_MAX_STROKES 2000000
#define IB_MAX_NODES 20000000

/* For one layer or frame, which is held whole in memory; and for all layers or all frames together,
 * which allows 10,000 frames of 8K. */
#define IB_MAX_MEGAPIXELS 1000
#define IB_MAX_TOTAL_MEGAPIXELS 500000

/* Milliseconds: the longest delay that a GIF can hold. */
#define IB_MAX_DURATION 655350

/* Pixels from the origin. Cairo's fixed point ends at 8 million, and motion needs room. */
#define IB_MAX_COORDINATE 1000000

#define IB_MAX_STROKE_WIDTH 1000

/* Pixels of a sprite sheet: GIMP's longest side, and an area of 4 GB. */
#define IB_MAX_SHEET_SIDE 524288
#define IB_MAX_SHEET_AREA 1000000000
#define IB_MAX_SHEET_PADDING 1000

/* The factor by which an export may be enlarged or reduced, and its limit of size in kB. */
#define IB_MAX_EXPORT_SCALE 100
#define IB_MAX_EXPORT_SIZE 100000000

/* Anchors of a resampled path. */
#define IB_MAX_ANCHORS 100000

/* Pixels of blur on a stroke's edge, and the factor that pressure may put on its width. */
#define IB_MAX_SOFTNESS 100
#define IB_MAX_PRESSURE 10

/* A bone's depth, to either side of 0. */
#define IB_MAX_DEPTH 1000000

/* Bytes of the document's text, and how deep its brackets go. */
#define IB_MAX_DOCUMENT_SIZE (8 << 20)
#define IB_MAX_DOCUMENT_NESTING 32
