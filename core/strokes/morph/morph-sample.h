/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph.h"

/* A morph's line at one moment. Each point knows how far along the morph it is. */
typedef struct {
  GArray *points; /* IbPoint */
  GArray *along;  /* double, rising */
} IbPose;

IbPose *ib_pose_new(const IbMorph *morph, float t);
void ib_pose_free(IbPose *pose);

IbPoint ib_pose_point(const IbPose *pose, double along);

/* Makes sure that there is a point at `along`, and returns its index. */
guint ib_pose_split(IbPose *pose, double along);

/* Keeps only what lies between the two. */
void ib_pose_trim(IbPose *pose, double from, double to);
