/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/previewer.h"

#include "core/model/renaming.h"
#include "core/plan/frame-cache.h"
#include "core/plan/in-place.h"
#include "core/render/preview-renderer.h"
#include "core/system/threads.h"

/* Milliseconds of quiet before work starts: longer than a held spin button takes to repeat. */
#define DEBOUNCE_TIME 70

/* Pixels. The longest side of a frame, about that of the player in a maximized dialog. */
#define FRAME_SIDE 1024

/* Bytes of frames to keep: ten seconds of a 512 x 512 animation. */
#define FRAME_CACHE_SIZE (256 << 20)

/* A correction, with the `keys` setting under which the item had been classified. */
typedef struct {
  IbCorrection correction;
  IbKeyChoice keys;
} Step;

typedef struct {
  IbSettings settings;
  gboolean in_place;
  gboolean resets_names; /* the corrections made so far are undone */
  gboolean skips_document;
  IbTrialRequest trial; /* it has no name if there is to be none */
  GArray *steps;        /* Step: those made since the last request */
} Request;

struct IbPreviewer {
  IbSnapshot *original;
  IbPreviewFunc on_ready;
  gpointer data;
  IbThreads *thread;
  guint debounce; /* a timeout source */

  /* Under the lock. */
  GMutex lock;
  GCond wake;
  Request request;
  gboolean requested, ready, stopping;
  gboolean is_matched;       /* all the animation's gaps are, so its warnings are complete */
  guint late_warnings;       /* an idle source, added when all gaps are matched */
  guint delivery;            /* an idle source */
  IbFrameCache *frame_cache; /* NULL when there is nothing to animate */
  IbTrialExport *trial;      /* NULL until it is done */

  /* These belong to the worker, which does not replace the animation while `ready` is set. */
  IbSnapshot *corrected;
  IbAnimation *animation;
  IbThreads *matcher; /* prepares the animation's gaps ahead of the frames, and then tries the
                         export; or NULL */
  IbTrialRequest trial_request;
  int is_dropped; /* atomic: the matcher is to stop */
  IbPreviewRenderer *preview;
};

static Request take_request(IbPreviewer *self) {
  Request request = self->request;
  self->request.resets_names = FALSE;
  self->request.steps = g_array_new(FALSE, FALSE, sizeof(Step));
  self->requested = FALSE;
  request.trial.name = g_strdup(request.trial.name);
  return request;
}

static void make_corrections(IbPreviewer *self, const Request *request) {
  if (request->resets_names) {
    ib_snapshot_unref(self->corrected);
    self->corrected = ib_snapshot_ref(self->original);
  }
  if (request->skips_document && self->corrected->document) {
    g_autoptr(IbSnapshot) before = self->corrected;
    self->corrected = ib_snapshot_for_renaming(before);
    g_clear_pointer(&self->corrected->document, g_bytes_unref);
  }
  for (guint i = 0; i < request->steps->len; i++) {
    Step step = g_array_index(request->steps, Step, i);
    g_autoptr(IbSnapshot) before = self->corrected;
    self->corrected = ib_correct(before, step.keys, step.correction);
  }
}

static void drop_animation(IbPreviewer *self) {
  if (self->matcher)
    ib_plan_stop_preparing(self->animation->plan);
  g_atomic_int_set(&self->is_dropped, TRUE);
  g_clear_pointer(&self->matcher, ib_threads_join);
  g_atomic_int_set(&self->is_dropped, FALSE);
  g_clear_pointer(&self->trial_request.name, g_free);
  g_clear_pointer(&self->animation, ib_animation_free);
}

static void prepare(IbPreviewer *self, const Request *request) {
  drop_animation(self);
  self->trial_request = request->trial;
  make_corrections(self, request);
  self->animation = ib_animation_start(self->corrected, &request->settings);
  if (!self->animation->plan)
    return;
  if (request->in_place)
    ib_in_place_warn(self->animation);
  if (self->preview &&
      !ib_preview_renderer_suits(self->preview, ib_plan_stills(self->animation->plan)))
    g_clear_pointer(&self->preview, ib_preview_renderer_free);
}

static void add_late_warnings(IbPreviewer *self, const IbTrialExport *trial) {
  ib_plan_warn(self->animation->plan, self->animation->warnings);
  ib_warnings_add(self->animation->warnings, trial ? trial->warnings : NULL);
}

static gboolean deliver(gpointer data) {
  IbPreviewer *self = data;
  g_mutex_lock(&self->lock);
  self->delivery = 0;
  gboolean ready = self->ready, is_matched = self->is_matched;
  const IbTrialExport *trial = self->trial;
  g_mutex_unlock(&self->lock);

  /* Only the main thread clears `ready`, so the animation stays valid during the call. */
  if (ready && !self->debounce) {
    if (is_matched)
      add_late_warnings(self, trial);
    self->on_ready(self->animation, trial, self->data);
  }
  return G_SOURCE_REMOVE;
}

/* Hands the animation over again if matching its gaps has given more warnings, or its trial is
 * done. */
static gboolean deliver_late_warnings(gpointer data) {
  IbPreviewer *self = data;
  g_mutex_lock(&self->lock);
  self->late_warnings = 0;
  gboolean is_delivered = self->ready && !self->delivery, is_matched = self->is_matched;
  const IbTrialExport *trial = self->trial;
  g_mutex_unlock(&self->lock);
  if (!is_delivered || self->debounce || !is_matched)
    return G_SOURCE_REMOVE;
  guint count = self->animation->warnings->len;
  add_late_warnings(self, trial);
  if (trial || self->animation->warnings->len > count)
    self->on_ready(self->animation, trial, self->data);
  return G_SOURCE_REMOVE;
}

static void report_matched(IbPreviewer *self, IbTrialExport *trial) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  self->is_matched = TRUE;
  self->trial = trial;
  if (!self->late_warnings)
    self->late_warnings = g_idle_add_full(G_PRIORITY_DEFAULT, deliver_late_warnings, self, NULL);
}

static void match_gaps(gpointer data) {
  IbPreviewer *self = data;
  const IbPlan *plan = self->animation->plan;
  ib_plan_prepare(plan);
  report_matched(self, NULL);
  if (self->trial_request.name && !g_atomic_int_get(&self->is_dropped))
    report_matched(self,
                   ib_trial_export_run(plan, &self->trial_request, FRAME_SIDE, &self->is_dropped));
}

/* This and render_frame() are entered and left with the lock held, and release it to do their
 * work. */
static void handle_request(IbPreviewer *self) {
  Request request = take_request(self);
  g_mutex_unlock(&self->lock);
  prepare(self, &request);
  g_array_unref(request.steps);
  g_mutex_lock(&self->lock);
  self->is_matched = FALSE;
  g_clear_pointer(&self->trial, ib_trial_export_free);
  if (self->requested)
    return;

  const IbPlan *plan = self->animation->plan;
  IbReduction reduction = ib_reduction_to(self->original->canvas, FRAME_SIDE);
  g_clear_pointer(&self->frame_cache, ib_frame_cache_free);
  if (plan) {
    self->frame_cache = ib_frame_cache_new(ib_plan_timing(plan)->frames->len,
                                           FRAME_CACHE_SIZE / ib_reduction_size(&reduction));
    self->matcher = ib_threads_start(1, match_gaps, self);
  }
  self->ready = TRUE;
  /* The priority is above that of redrawing, which on a busy machine would starve an idle
   * source. */
  if (!self->delivery)
    self->delivery = g_idle_add_full(G_PRIORITY_DEFAULT, deliver, self, NULL);
}

static void render_frame(IbPreviewer *self, guint index) {
  g_mutex_unlock(&self->lock);
  /* The renderer is slow to make for a large image, so the list and warnings are delivered
   * first. */
  if (!self->preview)
    self->preview = ib_preview_renderer_new(ib_plan_stills(self->animation->plan), FRAME_SIDE);
  g_autoptr(IbDrawList) list = ib_plan_frame(self->animation->plan, index);
  cairo_surface_t *frame = ib_preview_renderer_frame(self->preview, list);
  g_mutex_lock(&self->lock);
  ib_frame_cache_put(self->frame_cache, index, frame);
}

static void run_worker(gpointer data) {
  IbPreviewer *self = data;
  g_mutex_lock(&self->lock);
  while (!self->stopping) {
    guint index;
    if (self->requested)
      handle_request(self);
    else if (self->frame_cache && ib_frame_cache_wants(self->frame_cache, &index))
      render_frame(self, index);
    else
      g_cond_wait(&self->wake, &self->lock);
  }
  g_mutex_unlock(&self->lock);
}

IbPreviewer *ib_previewer_new(IbSnapshot *snapshot, IbPreviewFunc on_ready, gpointer data) {
  IbPreviewer *self = g_new0(IbPreviewer, 1);
  self->original = ib_snapshot_ref(snapshot);
  self->corrected = ib_snapshot_ref(snapshot);
  self->on_ready = on_ready;
  self->data = data;
  self->request.steps = g_array_new(FALSE, FALSE, sizeof(Step));
  g_mutex_init(&self->lock);
  g_cond_init(&self->wake);
  self->thread = ib_threads_start(1, run_worker, self);
  return self;
}

IbSnapshot *ib_previewer_finish(IbPreviewer *self) {
  g_mutex_lock(&self->lock);
  self->stopping = TRUE;
  g_cond_signal(&self->wake);
  g_mutex_unlock(&self->lock);
  ib_threads_join(self->thread);
  drop_animation(self);
  make_corrections(self, &self->request);
  IbSnapshot *corrected = self->corrected;

  g_clear_handle_id(&self->debounce, g_source_remove);
  g_clear_handle_id(&self->delivery, g_source_remove);
  g_clear_handle_id(&self->late_warnings, g_source_remove);
  g_clear_pointer(&self->frame_cache, ib_frame_cache_free);
  g_clear_pointer(&self->preview, ib_preview_renderer_free);
  g_clear_pointer(&self->trial, ib_trial_export_free);
  g_free(self->request.trial.name);
  g_array_unref(self->request.steps);
  ib_snapshot_unref(self->original);
  g_mutex_clear(&self->lock);
  g_cond_clear(&self->wake);
  g_free(self);
  return corrected;
}

static gboolean submit(gpointer data) {
  IbPreviewer *self = data;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  self->debounce = 0;
  self->requested = TRUE;
  self->ready = FALSE;
  g_cond_signal(&self->wake);
  return G_SOURCE_REMOVE;
}

static void submit_soon(IbPreviewer *self) {
  g_clear_handle_id(&self->debounce, g_source_remove);
  self->debounce = g_timeout_add(DEBOUNCE_TIME, submit, self);
}

void ib_previewer_set(IbPreviewer *self, const IbSettings *settings, gboolean in_place) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  self->request.settings = *settings;
  self->request.in_place = in_place;
  submit_soon(self);
}

void ib_previewer_try_export(IbPreviewer *self, const IbTrialRequest *request) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  g_free(self->request.trial.name);
  self->request.trial = *request;
  self->request.trial.name = g_strdup(request->name);
  submit_soon(self);
}

void ib_previewer_correct(IbPreviewer *self, IbCorrection correction) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  Step step = {correction, self->request.settings.keys};
  g_array_append_val(self->request.steps, step);
  submit_soon(self);
}

void ib_previewer_forget_corrections(IbPreviewer *self) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  self->request.resets_names = TRUE;
  g_array_set_size(self->request.steps, 0);
  submit_soon(self);
}

void ib_previewer_skip_document(IbPreviewer *self) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  self->request.skips_document = TRUE;
  submit_soon(self);
}

cairo_surface_t *ib_previewer_frame(IbPreviewer *self, guint index) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  if (self->trial && index < self->trial->pictures->len)
    return cairo_surface_reference(self->trial->pictures->pdata[index]);
  g_cond_signal(&self->wake);
  return self->frame_cache ? ib_frame_cache_seek(self->frame_cache, index) : NULL;
}
