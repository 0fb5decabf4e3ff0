/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/clock.h"

const IbClock ib_clock_gif = {.unit = 10, .shortest = 20};
const IbClock ib_clock_webp = {.unit = 1, .shortest = 11};
const IbClock ib_clock_video = {.unit = 1, .shortest = 8};
const IbClock ib_clock_milliseconds = {.unit = 1, .shortest = 1};
const IbClock ib_clock_layers = {.unit = 10, .shortest = 10, .keeps_keys = TRUE};
const IbClock ib_clock_editor = {.unit = 1, .shortest = 10, .keeps_keys = TRUE};
