/* The kernel, for the instruction set whose primitives come before this file. Defines KERNEL_CODE. */
#include "kernels/sliced/children.h"
#include "kernels/sliced/two_ply.h"

struct Scratch {
    Slices slices;
    Batch children;
    StepList list;
    TwoPly two_ply;
    Family family;
};

static void count_moves(uint64_t totals[MAX_LANES], Scratch *scratch, Batch *batch) {
    Number moves;
    Integers integers;
    slice_batch(&scratch->slices, batch);
    find_threats(&scratch->slices);
    count_steps(&moves, &scratch->slices, scratch->list.lanes);
    read_number(&integers, &moves);
    for (unsigned column = 0; column < LANES / DIGITS; column++) {
        const uint16_t *owners = &batch->owners[board_in_lane(DIGITS * column)];
        UNROLLED
        for (unsigned row = 0; row < DIGITS; row++)
            totals[owners[board_in_lane(row)]] += integer_at(&integers, row, column);
    }
}

static void find_steps(Scratch *scratch, Batch *batch) {
    slice_batch(&scratch->slices, batch);
    tighten_whereabouts(&scratch->slices);
    find_threats(&scratch->slices);
    list_steps(&scratch->list, &scratch->slices);
}

static void list_moves(Family *family, Scratch *scratch, Batch *batch) {
    find_steps(scratch, batch);
    start_family(family, batch, &scratch->slices, &scratch->list);
}

static void count_two_plies(uint64_t counts[MAX_LANES], Scratch *scratch, Batch *batch) {
    find_steps(scratch, batch);
    sum_replies(counts, &scratch->two_ply, &scratch->slices, &scratch->list);
    if (!scratch->list.count)
        return;
    start_family(&scratch->family, batch, &scratch->slices, &scratch->list);
    while (draw_children(&scratch->children, &scratch->family, LANES))
        count_moves(counts, scratch, &scratch->children);
}

const KernelCode KERNEL_CODE = {LANES,           sizeof(Scratch), sizeof(Family), count_moves,
                                count_two_plies, list_moves,      draw_children};
