/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/ffmpeg.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/export/draft.h"
#include "core/model/report.h"
#include "core/system/threads.h"

/* Bytes: that are copied at a time, and of ffmpeg's messages that are kept. */
#define PIECE 65536
#define MESSAGE_SIZE 400

struct IbFfmpeg {
  IbDraft *draft;
  GSubprocess *process;
  IbThreads *listener; /* reads the messages, so that ffmpeg never waits to write one */
  char messages[MESSAGE_SIZE + 1];
};

static char *find_program(GError **error) {
  char *program = g_find_program_in_path("ffmpeg");
  if (!program)
    ib_fail(error, IB_ERROR_HOST,
            _("Video needs the program ffmpeg, which was not found on the PATH. Install it from "
              "your system's packages or from ffmpeg.org and start GIMP again, or export as "
              "numbered PNG files."));
  return program;
}

gboolean ib_ffmpeg_check(GError **error) {
  g_autofree char *program = find_program(error);
  return program != NULL;
}

static void read_messages(gpointer data) {
  IbFfmpeg *ffmpeg = data;
  GInputStream *pipe = g_subprocess_get_stderr_pipe(ffmpeg->process);
  g_input_stream_read_all(pipe, ffmpeg->messages, MESSAGE_SIZE, NULL, NULL, NULL);
  for (char rest[MESSAGE_SIZE]; g_input_stream_read(pipe, rest, sizeof rest, NULL, NULL) > 0;)
    continue;
}

static gboolean fail(const char *reason, GError **error) {
  return ib_fail(error, IB_ERROR_HOST,
                 _("ffmpeg could not write the video (%s). Install a complete ffmpeg, or choose "
                   "another format."),
                 reason);
}

/* If we are killed, ffmpeg still finishes its file. That is therefore in the folder for temporary
 * files, and not in the user's. */
static IbDraft *new_draft(GError **error) {
  ib_drafts_clear(g_get_tmp_dir());
  g_autofree char *name = g_strdup_printf("inbetween-video-%08x", g_random_int());
  g_autofree char *target = g_build_filename(g_get_tmp_dir(), name, NULL);
  return ib_draft_new(target, error);
}

IbFfmpeg *ib_ffmpeg_start(GStrv arguments, GError **error) {
  g_autofree char *program = find_program(error);
  g_autoptr(IbDraft) draft = program ? new_draft(error) : NULL;
  if (!draft)
    return NULL;
  g_autofree char *output = g_strconcat("file:", draft->path, NULL);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add_many(builder, program, "-loglevel", "error", "-nostdin", "-n", NULL);
  g_strv_builder_addv(builder, (const char **)arguments);
  g_strv_builder_add(builder, output);
  g_auto(GStrv) command = g_strv_builder_end(builder);

  g_autoptr(GError) cause = NULL;
  GSubprocess *process =
      g_subprocess_newv((const char *const *)command,
                        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_SILENCE |
                            G_SUBPROCESS_FLAGS_STDERR_PIPE,
                        &cause);
  if (!process) {
    fail(cause->message, error);
    return NULL;
  }
  IbFfmpeg *ffmpeg = g_new0(IbFfmpeg, 1);
  ffmpeg->draft = g_steal_pointer(&draft);
  ffmpeg->process = process;
  ffmpeg->listener = ib_threads_start(1, read_messages, ffmpeg);
  return ffmpeg;
}

static gboolean wait_for_end(IbFfmpeg *ffmpeg, GError **error) {
  g_output_stream_close(g_subprocess_get_stdin_pipe(ffmpeg->process), NULL, NULL);
  g_clear_pointer(&ffmpeg->listener, ib_threads_join);
  g_autoptr(GError) cause = NULL;
  if (g_subprocess_wait_check(ffmpeg->process, NULL, &cause))
    return TRUE;
  g_autofree char *said = g_utf8_make_valid(ffmpeg->messages, -1);
  return fail(*g_strstrip(g_strdelimit(said, "\r\n", ' ')) ? said : cause->message, error);
}

void ib_ffmpeg_free(IbFfmpeg *ffmpeg) {
  g_subprocess_force_exit(ffmpeg->process);
  wait_for_end(ffmpeg, NULL);
  g_object_unref(ffmpeg->process);
  ib_draft_free(ffmpeg->draft);
  g_free(ffmpeg);
}

gboolean ib_ffmpeg_send(IbFfmpeg *ffmpeg, gconstpointer bytes, gsize size, GError **error) {
  g_autoptr(GError) cause = NULL;
  return g_output_stream_write_all(g_subprocess_get_stdin_pipe(ffmpeg->process), bytes, size, NULL,
                                   NULL, &cause) ||
         (wait_for_end(ffmpeg, error) && fail(cause->message, error));
}

gboolean ib_ffmpeg_finish(IbFfmpeg *ffmpeg, IbSpool *spool, GError **error) {
  if (!wait_for_end(ffmpeg, error))
    return FALSE;
  g_autoptr(GError) cause = NULL;
  g_autoptr(GFile) file = g_file_new_for_path(ffmpeg->draft->path);
  g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, &cause);
  g_autofree char *piece = g_malloc(PIECE);
  for (gssize size; stream && (size = g_input_stream_read(G_INPUT_STREAM(stream), piece, PIECE,
                                                          NULL, &cause)) > 0;)
    ib_spool_write(spool, piece, size);
  ib_spool_end_file(spool);
  return !cause || fail(cause->message, error);
}
