/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/options.h"
#include "core/plan/plan.h"

/* Fails, before any frame is drawn, if the format cannot hold the animation. */
gboolean ib_export_check(const IbPlan *plan, const IbExportOptions *options, GError **error);
