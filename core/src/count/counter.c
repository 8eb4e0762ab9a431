/* Counting by plain recursion on one thread. */
#include <perft/count.h>

#include "rules/error.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

struct pf_counter {
    pf_settings settings;
    atomic_bool paused;
};

typedef struct {
    pf_counter *counter;
    const pf_watch *watch;
    pf_progress progress;
    double reported;
    bool cancelled;
} Walk;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

unsigned pf_usable_cores(void) {
    return (unsigned)sysconf(_SC_NPROCESSORS_ONLN);
}

size_t pf_usable_memory(void) {
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}

pf_settings pf_settings_default(void) {
    return (pf_settings){.hash_bytes = PF_HASH_AUTO};
}

pf_status pf_counter_new(pf_counter **out, const pf_settings *settings, pf_error *err) {
    pf_counter *counter = calloc(1, sizeof *counter);
    if (!counter)
        return REFUSE(err, PF_NO_MEMORY, "out of memory");
    counter->settings = settings ? *settings : pf_settings_default();
    if (!counter->settings.threads)
        counter->settings.threads = pf_usable_cores();
    if (!counter->settings.kernel)
        counter->settings.kernel = pf_kernel_best();
    *out = counter;
    return PF_OK;
}

void pf_counter_free(pf_counter *counter) {
    free(counter);
}

pf_settings pf_counter_settings(const pf_counter *counter) {
    return counter->settings;
}

size_t pf_counter_table_bytes(const pf_counter *counter) {
    (void)counter;
    return 0;
}

void pf_counter_forget(pf_counter *counter) {
    (void)counter;
}

void pf_counter_pause(pf_counter *counter) {
    counter->paused = true;
}

void pf_counter_resume(pf_counter *counter) {
    counter->paused = false;
}

static void check_in(Walk *walk) {
    do {
        if (walk->watch && now() > walk->reported + 0.05) {
            walk->reported = now();
            walk->cancelled = !walk->watch->report(walk->watch->context, &walk->progress);
        }
    } while (walk->counter->paused && !walk->cancelled && usleep(1000) == 0);
}

static pf_nodes descend(Walk *walk, const pf_position *position, unsigned depth, double share) {
    if (depth == 0)
        return 1;
    pf_move_list legal;
    pf_moves_legal(&legal, position);
    if (depth == 1) {
        walk->progress.nodes += legal.count;
        walk->progress.fraction += share;
        return legal.count;
    }
    if (depth > 2)
        check_in(walk);
    pf_nodes nodes = 0;
    for (size_t i = 0; i < legal.count && !walk->cancelled; i++) {
        const pf_position child = pf_move_play(position, legal.moves[i]);
        nodes += descend(walk, &child, depth - 1, share / (double)legal.count);
    }
    return nodes;
}

pf_status pf_count_all(pf_counter *counter, pf_task *tasks, size_t count, const pf_task_listener *listener,
                       const pf_watch *watch, pf_error *err) {
    Walk walk = {.counter = counter, .watch = watch, .reported = now()};
    for (size_t i = 0; i < count; i++) {
        if (tasks[i].depth > PF_MAX_DEPTH)
            return REFUSE(err, PF_INVALID, "the depth may be at most %d", PF_MAX_DEPTH);
        tasks[i].status = PF_CANCELLED;
    }
    for (size_t i = 0; i < count; i++) {
        const double start = now();
        tasks[i].nodes = descend(&walk, &tasks[i].position, tasks[i].depth, 1 / (double)count);
        if (walk.cancelled)
            return REFUSE(err, PF_CANCELLED, "cancelled");
        tasks[i].status = PF_OK;
        tasks[i].seconds = now() - start;
        if (listener)
            listener->finished(listener->context, i, &tasks[i]);
    }
    return PF_OK;
}

pf_status pf_count(pf_nodes *out, pf_counter *counter, const pf_position *position, unsigned depth,
                   const pf_watch *watch, pf_error *err) {
    pf_task task = {.position = *position, .depth = depth};
    const pf_status status = pf_count_all(counter, &task, 1, NULL, watch, err);
    *out = task.nodes;
    return status;
}

pf_status pf_divide(pf_division *out, pf_counter *counter, const pf_position *position, unsigned depth,
                    const pf_watch *watch, pf_error *err) {
    out->moves.count = 0;
    out->total = depth == 0;
    if (depth)
        pf_moves_legal(&out->moves, position);
    for (size_t i = 0; i < out->moves.count; i++) {
        const pf_position child = pf_move_play(position, out->moves.moves[i]);
        const pf_status status = pf_count(&out->nodes[i], counter, &child, depth - 1, watch, err);
        if (status != PF_OK)
            return status;
        out->total += out->nodes[i];
    }
    return PF_OK;
}
