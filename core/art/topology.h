/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

/* Finds filled drawings that would morph worse as shapes than as paint. A shape with no partner can
 * only fade, so many of them leave ghosts. And an icon's lines are often filled shapes, so a loop
 * that opens, such as a padlock's shackle, has a hole in one key and a notch in the other. A morph
 * of outlines would fill the hole while it cuts the notch. */

/* Whether one of two keys of styled strokes lacks many of the other's filled shapes, or has as many
 * but lacks a large hole that it has not painted in. This sets their strokes' `shape` and
 * `outline`. */
gboolean ib_topologies_differ(const IbKeyArt *a, const IbKeyArt *b);
