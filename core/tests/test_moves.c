#include "support/agreement.h"
#include "support/positions.h"

TestSuite(moves, .timeout = TIMEOUT);

static void expect_agreement(const char *fen, uint64_t seed) {
    Difference difference;
    REQUIRE(moves_agree(fen, &difference), "seed %llu: %s: %s", (unsigned long long)seed, fen,
            difference.text);
}

Test(moves, random_positions_and_games_from_them_agree_with_the_oracle) {
    for (uint64_t seed = 0; seed < 4000; seed++) {
        const OracleText fen = oracle_random_fen(seed);
        expect_agreement(fen.text, seed);
        pf_position position = position_of(fen.text);
        uint64_t state = seed;
        for (int ply = 0; ply < 3 && play_random(&position, &state); ply++)
            expect_agreement(pf_position_to_fen(&position, PF_FEN_KEEP_EN_PASSANT | PF_FEN_X_FEN).text, seed);
    }
}

Test(moves, extreme_positions_agree_with_the_oracle) {
    static const struct {
        const char *fen;
        size_t moves;
    } cases[] = {
        {"kBQQQQQQ/BR5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -", 270},
        {"3Q4/1Q4Q1/4Q3/2Q4R/Q4Q2/3Q4/1Q4Rp/1K1BBNNk w - -", 218},
        {"rnbqk1nr/bb3p1p/1q2r3/2pPp3/3P4/7P/1PP1NpPP/R1BQKBNR w KQkq c6", 2},
        {"8/8/8/r2Pp2K/8/8/8/4k3 w - e6", 6},
        {"4k3/6b1/8/4Pp2/8/8/1K6/8 w - f6", 9},
        {"4k3/8/8/8/8/8/8/rR2K1N1 w Q -", 11},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const pf_position position = position_of(cases[i].fen);
        pf_move_list legal;
        pf_moves_legal(&legal, &position);
        cr_expect_eq(legal.count, cases[i].moves, "%s", cases[i].fen);
        expect_agreement(cases[i].fen, 0);
    }
}

Test(moves, uci_notation_reads_back) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        const OracleText fen = oracle_random_fen(seed);
        const pf_position position = position_of(fen.text);
        pf_move_list legal;
        pf_moves_legal(&legal, &position);
        for (size_t i = 0; i < legal.count; i++) {
            const pf_move_text text = pf_move_to_uci(&position, legal.moves[i]);
            pf_move move;
            REQUIRE(pf_move_from_uci(&move, &position, text.text, NULL) == PF_OK &&
                        pf_move_same(move, legal.moves[i]),
                    "%s: %s", fen.text, text.text);
        }
    }
}

Test(moves, castling_is_spelled_for_the_variant) {
    pf_position position = position_of("4k3/8/8/8/8/8/8/R3K3 w Q -");
    pf_move move;
    cr_assert_eq(pf_move_from_uci(&move, &position, "e1a1", NULL), PF_OK);
    cr_expect_eq(strcmp(pf_move_to_uci(&position, move).text, "e1c1"), 0);
    position.chess960 = true;
    cr_expect_eq(strcmp(pf_move_to_uci(&position, move).text, "e1a1"), 0);

    position = position_of("4k3/8/8/8/8/8/8/5K1R w H -");
    cr_assert_eq(pf_move_from_uci(&move, &position, "f1g1", NULL), PF_OK);
    cr_expect_eq(move.kind, PF_MOVE_PLAIN);
}
