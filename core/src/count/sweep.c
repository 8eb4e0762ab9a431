#include "count/sweep.h"

#include "rules/error.h"

#include <stdlib.h>
#include <time.h>

static const double REPORT_SECONDS = 0.05;

/* Each ply of recursion holds a list of boards. */
enum { STACK_BYTES = 8 << 20 };

typedef struct {
    Sweep *sweep;
    SweepWork *work;
    void *context;
    size_t items, batch;
    atomic_size_t next;
    size_t finished_threads;
    pthread_cond_t finished;
} Run;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

Sweep pf_sweep_new(pf_counter *counter, const pf_watch *watch) {
    return (Sweep){
        .counter = counter, .watch = watch, .reported = seconds_now(), .lock = PTHREAD_MUTEX_INITIALIZER};
}

void pf_sweep_stop(Sweep *sweep, pf_status reason) {
    pf_status running = PF_OK;
    atomic_compare_exchange_strong(&sweep->status, &running, reason);
}

bool pf_sweep_continues(Sweep *sweep) {
    return sweep->status == PF_OK;
}

static void report_if_due(const Run *run) {
    Sweep *sweep = run->sweep;
    if (!sweep->watch || seconds_now() < sweep->reported + REPORT_SECONDS)
        return;
    sweep->reported = seconds_now();
    const double share = run->items ? (double)sweep->done / (double)run->items : 1;
    pthread_mutex_lock(&sweep->lock);
    const pf_progress progress = {sweep->first_fraction + sweep->fraction_span * share, sweep->nodes};
    pthread_mutex_unlock(&sweep->lock);
    if (!sweep->watch->report(sweep->watch->context, &progress))
        sweep->status = PF_CANCELLED;
}

static void *work_through(void *argument) {
    Run *run = argument;
    Sweep *sweep = run->sweep;
    for (size_t first;
         pf_sweep_continues(sweep) && (first = atomic_fetch_add(&run->next, run->batch)) < run->items;) {
        const size_t end = first + run->batch < run->items ? first + run->batch : run->items;
        run->work(sweep, run->context, first, end);
        sweep->done += end - first;
    }
    pthread_mutex_lock(&sweep->lock);
    run->finished_threads++;
    pthread_cond_signal(&run->finished);
    pthread_mutex_unlock(&sweep->lock);
    return NULL;
}

static size_t start_threads(pthread_t *threads, size_t wanted, Run *run) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return 0;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    size_t started = 0;
    while (started < wanted && pthread_create(&threads[started], &attributes, work_through, run) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    return started;
}

static bool wait_a_little(Run *run, size_t threads) {
    enum { WAIT_NANOSECONDS = 10000000, SECOND = 1000000000 };
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + WAIT_NANOSECONDS) / SECOND;
    until.tv_nsec = (until.tv_nsec + WAIT_NANOSECONDS) % SECOND;
    pthread_mutex_lock(&run->sweep->lock);
    if (run->finished_threads <
        threads) // NOLINTNEXTLINE(bugprone-spuriously-wake-up-functions,cert-con*): the caller loops.
        pthread_cond_timedwait(&run->finished, &run->sweep->lock, &until);
    const bool finished = run->finished_threads == threads;
    pthread_mutex_unlock(&run->sweep->lock);
    return finished;
}

static void run_on_threads(Run *run) {
    const size_t batches = (run->items + run->batch - 1) / run->batch;
    const size_t allowed = pf_counter_settings(run->sweep->counter).threads;
    const size_t wanted = allowed < batches ? allowed : batches;
    pthread_t *threads = calloc(wanted, sizeof *threads);
    const size_t started = threads ? start_threads(threads, wanted, run) : 0;
    if (started == 0)
        pf_sweep_stop(run->sweep, PF_NO_MEMORY);
    while (!wait_a_little(run, started))
        report_if_due(run);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    free(threads);
}

pf_status pf_sweep_run(Sweep *sweep, size_t items, unsigned plies, SweepWork *work, void *context) {
    Run run = {.sweep = sweep,
               .work = work,
               .context = context,
               .items = items,
               .batch = plies == 1   ? 1024
                        : plies == 2 ? 64
                                     : 1,
               .finished = PTHREAD_COND_INITIALIZER};
    sweep->status = PF_OK;
    sweep->done = 0;
    if (items == 0 || (items <= run.batch && plies <= 2))
        work_through(&run);
    else
        run_on_threads(&run);
    report_if_due(&run);
    pthread_cond_destroy(&run.finished);
    return sweep->status;
}

pf_status pf_sweep_explain(pf_status status, pf_error *err) {
    if (status == PF_OK)
        return PF_OK;
    return REFUSE(err, status, "%s",
                  status == PF_CANCELLED  ? "cancelled"
                  : status == PF_OVERFLOW ? "the count does not fit in 128 bits"
                                          : "out of memory");
}
