/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/settings.h"

#include <glib/gi18n-lib.h>

IbSettings ib_settings_default(void) {
  return (IbSettings){
      .inbetweens = -1,
      .frame_rate = 25,
      .stroke_color = {0, 0, 0, 1},
      .stroke_width = 3,
  };
}

const IbChoice ib_easing_choices[] = {
    {"linear", N_("Even")},         {"start-slow", N_("Start slow")},
    {"end-slow", N_("End slow")},   {"both-slow", N_("Start and end slow")},
    {"overshoot", N_("Overshoot")}, {"bounce", N_("Bounce")},
    {"hold", N_("Hold each key")},  {NULL, NULL},
};

const IbChoice ib_loop_choices[] = {
    {"once", N_("End on the last key")},
    {"cycle", N_("Go on to the first key")},
    {"ping-pong", N_("There and back")},
    {NULL, NULL},
};

const IbChoice ib_motion_choices[] = {
    {"arcs", N_("In arcs")},
    {"straight", N_("In straight lines")},
    {NULL, NULL},
};

const IbChoice ib_pairing_choices[] = {
    {"auto", N_("By place and shape")},
    {"order", N_("In drawing order")},
    {NULL, NULL},
};

const IbChoice ib_key_choices[] = {
    {"auto", N_("Found automatically")},
    {"selected", N_("Selected layers")},
    {"all", N_("All layers")},
    {NULL, NULL},
};

const IbChoice ib_draw_choices[] = {
    {"auto", N_("Whichever fits")},
    {"strokes", N_("Paths")},
    {"pixels", N_("Pixels")},
    {NULL, NULL},
};

const IbChoice ib_skinning_choices[] = {
    {"dual-quaternion", N_("Keep thickness")},
    {"linear", N_("Linear blend")},
    {NULL, NULL},
};
