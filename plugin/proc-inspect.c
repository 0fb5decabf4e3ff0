/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/model/limits.h"
#include "core/plan/inspect.h"
#include "plugin/arguments.h"
#include "plugin/procedures.h"
#include "plugin/read-image.h"

static void describe(GimpProcedure *procedure) {
  gimp_procedure_set_documentation(
      procedure, _("Describe an animation without making it"),
      _("Returns, as JSON, the keys, the tracks, the number of frames, the strokes at one moment, "
        "the role "
        "of each layer and path, and the warnings. It changes nothing."),
      NULL);
  gimp_procedure_add_double_argument(
      procedure, "position", _("Position"),
      _("Before easing: 0 is the first key, and 1.5 is halfway from the second to the third"), 0,
      IB_MAX_FRAMES, 0, G_PARAM_READWRITE);
  ib_add_settings_arguments(procedure);
  gimp_procedure_add_double_argument(
      procedure, "time", _("Time"),
      _("Seconds from the start of the scene, in place of the position; -1 uses the position"), -1,
      IB_MAX_TIME / 1000.0, -1, G_PARAM_READWRITE);
  gimp_procedure_add_string_return_value(procedure, "json", _("Description"), _("A JSON object"),
                                         "", G_PARAM_READWRITE);
}

static gboolean run(GimpRunMode mode G_GNUC_UNUSED, GimpImage *image, GimpDrawable **drawables,
                    GimpProcedureConfig *config, GimpValueArray *results, GError **error) {
  double position, time;
  g_object_get(config, "position", &position, "time", &time, NULL);
  g_autoptr(IbSnapshot) snapshot = ib_read_image_for(image, drawables, IB_READ_FOR_PLAN, error);
  if (!snapshot)
    return FALSE;
  IbSettings settings = ib_settings_from_config(config, snapshot->format);
  g_autoptr(IbAnimation) animation = ib_animation_new(snapshot, &settings);
  if (animation->plan && time < 0 && position > ib_art_gaps(ib_plan_lead(animation->plan)))
    ib_warn(animation->warnings,
            _("The position %g is past the end, which is shown instead. Give one from 0 to %u."),
            position, ib_art_gaps(ib_plan_lead(animation->plan)));
  if (!ib_animation_check(animation, error))
    return FALSE;

  g_autofree char *json = ib_inspect(
      animation, time < 0 ? ib_art_time_at(ib_plan_lead(animation->plan), position) : 1000 * time);
  ib_return_string(results, json);
  return TRUE;
}

const IbProcedure ib_inspect_procedure = {"plug-in-inbetween-inspect", describe, run};
