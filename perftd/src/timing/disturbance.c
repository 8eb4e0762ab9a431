#include "timing/disturbance.h"

#include "timing/stopwatch.h"

#include <math.h>

/* Passing a question and its answer costs less than this; the shortest sleep costs more. */
static const double PASSING_SECONDS = 40e-6;

static ThreadTime gained_since(const ThreadTimes *before, ThreadTime now) {
    for (size_t i = 0; i < before->count; i++)
        if (before->threads[i].id == now.id)
            return (ThreadTime){now.id, now.running - before->threads[i].running,
                                now.waiting - before->threads[i].waiting};
    return now;
}

Turn turn_between(double wall, const ThreadTimes *before, const ThreadTimes *after) {
    ThreadTime busiest = {0};
    double running = 0;
    for (size_t i = 0; i < after->count; i++) {
        const ThreadTime gained = gained_since(before, after->threads[i]);
        running += gained.running;
        if (gained.running > busiest.running)
            busiest = gained;
    }
    const double kept_off = fmax(0, busiest.waiting - (running - busiest.running));
    /* The marks lie a little outside the turn, so they can hold waiting that was no part of it. */
    const double seconds = fmin(wall, fmax(wall - kept_off, busiest.running));
    /* Else the work was done by threads that have ended, or on another machine. */
    return (Turn){wall, running, busiest.running >= seconds / 4 ? seconds : 0};
}

/* Noise only adds to wall time, so turns that took no longer than they ran show that the engine does nothing
 * but run. Its processor time is then its time, even where we ourselves were late to read the answer. */
static bool only_runs(const RawBlock *blocks, size_t count, size_t position, Side side) {
    size_t clean = 0;
    for (size_t i = 0; i < count; i++) {
        const Turn *turn = &blocks[i].turns[position][side];
        clean += turn->running > 0 && turn->wall <= turn->running * 1.003 + PASSING_SECONDS;
    }
    return clean >= 2 && clean >= count / 8;
}

void settle_blocks(Block *out, const RawBlock *blocks, size_t count) {
    for (size_t position = 0; position < WORKLOAD_POSITIONS; position++) {
        const bool by_running =
            only_runs(blocks, count, position, SIDE_BASE) && only_runs(blocks, count, position, SIDE_HEAD);
        for (size_t i = 0; i < count; i++) {
            const Turn *pair = blocks[i].turns[position];
            const bool known = pair[SIDE_BASE].undisturbed > 0 && pair[SIDE_HEAD].undisturbed > 0;
            const bool ran = pair[SIDE_BASE].running > 0 && pair[SIDE_HEAD].running > 0;
            for (Side side = 0; side < SIDES; side++) {
                const double seconds = by_running && ran ? fmin(pair[side].running, pair[side].wall)
                                       : known           ? pair[side].undisturbed
                                                         : pair[side].wall;
                out[i].seconds[position][side] = stopwatch_net(seconds, blocks[i].overheads[side]);
            }
        }
    }
}
