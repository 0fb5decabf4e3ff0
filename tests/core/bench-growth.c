/* SPDX-License-Identifier: GPL-3.0-or-later */

/* How processor time and peak memory grow with each dimension of a job. Each job runs in a process
 * of its own, from a snapshot to its last frame. */

#define _DEFAULT_SOURCE

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/plan/pipeline.h"
#include "tests/core/figures.h"

#define FACTOR 4

typedef struct {
  const char *name;
  guint size; /* of the smaller job */
  IbSnapshot *(*make)(guint size, IbSettings *settings);
} Dimension;

static IbSnapshot *new_square(float side) {
  return ib_snapshot_new((int)side, (int)side, babl_format("R'G'B'A u8"));
}

static IbSnapshot *many_frames(guint size, IbSettings *settings) {
  IbSnapshot *image = new_image();
  for (int k = 0; k < 11; k++)
    add_key(image, ((char[]){(char)('a' + k), '\0'}), bar(100 + 10 * k));
  settings->inbetweens = (int)size / 10 - 1;
  return image;
}

static IbSnapshot *many_keys(guint size, IbSettings *settings) {
  IbSnapshot *image = new_image();
  for (guint k = 0; k < size; k++) {
    g_autofree char *name = g_strdup_printf("key %u", k);
    add_key(image, name, bar(100 + k % 200));
  }
  settings->spline = TRUE;
  return image;
}

static IbSnapshot *many_painted_keys(guint size, IbSettings *settings G_GNUC_UNUSED) {
  IbSnapshot *image = new_image();
  for (guint k = 0; k < size; k++) {
    g_autofree char *name = g_strdup_printf("key %u", k);
    add_painted(image, name, (IbRect){(int)k % 300, 100, 20, 10}, red);
  }
  return image;
}

/* The canvas grows with the strokes, so that they stay as dense. */
static IbSnapshot *scribble(guint size, guint per_path) {
  float side = 30 * sqrtf(size);
  IbSnapshot *image = new_square(side);
  IbPath *first = add_key(image, "a", NULL), *second = add_key(image, "b", NULL);
  for (guint i = 0; i < size; i++) {
    if (i > 0 && i % per_path == 0) {
      g_autofree char *from = g_strdup_printf("a: p%ux", i), *to = g_strdup_printf("b: p%ux", i);
      first = add_path(image, from, NULL);
      second = add_path(image, to, NULL);
    }
    IbPoint start = P(random_between(0, side), random_between(0, side));
    IbCurve *curve = random_curve(start, 100);
    g_ptr_array_add(first->curves, curve);
    g_ptr_array_add(second->curves, moved(copied(curve), start, heading(1, random_between(-5, 5)),
                                          ib_polar(8, start.x / 400)));
  }
  return image;
}

static IbSnapshot *many_strokes(guint size, IbSettings *settings G_GNUC_UNUSED) {
  return scribble(size, size);
}

static IbSnapshot *many_parts(guint size, IbSettings *settings G_GNUC_UNUSED) {
  return scribble(size, 1);
}

static IbSnapshot *many_fills(guint size, IbSettings *settings) {
  float side = 20 * sqrtf(size);
  IbSnapshot *image = new_square(side);
  IbPath *first = add_key(image, "a", NULL), *second = add_key(image, "b", NULL);
  for (guint i = 0; i < size; i++) {
    IbPoint centre = P(random_between(0, side), random_between(0, side));
    float radius = random_between(2, 6);
    g_ptr_array_add(first->curves, circle(centre, radius));
    g_ptr_array_add(second->curves, circle(ib_add(centre, P(3, 1)), radius));
  }
  settings->fill_color = red;
  return image;
}

/* Inked dashes, and a copy in which all were moved and one was added. */
static IbSnapshot *many_copies(guint size, IbSettings *settings G_GNUC_UNUSED) {
  int columns = (int)sqrtf(size) + 1;
  IbSnapshot *image = new_square(24 * columns);
  IbLayer *ink = add_painted(image, "a", image->canvas, (IbColor){0});
  IbPath *first = add_path(image, "a", NULL), *second = add_path(image, "b", circle(P(9, 9), 3));
  for (int i = 0; i < (int)size; i++) {
    IbRect dash = {24 * (i % columns) + 2, 24 * (i / columns) + 2, 12 + i % 7, 2};
    paint(ink, dash, red);
    IbCurve *curve = OPEN(P(dash.x, dash.y + 1), P(dash.x + dash.width, dash.y + 1));
    g_ptr_array_add(first->curves, curve);
    g_ptr_array_add(second->curves, moved(copied(curve), P(0, 0), P(1, 0), P(2, 5)));
  }
  add_layer(image, "b")->picture.pixels = ib_pixels_ref(ink->picture.pixels);
  return image;
}

/* A cog, whose every node is a corner. */
static IbCurve *cog(guint nodes, float radius, float tooth) {
  g_autofree IbPoint *points = g_new(IbPoint, nodes);
  for (guint i = 0; i < nodes; i++)
    points[i] = ib_polar(radius + tooth * (i % 2) + random_between(0, 3), 2 * IB_PI * i / nodes);
  return curve_through(points, nodes, TRUE);
}

static IbSnapshot *many_nodes(guint size, IbSettings *settings G_GNUC_UNUSED) {
  IbSnapshot *image = new_image();
  add_key(image, "a", cog(size, size, 10));
  add_key(image, "b", cog(size, size, 20));
  return image;
}

/* A comb with a bone in each tooth. */
static IbSnapshot *many_bones(guint size, IbSettings *settings G_GNUC_UNUSED) {
  int width = 24 * (int)size;
  IbSnapshot *image = ib_snapshot_new(width, 100, babl_format("R'G'B'A u8"));
  IbLayer *layer = add_painted(image, "a", (IbRect){0, 0, width, 80}, (IbColor){0});
  paint(layer, (IbRect){0, 0, width, 16}, red);
  add_layer(image, "b");
  IbPath *rest = add_bones(image, "a", NULL), *posed = add_bones(image, "b", NULL);
  for (int x = 12; x < width; x += 24) {
    paint(layer, (IbRect){x - 6, 16, 12, 64}, blue);
    g_ptr_array_add(rest->curves, OPEN(P(x, 8), P(x, 76)));
    g_ptr_array_add(posed->curves, OPEN(P(x, 8), P(x + 10, 75)));
  }
  return image;
}

static IbSnapshot *many_pixels(guint size, IbSettings *settings G_GNUC_UNUSED) {
  int unit = (int)sqrtf(size) / 10;
  IbSnapshot *image = new_square(10 * unit);
  add_painted(image, "Background", image->canvas, white);
  for (int k = 1; k <= 2; k++)
    paint(add_painted(image, k == 1 ? "key 1" : "key 2",
                      (IbRect){k * unit, unit, 6 * unit, k * 4 * unit}, red),
          (IbRect){3 * unit, 2 * unit, unit, unit}, blue);
  return image;
}

static IbSnapshot *long_document(guint size, IbSettings *settings G_GNUC_UNUSED) {
  IbSnapshot *image = three_keys();
  g_autoptr(GString) text = g_string_new("'styles': [{'path': 'a', 'width': 1}");
  for (guint i = 1; i < size; i++)
    g_string_append_printf(text, ", {'path': 'b', 'stroke': %u, 'width': %u}", i % 2, i % 9);
  set_document(image, g_string_append_c(text, ']')->str);
  return image;
}

static const Dimension dimensions[] = {
    {"frames", 2490, many_frames},
    {"keys", 1240, many_keys},
    {"painted-keys", 1240, many_painted_keys},
    {"fills", 3000, many_fills},
    {"strokes", 3000, many_strokes},
    {"inked-strokes", 3000, many_copies},
    {"parts", 1000, many_parts},
    {"nodes", 25000, many_nodes},
    {"bones", 250, many_bones},
    {"pixels", 2000000, many_pixels},
    {"document-entries", 12000, long_document},
};

static void make_frames(const Dimension *dimension, guint size) {
  IbSettings settings = ib_settings_default();
  settings.inbetweens = 1;
  g_autoptr(IbSnapshot) image = dimension->make(size, &settings);
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  g_autoptr(IbBackground) background = ib_background_new(ib_plan_stills(animation->plan));
  g_autoptr(IbPipeline) pipeline =
      ib_pipeline_new(animation->plan, background, NULL,
                      (IbPipelineOptions){.threads = 1, .tile_width = 128, .tile_height = 64});
  for (IbRendered *frame; (frame = ib_pipeline_next(pipeline));)
    ib_rendered_free(frame);
}

typedef struct {
  double seconds, megabytes;
} Cost;

static Cost measure(const Dimension *dimension, guint size) {
  pid_t child = fork();
  if (child == 0) {
    make_frames(dimension, size);
    _exit(0);
  }
  int status = -1;
  struct rusage use = {0};
  wait4(child, &status, 0, &use);
  g_assert_cmpint(status, ==, 0);
  return (Cost){(double)(use.ru_utime.tv_sec + use.ru_stime.tv_sec) +
                    (double)(use.ru_utime.tv_usec + use.ru_stime.tv_usec) / G_USEC_PER_SEC,
                (double)use.ru_maxrss / 1000};
}

static void report(gconstpointer data) {
  const Dimension *dimension = data;
  guint size = dimension->size;
  Cost small = measure(dimension, size), large = measure(dimension, FACTOR * size);
  g_print("%u to %u %s: %.2f to %.2f s (%.1f times), %.0f to %.0f MB (%.1f times)\n", size,
          FACTOR * size, dimension->name, small.seconds, large.seconds,
          large.seconds / small.seconds, small.megabytes, large.megabytes,
          large.megabytes / small.megabytes);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS(dimensions); i++) {
    g_autofree char *path = g_strconcat("/growth/", dimensions[i].name, NULL);
    g_test_add_data_func(path, &dimensions[i], report);
  }
  return g_test_run();
}
