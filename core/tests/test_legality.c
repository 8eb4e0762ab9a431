#include "support/positions.h"

#include <perft/legality.h>

TestSuite(legality, .timeout = TIMEOUT);

static unsigned square_of(const char *name) {
    return 8 * (name[1] - '1') + name[0] - 'a';
}

Test(legality, each_breach_is_named) {
    static const struct {
        const char *fen, *move;
        pf_breach breach;
        const char *reason;
    } cases[] = {
        {START, "e4e5", PF_BREACH_EMPTY_ORIGIN, "no piece on e4"},
        {START, "e7e5", PF_BREACH_OPPONENTS_MAN, "White is to move"},
        {START, "g1e2", PF_BREACH_OWN_MAN_CAPTURED, "the pawn on e2"},
        {START, "g1g3", PF_BREACH_MOVEMENT, "a knight cannot"},
        {START, "e2e5", PF_BREACH_MOVEMENT, "a pawn cannot"},
        {START, "a1a8", PF_BREACH_PATH_BLOCKED, "the pawn on a2 is in the way"},
        {"4k3/8/8/8/8/n7/P7/4K3 w - -", "a2a4", PF_BREACH_PATH_BLOCKED, "the knight on a3"},
        {START, "e2d3", PF_BREACH_NOTHING_TO_CAPTURE, "on d3"},
        {"4k3/8/8/3pP3/8/8/8/4K3 w - -", "e5d6", PF_BREACH_EN_PASSANT_EXPIRED, "straight after"},
        {"8/8/8/r2Pp2K/8/8/8/4k3 w - e6", "d5e6", PF_BREACH_EN_PASSANT_EXPOSES, "the rook on a5"},
        {"k2r4/8/8/3Pp3/8/8/8/3K4 w - e6", "d5e6", PF_BREACH_PINNED, "the pawn is pinned"},
        {"4k3/P7/8/8/8/8/8/4K3 w - -", "a7a8", PF_BREACH_PROMOTION_MISSING, "must promote"},
        {"4k3/P7/8/8/8/8/8/4K3 w - -", "a7a8k", PF_BREACH_PROMOTION_IMPOSSIBLE, "to a king"},
        {START, "e2e4q", PF_BREACH_PROMOTION_IMPOSSIBLE, "last rank"},
        {"k3r3/8/8/8/8/8/4N3/4K3 w - -", "e2c3", PF_BREACH_PINNED, "the knight is pinned by the rook on e8"},
        {"k3r3/8/8/8/8/8/P7/4K3 w - -", "a2a3", PF_BREACH_CHECK_IGNORED, "the rook on e8"},
        {"k3r3/8/8/8/8/5n2/6P1/4K3 w - -", "g2f3", PF_BREACH_DOUBLE_CHECK, "double check"},
        {"4k3/8/8/8/8/8/r7/4K3 w - -", "e1e2", PF_BREACH_KING_INTO_CHECK, "the rook on a2"},
        {"k3r3/8/8/8/4K3/8/8/8 w - -", "e4e3", PF_BREACH_KING_ALONG_CHECK, "the rook on e8"},
        {"4k3/8/8/8/8/8/8/4K2R w - -", "e1g1", PF_BREACH_CASTLING_RIGHT, "kingside"},
        {"4k3/8/8/8/8/8/8/4K2R w - -", "e1h1", PF_BREACH_CASTLING_RIGHT, "the rook on h1"},
        {"rn2k3/8/8/8/8/8/8/4K3 b q -", "e8c8", PF_BREACH_CASTLING_BLOCKED, "the knight on b8"},
        {"k3r3/8/8/8/8/8/8/4K2R w K -", "e1g1", PF_BREACH_CASTLING_OUT_OF_CHECK, "out of check"},
        {"4kr2/8/8/8/8/8/8/4K2R w K -", "e1h1", PF_BREACH_CASTLING_THROUGH_CHECK,
         "would cross an attacked square"},
        {"4k3/8/8/8/8/8/8/rR2K3 w B -", "e1b1", PF_BREACH_CASTLING_INTO_CHECK, "on c1"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const pf_position position = position_of(cases[i].fen);
        const char *move = cases[i].move;
        const pf_piece promotion = move[4] == 'q' ? PF_QUEEN : move[4] == 'k' ? PF_KING : PF_NO_PIECE;
        const pf_ruling ruling = pf_move_judge(&position, square_of(move), square_of(move + 2), promotion);
        cr_expect_eq(ruling.breach, cases[i].breach, "%s: %s: %s", cases[i].fen, move, ruling.reason);
        expect_part(ruling.reason, cases[i].reason);
    }
}

Test(legality, exactly_the_oracles_moves_pass_and_all_others_get_a_reason) {
    for (uint64_t seed = 0; seed < 400; seed++) {
        const OracleText fen = oracle_random_fen(seed);
        const OraclePosition reference = reference_of(fen.text);
        const pf_position position = position_of(fen.text);
        uint64_t passed = 0;
        for (unsigned from = 0; from < 64; from++)
            for (unsigned to = 0; to < 64 && position.colours[position.side] >> from & 1; to++)
                for (int promotion = to < 8 || to >= 56 ? PF_PAWN : PF_NO_PIECE; promotion <= PF_NO_PIECE;
                     promotion++) {
                    const pf_ruling ruling = pf_move_judge(&position, from, to, promotion);
                    passed += !ruling.breach && ruling.move.to == to;
                    REQUIRE(!ruling.breach == !ruling.reason[0] && !strstr(ruling.reason, " on -"),
                            "%s: %u to %u", fen.text, from, to);
                }
        REQUIRE(passed == oracle_perft(&reference, 1), "%s", fen.text);
    }
}
