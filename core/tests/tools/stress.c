/* Threads, the table, pausing and cancelling, all at once: a plain program, for ThreadSanitizer. */
#include <perft/count.h>
#include <perft/fen.h>
#include <perft/stats.h>
#include <perft/unique.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { THREADS = 12, SMALL_TABLE = 1 << 20, GROWING_TABLE = 64 << 20, TASKS = 240 };

/* Chess Programming Wiki, "Perft Results". */
static const struct {
    const char *fen;
    unsigned depth;
    uint64_t nodes;
} cases[] = {
    {"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 3, 8902},
    {"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 2, 2039},
    {"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 4, 43238},
    {"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 6, 119060324},
    {"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 5, 193690690},
    {"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 8, 3009794393},
};
enum { SMALL_CASES = 3, LARGE_CASES = 3 };

typedef struct {
    pf_counter *counter;
    atomic_bool finished;
    unsigned announcements[TASKS];
} Trial;

static void require(bool condition, const char *expectation) {
    if (!condition) {
        fprintf(stderr, "stress: expected %s\n", expectation);
        abort();
    }
}

static void *keep_pausing(void *argument) {
    Trial *trial = argument;
    while (!trial->finished) {
        pf_counter_pause(trial->counter);
        usleep(200);
        pf_counter_resume(trial->counter);
        usleep(5000);
    }
    return NULL;
}

static void announce(void *context, size_t index, const pf_task *task) {
    ((Trial *)context)->announcements[index] += task->status == PF_OK;
}

static bool cancel(void *context, const pf_progress *progress) {
    (void)context, (void)progress;
    return false;
}

/* The large tasks come last, so that idle threads must split them. */
static size_t case_of(size_t task) {
    return task < TASKS - LARGE_CASES ? task % SMALL_CASES : SMALL_CASES + task % LARGE_CASES;
}

static void run_trial(size_t hash_bytes) {
    Trial trial = {0};
    pthread_t pauser;
    require(pf_counter_new(&trial.counter, &(pf_settings){THREADS, hash_bytes, NULL}, NULL) == PF_OK,
            "a counter");
    require(pthread_create(&pauser, NULL, keep_pausing, &trial) == 0, "a thread");

    pf_nodes nodes;
    const pf_position start = pf_position_start();
    require(pf_count(&nodes, trial.counter, &start, 12, &(pf_watch){cancel, NULL}, NULL) == PF_CANCELLED,
            "a cancellation");

    pf_task tasks[TASKS];
    for (size_t i = 0; i < TASKS; i++) {
        tasks[i] = (pf_task){.depth = cases[case_of(i)].depth};
        require(pf_position_from_fen(&tasks[i].position, cases[case_of(i)].fen, NULL) == PF_OK,
                "a valid FEN");
    }
    require(pf_count_all(trial.counter, tasks, TASKS, &(pf_task_listener){announce, &trial}, NULL, NULL) ==
                PF_OK,
            "success");
    for (size_t i = 0; i < TASKS; i++) {
        require(tasks[i].nodes == cases[case_of(i)].nodes, "the published count");
        require(trial.announcements[i] == 1, "one announcement of each task");
    }
    pf_stats stats[6];
    require(pf_count_stats(stats, trial.counter, &start, 5, NULL, NULL) == PF_OK &&
                stats[5].counts[PF_STAT_CHECKS] == 27351,
            "the published checks");
    require(pf_count_unique(&nodes, trial.counter, &start, 4, NULL, NULL) == PF_OK && nodes == 72078,
            "the published distinct positions");
    trial.finished = true;
    pthread_join(pauser, NULL);
    pf_counter_free(trial.counter);
}

int main(void) {
    run_trial(SMALL_TABLE);
    run_trial(GROWING_TABLE);
    printf("%d tasks on %d threads gave the published counts, with both tables\n", TASKS, THREADS);
    return 0;
}
