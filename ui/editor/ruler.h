/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/editor/time-axis.h"

/* The timeline's ruler, which counts frames under seconds, and scrubs. It borrows the axis. */
GtkWidget *ib_ruler_new(IbTimeAxis *axis);
