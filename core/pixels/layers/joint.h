/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/layers/edge-alignment.h"

/* Where one rigid part turns on another. */
typedef struct {
  IbPoint at;  /* in the first drawing */
  float error; /* pixels by which the two motions pull it apart, plus some of its distance from them
                */
} IbJoint;

/* Neither part may be empty. */
IbJoint ib_joint_between(const IbRigidPart *part, const IbRigidPart *parent);
