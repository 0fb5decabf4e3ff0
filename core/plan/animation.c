/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/animation.h"

#include "core/read/read.h"

IbAnimation *ib_animation_new(IbSnapshot *snapshot, const IbSettings *settings) {
  return ib_animation_new_with_cache(snapshot, settings, NULL);
}

IbAnimation *ib_animation_new_with_cache(IbSnapshot *snapshot, const IbSettings *settings,
                                         IbCache *cache) {
  IbAnimation *animation = g_new0(IbAnimation, 1);
  animation->warnings = ib_warnings_new();
  animation->classes = ib_classification_new(snapshot, settings->keys, animation->warnings);
  animation->art =
      ib_read_scene(animation->classes, settings, animation->warnings, &animation->error);
  if (animation->art) {
    animation->art->cache = cache;
    animation->plan = ib_plan_new(animation->art, animation->warnings, &animation->error);
  }
  return animation;
}

void ib_animation_free(IbAnimation *animation) {
  g_clear_pointer(&animation->plan, ib_plan_free);
  g_clear_pointer(&animation->art, ib_track_art_free);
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
  return !animation->art->settings.strict || ib_warnings_forbid(animation->warnings, error);
}
