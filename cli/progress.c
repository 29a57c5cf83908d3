/* The progress line and cancelling. Signals and the terminal belong to the process, so their state
 * here does too. */
#include "cli.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const double QUIET_SECONDS = 0.5, REDRAW_SECONDS = 0.1, LOG_SECONDS = 10;

static atomic_bool interrupted;
static struct {
    bool enabled, shown, is_log;
    char stage[48];
    int64_t done;
    double stage_start, next_draw;
} line;

double cli_seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void draw(int64_t done, int64_t total, double elapsed) {
    char figures[64] = "...";
    if (total > 0 && done > 0 && done <= total) {
        double part = (double)done / (double)total;
        long long left = (long long)(elapsed * (1 - part) / part) + 1;
        snprintf(figures, sizeof figures, " %d%%, %lld:%02lld left", (int)(100 * part), left / 60,
                 left % 60);
    }
    fprintf(stderr, line.is_log ? "%s%s\n" : "\r%s%s\033[K", line.stage, figures);
    line.shown = !line.is_log;
}

static void update(const char *stage, int64_t done, int64_t total) {
    double now = cli_seconds_now();
    if (done < line.done || strncmp(stage, line.stage, sizeof line.stage - 1) != 0) {
        snprintf(line.stage, sizeof line.stage, "%s", stage);
        line.stage_start = now;
    }
    line.done = done;
    if (now >= line.next_draw) {
        draw(done, total, now - line.stage_start);
        line.next_draw = now + (line.is_log ? LOG_SECONDS : REDRAW_SECONDS);
    }
}

static int on_progress(void *user, const char *stage, int64_t done, int64_t total) {
    (void)user;
    if (line.enabled)
        update(stage, done, total);
    return interrupted;
}

static void on_note(void *user, const char *note) {
    (void)user;
    cli_progress_erase();
    fprintf(stderr, "%s\n", note);
}

static void on_signal(int number) {
    (void)number;
    interrupted = true;
}

static void catch_signals(void) {
    /* No SA_RESTART: a write that waits on a full pipe must give up too. */
    struct sigaction cancel = {.sa_handler = on_signal}, hangup;
    sigaction(SIGINT, &cancel, NULL);
    sigaction(SIGTERM, &cancel, NULL);
    /* Under nohup a long run must outlive its terminal. */
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &cancel, NULL);
    /* Passing the file-size limit becomes a failed write, which is cleaned up after. */
    signal(SIGXFSZ, SIG_IGN);
}

void cli_progress_start(meander_options *options) {
    catch_signals();
    line.enabled = isatty(STDERR_FILENO);
    line.next_draw = cli_seconds_now() + QUIET_SECONDS;
    meander_options_watch(options, on_progress, NULL);
    meander_options_listen(options, on_note, NULL);
}

void cli_progress_log(void) {
    if (line.enabled)
        return;
    line.enabled = line.is_log = true;
    line.next_draw = cli_seconds_now() + LOG_SECONDS;
}

void cli_progress_erase(void) {
    if (line.shown)
        fputs("\r\033[K", stderr);
    line.shown = false;
}

void cli_progress_hide(void) {
    cli_progress_erase();
    line.enabled = false;
}
