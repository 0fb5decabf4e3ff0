/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/animation.h"

#include "core/read/classify/classify.h"
#include "core/read/read.h"

IbAnimation *ib_animation_start(IbSnapshot *snapshot, const IbSettings *settings) {
  IbAnimation *animation = g_new0(IbAnimation, 1);
  IbWarnings *warnings = animation->warnings = ib_warnings_new();
  animation->classes = ib_classify(snapshot, settings->keys, warnings);
  g_autoptr(IbScene) scene =
      ib_read_scene(animation->classes, settings, warnings, &animation->error);
  if (!scene)
    return animation;
  ib_warnings_add(warnings, scene->warnings);
  if (ib_scene_check_keys(scene, warnings, &animation->error))
    animation->plan = ib_plan_new(scene, NULL, warnings, &animation->error);
  return animation;
}

void ib_animation_prepare(IbAnimation *animation) {
  if (!animation->plan)
    return;
  ib_plan_prepare(animation->plan);
  ib_plan_warn(animation->plan, animation->warnings);
}

IbAnimation *ib_animation_new(IbSnapshot *snapshot, const IbSettings *settings) {
  IbAnimation *animation = ib_animation_start(snapshot, settings);
  ib_animation_prepare(animation);
  return animation;
}

void ib_animation_free(IbAnimation *animation) {
  g_clear_pointer(&animation->plan, ib_plan_free);
  g_clear_error(&animation->error);
  ib_classification_free(animation->classes);
  g_ptr_array_unref(animation->warnings);
  g_free(animation);
}

gboolean ib_animation_check(const IbAnimation *animation, GError **error) {
  if (animation->error) {
    g_propagate_error(error, g_error_copy(animation->error));
    return FALSE;
  }
  return !ib_plan_scene(animation->plan)->settings.strict ||
         ib_warnings_forbid(animation->warnings, error);
}
