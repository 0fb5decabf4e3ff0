/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/problem-text.h"

#include <glib/gi18n-lib.h>

/* The number of spans that get a warning of their own. More would bury the other warnings. */
#define MAX_WARNED_SPANS 3

/* A box that covers more than this share of the canvas's area is in no one part of it. */
#define MOST_OF_CANVAS 0.5

const char *ib_problem_reason(IbProblemKind kind) {
  switch (kind) {
  case IB_PROBLEM_TANGLES:
    return _("An outline tangles or collapses.");
  case IB_PROBLEM_UNLIKE:
    return _("Shapes that look nothing alike melt into each other.");
  case IB_PROBLEM_APART:
    return _("Shapes that touch in both keys come apart.");
  case IB_PROBLEM_NO_PARTNER:
    return _("Some shapes vanish while others appear.");
  case IB_PROBLEM_FADES:
    return _("Paint fades instead of moving, since nothing in the other key looks like it.");
  case IB_PROBLEM_JUMPS:
    return _("Part of the drawing could not be matched, so it bends out of shape or jumps.");
  case IB_PROBLEM_TEARS:
    return _("The bones tear or crush the art.");
  }
  g_return_val_if_reached("");
}

static const char *remedy_for(IbProblemKind kind) {
  switch (kind) {
  case IB_PROBLEM_TANGLES:
    return _("Draw a key between the two, to show how it should move.");
  case IB_PROBLEM_UNLIKE:
  case IB_PROBLEM_APART:
    return _("Draw a key between the two. If the wrong shapes are paired, name the right ones as "
             "one part, or pair them with the Pair tool in the Animation Editor.");
  case IB_PROBLEM_NO_PARTNER:
    return _("To make one shape become another, name the two as one part, or pair them with the "
             "Pair tool in the Animation Editor.");
  case IB_PROBLEM_FADES:
    return _("To make it move, outline it in each key with a guide path named after that key's "
             "layer.");
  case IB_PROBLEM_JUMPS:
    return _("Paint a key between the two, or give that part a layer of its own in each key.");
  case IB_PROBLEM_TEARS:
    return _("Give that limb a layer of its own, or draw it clear of the body, and keep its bones "
             "along its middle.");
  }
  g_return_val_if_reached("");
}

/* Goes by the centre of what lies on the canvas, in a grid of thirds. */
static const char *describe_place(IbRect box, IbRect canvas) {
  static const char *const places[3][3] = {
      {N_("Look at the top left of the canvas."), N_("Look at the top of the canvas."),
       N_("Look at the top right of the canvas.")},
      {N_("Look at the left of the canvas."), N_("Look at the middle of the canvas."),
       N_("Look at the right of the canvas.")},
      {N_("Look at the bottom left of the canvas."), N_("Look at the bottom of the canvas."),
       N_("Look at the bottom right of the canvas.")}};
  IbRect within = ib_rect_intersect(box, canvas);
  if (ib_rect_is_empty(within))
    return _("Look beyond the edge of the canvas.");
  if (ib_rect_area(within) > MOST_OF_CANVAS * ib_rect_area(canvas))
    return _("This affects most of the canvas.");
  IbPoint centre = ib_rect_centre(within);
  int column = (int)(3.0 * (centre.x - canvas.x) / canvas.width),
      row = (int)(3.0 * (centre.y - canvas.y) / canvas.height);
  return _(places[MIN(row, 2)][MIN(column, 2)]);
}

const char *ib_problem_key_name(const IbTrackProblem *problem, int side) {
  return ib_art_key_at(problem->track, side ? problem->last_key : problem->problem.gap)->item->name;
}

static void warn_of_span(const IbTrackProblem *worst, guint others, IbWarnings *warnings) {
  IbRect box = worst->problem.box;
  g_autofree char *text = g_strdup_printf(
      /* Translators: two keys; a sentence that says what is wrong, and one that says where; a
       * width, a height and the top left corner; and a sentence that gives the remedy. */
      _("The in-betweens from “%s” to “%s” may look wrong. %s %s The area is %d × %d pixels, at "
        "x %d, y %d. %s"),
      ib_problem_key_name(worst, 0), ib_problem_key_name(worst, 1),
      ib_problem_reason(worst->problem.kind), describe_place(box, worst->track->snapshot->canvas),
      box.width, box.height, box.x, box.y, remedy_for(worst->problem.kind));
  if (others == 0)
    ib_warn(warnings, "%s", text);
  else
    ib_warn(warnings,
            /* Translators: the sentences of a warning come first. */
            dngettext(GETTEXT_PACKAGE, "%s The preview outlines %u more place between these keys.",
                      "%s The preview outlines %u more places between these keys.", others),
            text, others);
}

static gboolean share_span(const IbTrackProblem *a, const IbTrackProblem *b) {
  return a->track == b->track && a->problem.gap == b->problem.gap && a->last_key == b->last_key;
}

void ib_problems_warn(const GArray *problems, IbWarnings *warnings) {
  const IbTrackProblem *all = (IbTrackProblem *)problems->data, *first_unwarned = NULL;
  guint spans = 0;
  for (guint first = 0, end = 0; first < problems->len; first = end, spans++) {
    while (end < problems->len && share_span(&all[first], &all[end]))
      end++;
    if (spans < MAX_WARNED_SPANS)
      warn_of_span(&all[first], end - first - 1, warnings);
    else if (!first_unwarned)
      first_unwarned = &all[first];
  }
  if (!first_unwarned)
    return;
  guint rest = spans - MAX_WARNED_SPANS;
  ib_warn(warnings,
          dngettext(GETTEXT_PACKAGE,
                    "The in-betweens of %u more gap may look wrong, from “%s” to “%s”. The preview "
                    "and the Animation Editor outline the places.",
                    "The in-betweens of %u more gaps may look wrong, starting with those from “%s” "
                    "to “%s”. The preview and the Animation Editor outline the places.",
                    rest),
          rest, ib_problem_key_name(first_unwarned, 0), ib_problem_key_name(first_unwarned, 1));
}
