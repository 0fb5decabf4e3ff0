/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/animation.h"

#include "core/read/read.h"

IbAnimation *ib_animation_new(IbSnapshot *snapshot, const IbSettings *settings) {
  return ib_animation_new_with_memo(snapshot, settings, NULL);
}

IbAnimation *ib_animation_new_with_memo(IbSnapshot *snapshot, const IbSettings *settings,
                                        IbMemo *memo) {
  IbAnimation *animation = g_new0(IbAnimation, 1);
  animation->warnings = ib_warnings_new();
  animation->cast = ib_cast_new(snapshot, settings->keys, animation->warnings);
  animation->scene =
      ib_read_scene(animation->cast, settings, animation->warnings, &animation->error);
  if (animation->scene) {
    animation->scene->memo = memo;
    animation->plan = ib_plan_new(animation->scene, animation->warnings, &animation->error);
  }
  return animation;
}

void ib_animation_free(IbAnimation *animation) {
  g_clear_pointer(&animation->plan, ib_plan_free);
  g_clear_pointer(&animation->scene, ib_scene_free);
  g_clear_error(&animation->error);
  ib_cast_free(animation->cast);
  g_ptr_array_unref(animation->warnings);
  g_free(animation);
}

gboolean ib_animation_check(const IbAnimation *animation, GError **error) {
  if (animation->error) {
    g_propagate_error(error, g_error_copy(animation->error));
    return FALSE;
  }
  return !animation->scene->settings.strict || ib_warnings_forbid(animation->warnings, error);
}
