/* Any bytes, as an engine's answer, give bounded and printable moves. */
#include "target.h"

#include "engine/reading.h"

#include <perft/fen.h>

static void check_branches(const Reading *reading) {
    PROPERTY(reading->branch_count <= MAX_BRANCHES);
    for (size_t i = 0; i < reading->branch_count; i++) {
        const pf_move_text *move = &reading->branches[i].move;
        PROPERTY(move->text[0] && memchr(move->text, '\0', sizeof move->text));
        for (const char *at = move->text; *at; at++)
            PROPERTY(*at > ' ' && *at < 0x7f);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const fens[] = {"r3k2r/1P6/8/3pP3/8/2N3N1/P7/R3K2R w KQkq d6",
                                       "1r3kr1/8/8/8/8/8/p7/1R3KR1 b GBgb -"};
    for (size_t i = 0; i < sizeof fens / sizeof *fens; i++) {
        pf_position position;
        Reading reading = {0};
        PROPERTY(pf_position_from_fen(&position, fens[i], NULL) == PF_OK);
        reading_parse(&reading, (const char *)data, size);
        check_branches(&reading);
        const pf_nodes sum = reading_sum(&reading);
        reading_translate(&reading, &position);
        check_branches(&reading);
        PROPERTY(reading_sum(&reading) == sum);
        reading_free(&reading);
    }
    return 0;
}
