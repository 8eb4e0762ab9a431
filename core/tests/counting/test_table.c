/* The assumptions under the table's error bound. */
#include "count/table.h"
#include "support/positions.h"

#include <stdlib.h>

TestSuite(table, .timeout = 200);

Test(table, halves_of_two_writes_match_neither_key) {
    const pf_position start = pf_position_start();
    const Packed board = packed_of(&start);
    const Key keys[2] = {table_key(&board, 3), table_key(&board, 4)};
    Bucket written[2] = {0}, torn = {0};
    uint64_t count;
    for (int i = 0; i < 2; i++) {
        bucket_put(&written[i], keys[i], 1000 + i, 0);
        cr_assert(bucket_get(&count, &written[i], keys[i]) && count == (uint64_t)(1000 + i));
    }
    torn.entries[0].lock = written[0].entries[0].lock;
    torn.entries[0].data = written[1].entries[0].data;
    cr_assert(!bucket_get(&count, &torn, keys[0]) && !bucket_get(&count, &torn, keys[1]));
}

Test(table, every_checked_bit_of_a_key_matters) {
    const Key key = {0x0123456789abcdef, 0xfedcba9876543210};
    Bucket bucket = {0};
    uint64_t count = 1;
    bucket_put(&bucket, key, 0, 5);
    cr_assert(bucket_get(&count, &bucket, key) && count == 0);
    for (unsigned i = 0; i < 64; i++)
        cr_assert(!bucket_get(&count, &bucket, (Key){key.check ^ bit(i), key.place}));
    for (unsigned i = 0; i < TAG_BITS; i++)
        cr_assert(!bucket_get(&count, &bucket, (Key){key.check, key.place ^ bit(i)}));
}

typedef struct {
    Packed *boards;
    size_t count;
} Boards;

static void collect(Boards *out, const pf_position *position, unsigned plies) {
    if (!plies) {
        out->boards[out->count++] = packed_of(position);
        return;
    }
    pf_move_list moves;
    pf_moves_legal(&moves, position);
    for (size_t i = 0; i < moves.count; i++) {
        const pf_position child = pf_move_play(position, moves.moves[i]);
        collect(out, &child, plies - 1);
    }
}

static int by_bytes(const void *one, const void *other) {
    return memcmp(one, other, sizeof(Packed));
}

/* Each byte pair of the key should collide as often as random numbers do: a chi-squared test. */
Test(table, keys_of_close_kin_are_spread_as_random_numbers_are) {
    enum { PATHS = 197281, CELLS = 1 << 16 };
    const pf_position start = pf_position_start();
    Boards all = {aligned_alloc(alignof(Packed), PATHS * sizeof(Packed)), 0};
    cr_assert(all.boards);
    collect(&all, &start, 4);
    qsort(all.boards, all.count, sizeof(Packed), by_bytes);
    for (unsigned offset = 0; offset < 128; offset += 8) {
        static unsigned cells[CELLS];
        memset(cells, 0, sizeof cells);
        double distinct = 0, pairs = 0;
        for (size_t i = 0; i < all.count; i++) {
            if (i && by_bytes(&all.boards[i], &all.boards[i - 1]) == 0)
                continue;
            const Key key = table_key(&all.boards[i], 2);
            const pf_nodes bits = (pf_nodes)key.check << 64 | key.place;
            pairs += cells[(uint16_t)(bits >> offset | bits << 1 << (127 - offset))]++;
            distinct++;
        }
        const double expected = distinct * (distinct - 1) / 2 / CELLS;
        cr_assert((pairs - expected) * (pairs - expected) < 25 * expected,
                  "bits from %u: %.0f pairs, not %.0f", offset, pairs, expected);
    }
    free(all.boards);
}
