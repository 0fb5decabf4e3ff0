/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each kind of animation goes through each thing that has threads, and comes out as it does on one.
 * Under ThreadSanitizer this is also the search for races. */

#include "core/edit/scene-json.h"
#include "core/plan/pipeline.h"
#include "tests/core/paint.h"
#include "tests/core/scenes.h"
#include "ui/editor/worker.h"
#include "ui/previewer.h"

#define THREADS 4

static IbSnapshot *strokes(void) {
  IbSnapshot *image = three_keys();
  set_document(image, "'styles': [{'path': 'a', 'softness': 2, 'pressure': [0.5, 2]}]");
  return image;
}

static IbSnapshot *copies(void) {
  return PICTURES(badge, AT(100, 100), placed(1, 1, 60, P(250, 150)),
                  placed(0.5f, 0.5f, 0, P(90, 300)));
}

static IbSnapshot *poses(void) {
  IbSnapshot *image = painted_arm();
  add_pose(image, "b", arm(0, 90));
  add_pose(image, "c", arm(-40, 20));
  return image;
}

/* Small, as registering is slow under ThreadSanitizer. */
static IbSnapshot *redrawn_over_a_backdrop(void) {
  IbSnapshot *image = new_image();
  image->canvas = (IbRect){0, 0, 80, 80};
  add_picture(image, "sky (still)", photo, AT(0, 0));
  add_picture(image, "a", badge, placed(0.2f, 0.2f, 0, P(30, 30)));
  add_picture(image, "b", ball, placed(0.4f, 0.4f, 0, P(40, 35)));
  add_picture(image, "c", badge, placed(0.2f, 0.2f, 20, P(45, 45)));
  return image;
}

static IbSnapshot *on_paper(void) {
  IbSnapshot *image = new_image();
  for (int k = 0; k < 3; k++) {
    char name[] = {'s', (char)('1' + k), '\0'};
    paint_on(image, add_painted(image, name, image->canvas, white), badge, AT(100 + 40 * k, 100),
             TRUE);
  }
  return image;
}

static IbSnapshot *through_a_camera(void) {
  IbSnapshot *image = copies();
  add_path(image, "a: camera", CLOSED(P(0, 0), P(400, 0), P(400, 400), P(0, 400)));
  add_path(image, "c: camera", CLOSED(P(20, 100), P(300, 100), P(300, 380), P(20, 380)));
  return image;
}

typedef struct {
  const char *name;
  IbSnapshot *(*make)(void);
} Kind;

static IbSettings few_frames(void) {
  IbSettings settings = ib_settings_default();
  settings.inbetweens = 3;
  return settings;
}

static void assert_same_patches(const GPtrArray *a, const GPtrArray *b) {
  g_assert_cmpuint(a->len, ==, b->len);
  for (guint i = 0; i < a->len; i++)
    g_assert_true(ib_pixels_equal(a->pdata[i], b->pdata[i]));
}

/* The two pipelines share the plan and the stage, and start on whatever those make on first use. */
static void test_pipeline(gconstpointer kind) {
  IbSettings settings = few_frames();
  g_autoptr(IbSnapshot) image = ((const Kind *)kind)->make();
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  g_autoptr(IbBackground) background = ib_background_new(ib_plan_stills(animation->plan));
  IbPipelineOptions options = {THREADS, 64, 64, babl_format("RGBA u16"), 0, TRUE};
  g_autoptr(IbPipeline) many = ib_pipeline_new(animation->plan, background, NULL, options);
  options.threads = 1;
  g_autoptr(IbPipeline) one = ib_pipeline_new(animation->plan, background, NULL, options);
  for (guint i = 0; i < ib_plan_timing(animation->plan)->frames->len; i++) {
    g_autoptr(IbRendered) got = ib_pipeline_next(many);
    g_autoptr(IbRendered) wanted = ib_pipeline_next(one);
    assert_same_patches(got->patches, wanted->patches);
  }
  g_assert_null(ib_pipeline_next(many));
}

static void note_frames(const IbAnimation *animation, const IbTrialExport *trial, gpointer frames) {
  if (trial && trial->size > 0 &&
      trial->pictures->len == ib_plan_timing(animation->plan)->frames->len)
    *(guint *)frames = trial->pictures->len;
}

static void test_previewer(void) {
  g_autoptr(IbSnapshot) image = copies();
  IbSettings settings = few_frames();
  guint frames = 0;
  IbPreviewer *previewer = ib_previewer_new(image, note_frames, &frames);
  ib_previewer_try_export(previewer, &(IbTrialRequest){ib_export_options_default(), "a.gif", TRUE});
  for (settings.inbetweens = 1; settings.inbetweens < 4; settings.inbetweens++) {
    ib_previewer_set(previewer, &settings, FALSE);
    frames = 0;
    while (frames == 0)
      g_main_context_iteration(NULL, TRUE);
    g_assert_cmpuint(frames, ==, 2 * settings.inbetweens + 3);

    cairo_surface_t *frame;
    while (!(frame = ib_previewer_frame(previewer, 1)))
      g_usleep(G_TIME_SPAN_MILLISECOND);
    cairo_surface_destroy(frame);
  }
  ib_snapshot_unref(ib_previewer_finish(previewer));
}

typedef struct {
  IbEdit *edit;
  IbPreparedScene *prepared;
} Job;

static void run_job(gpointer data) {
  Job *job = data;
  g_free(ib_scene_to_json(job->edit->prepared));
  job->prepared = ib_prepared_new(job->edit->scene, job->edit->prepared);
}

static void keep_prepared(gpointer data, gpointer latest) {
  ib_prepared_unref(*(IbPreparedScene **)latest);
  *(IbPreparedScene **)latest = ib_prepared_ref(((Job *)data)->prepared);
}

static void free_job(gpointer data) {
  g_autofree Job *job = data;
  ib_edit_free(job->edit);
  g_clear_pointer(&job->prepared, ib_prepared_unref);
}

/* As in the editor, the spare copy and the next take are made from a take that the main thread is
 * still drawing. */
static void test_worker(void) {
  static const IbJobKind kind = {run_job, keep_prepared, free_job};
  g_autoptr(IbPreparedScene) prepared = open_image(poses());
  IbWorker *worker = ib_worker_new(&kind, &prepared);
  for (int turns = 1; turns <= 8; turns++) {
    Job job = {ib_edit_new(prepared, 0), NULL};
    ib_scene_key(job.edit->scene, 0)->gap[IB_GAP_TURNS] = turns;
    ib_worker_submit(worker, g_memdup2(&job, sizeof job));
    ib_pixels_unref(render_prepared(prepared, 1.5));
    g_main_context_iteration(NULL, FALSE);
  }
  ib_worker_wait(worker);
  ib_worker_free(worker);
  g_assert_cmpint(ib_scene_key(prepared->scene, 0)->gap[IB_GAP_TURNS], ==, 8);
}

int main(int argc, char **argv) {
  static const Kind kinds[] = {{"/threads/pipeline/strokes", strokes},
                               {"/threads/pipeline/copies", copies},
                               {"/threads/pipeline/poses", poses},
                               {"/threads/pipeline/redrawn", redrawn_over_a_backdrop},
                               {"/threads/pipeline/paper", on_paper},
                               {"/threads/pipeline/camera", through_a_camera}};
  fixture_init(&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
    g_test_add_data_func(kinds[i].name, &kinds[i], test_pipeline);
  g_test_add_func("/threads/previewer", test_previewer);
  g_test_add_func("/threads/worker", test_worker);
  return g_test_run();
}
