#include "engine/pace.h"

#include "base/random.h"

#include <math.h>

static const double LEAST_DEADLINE = 2, LEAST_HASTY_DEADLINE = 0.25, LONG_ANSWER = 0.05;

/* Speed in nodes varies this much between positions, and more on a busy machine. */
static const double MARGIN = 20, HASTY_MARGIN = 5;

void pace_record(Pace *pace, pf_nodes nodes, double seconds) {
    if (pace->latency == 0 || seconds < pace->latency)
        pace->latency = seconds;
    pace->nodes += (double)nodes;
    pace->seconds += seconds;
    /* A table makes some long counts look fast, so the slowest is the one to plan by. A small count that
     * took long was only kept waiting. */
    const double rate = (double)nodes / seconds;
    if (seconds > LONG_ANSWER && rate > pace->nodes / pace->seconds / 4 &&
        (pace->slowest_rate == 0 || rate < pace->slowest_rate))
        pace->slowest_rate = rate;
}

double pace_predict(const Pace *pace, double nodes) {
    const double overall = pace->nodes > 0 && pace->seconds > 0 ? pace->nodes / pace->seconds : 1e4;
    return pace->latency + nodes / (pace->slowest_rate > 0 ? fmin(pace->slowest_rate, overall) : overall);
}

/* Knuth's estimate: the product of the numbers of moves along a random line, averaged. */
static double estimate_nodes(const Question *question) {
    enum { LINES = 32 };
    const pf_position start = question_end(question);
    Random random = {1};
    double sum = 0;
    for (int line = 0; line < LINES; line++) {
        pf_position position = start;
        double product = 1;
        for (unsigned ply = 0; ply < question->depth; ply++) {
            pf_move_list legal;
            pf_moves_legal(&legal, &position);
            if (!legal.count)
                break;
            product *= (double)legal.count;
            position = pf_move_play(&position, legal.moves[random_below(&random, legal.count)]);
        }
        sum += product;
    }
    return sum / LINES;
}

bool pace_overdue(const Pace *pace, const Question *question, double elapsed) {
    const bool hasty = question->hasty || question->depth == 0;
    const double least = hasty ? LEAST_HASTY_DEADLINE : LEAST_DEADLINE;
    if (elapsed < least)
        return false;
    /* Not `expected`, which may be wrong, or small because the tree ends in mates. */
    const double nodes = fmax(estimate_nodes(question), (double)question->expected);
    return elapsed > least + (hasty ? HASTY_MARGIN : MARGIN) * pace_predict(pace, nodes);
}
