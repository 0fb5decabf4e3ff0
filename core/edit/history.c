/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/history.h"

/* Steps share their curves and pixels, so this many are cheap. */
#define MOST_STEPS 1000

typedef struct {
  IbScene *scene;
  double time;
} Step;

struct IbHistory {
  GArray *steps;
  guint present;
  IbScene *saved;
  gconstpointer run;
};

static void clear_step(gpointer step) {
  ib_scene_unref(((Step *)step)->scene);
}

IbHistory *ib_history_new(IbScene *scene) {
  IbHistory *history = g_new0(IbHistory, 1);
  history->steps = g_array_new(FALSE, FALSE, sizeof(Step));
  g_array_set_clear_func(history->steps, clear_step);
  g_array_append_vals(history->steps, &(Step){ib_scene_ref(scene), 0}, 1);
  history->saved = ib_scene_ref(scene);
  return history;
}

void ib_history_free(IbHistory *history) {
  g_array_unref(history->steps);
  ib_scene_unref(history->saved);
  g_free(history);
}

IbScene *ib_history_scene(const IbHistory *history) {
  return g_array_index(history->steps, Step, history->present).scene;
}

void ib_history_add(IbHistory *history, IbScene *scene, double time, gconstpointer run) {
  Step step = {ib_scene_ref(scene), time};
  g_array_set_size(history->steps, history->present + !(run && run == history->run));
  if (history->steps->len == MOST_STEPS)
    g_array_remove_index(history->steps, 0);
  history->present = history->steps->len;
  history->run = run;
  g_array_append_val(history->steps, step);
}

/* Takes over the scene. */
static void replace_step(IbHistory *history, guint index, IbScene *scene) {
  Step *step = &g_array_index(history->steps, Step, index);
  g_autoptr(IbScene) old = step->scene;
  step->scene = scene;
  if (history->saved == old) {
    ib_scene_unref(history->saved);
    history->saved = ib_scene_ref(scene);
  }
}

void ib_history_replace(IbHistory *history, IbScene *scene) {
  replace_step(history, history->present, ib_scene_ref(scene));
  history->run = NULL;
}

void ib_history_change_settings(IbHistory *history, const IbSettingsChange *change) {
  for (guint i = 0; i < history->steps->len; i++)
    replace_step(history, i,
                 ib_scene_change_settings(g_array_index(history->steps, Step, i).scene, change));
}

void ib_history_end_run(IbHistory *history) {
  history->run = NULL;
}

gboolean ib_history_can_go(const IbHistory *history, int step) {
  return step < 0 ? history->present > 0 : history->present + 1 < history->steps->len;
}

double ib_history_go(IbHistory *history, int step) {
  g_return_val_if_fail(ib_history_can_go(history, step), 0);
  history->present += step;
  history->run = NULL;
  return g_array_index(history->steps, Step, history->present + (step < 0)).time;
}

gboolean ib_history_is_saved(const IbHistory *history) {
  return history->saved == ib_history_scene(history);
}

void ib_history_mark_saved(IbHistory *history) {
  ib_scene_unref(history->saved);
  history->saved = ib_scene_ref(ib_history_scene(history));
  history->run = NULL;
}
