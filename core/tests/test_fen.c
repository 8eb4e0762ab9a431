#include "support/positions.h"

TestSuite(fen, .timeout = TIMEOUT);

static void expect_fen(const pf_position *position, unsigned flags, const char *expected) {
    const pf_fen fen = pf_position_to_fen(position, flags);
    cr_expect_str_eq(fen.text, expected);
}

Test(fen, odd_but_countable_positions_are_accepted) {
    static const char *const cases[][2] = {
        {"B6b/8/8/8/2K5/5k2/8/b6B b - -", "B6b/8/8/8/2K5/5k2/8/b6B b - - 0 1"},
        {"k3r3/8/8/b7/7b/8/8/4K3 w - - 3", "k3r3/8/8/b7/7b/8/8/4K3 w - - 3 1"},
        {"4k3/8/8/3p4/8/8/8/4K3 w - d6 0 0", "4k3/8/8/3p4/8/8/8/4K3 w - - 0 0"},
        {"8/8/8/r2Pp2K/8/8/8/4k3 w - e6 0 1", "8/8/8/r2Pp2K/8/8/8/4k3 w - - 0 1"},
        {"4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1"},
        {"r6k/7p/8/8/8/8/8/4K2R w Kq - 0 1", "r6k/7p/8/8/8/8/8/4K2R w Ha - 0 1"},
        {"r3k2r/8/8/8/8/8/8/R3K2R w aHkQ - 0 1", "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"},
        {"4k3/8/8/8/8/8/8/1R2KRR1 w KQ - 0 1", "4k3/8/8/8/8/8/8/1R2KRR1 w GB - 0 1"},
        {" 4k3/8/8/8/8/8/8/4K3\tb  -  - 7 9\r\n", "4k3/8/8/8/8/8/8/4K3 b - - 7 9"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const pf_position position = position_of(cases[i][0]);
        expect_fen(&position, PF_FEN_DEFAULT, cases[i][1]);
    }
}

Test(fen, a_refusal_names_the_field_and_the_cause) {
    static const char *const cases[][3] = {
        {"", "board:", "missing"},
        {"4k3/8/8/8/8/8/8/4K3 w", "castling:", "missing"},
        {"4k3/8/8/8/8/8/4K3 w - -", "board:", "fewer than 8 ranks"},
        {"4k3/8/8/8/8/8/8/8/4K3 w - -", "board:", "more than 8 ranks"},
        {"4k2/8/8/8/8/8/8/4K3 w - -", "board:", "rank 8 has 7 squares"},
        {"4k3/8/8/8/8/8/8/4K3R w - -", "board:", "rank 1 has more than 8"},
        {"4k3/8/8/8/8/8/8/4K2\033 w - -", "board:", "'\\x1b' on rank 1"},
        {"8/8/8/8/8/8/8/4K3 w - -", "board:", "Black has no king"},
        {"4k3/8/8/8/8/8/8/K3K3 w - -", "board:", "White has 2 kings"},
        {"P3k3/8/8/8/8/8/8/4K3 w - -", "board:", "back rank, on a8"},
        {"4k3/8/8/8/8/8/8/4K3 x - -", "side to move:", "'x'"},
        {"4k3/8/8/8/8/8/4R3/4K3 w - -", "side to move:", "Black is in check from the rook on e2"},
        {"8/8/8/8/8/8/8/3kK3 w - -", "side to move:", "from the king"},
        {"4k3/8/8/8/8/8/8/4K2R w Z -", "castling:", "'Z'"},
        {"4k3/8/8/8/8/8/8/4K2R w KQ -", "castling:", "corrected FEN: 4k3/8/8/8/8/8/8/4K2R w K - 0 1"},
        {"4k3/8/8/8/8/8/4K3/7R w K -", "castling:", "not on its back rank"},
        {"4k3/8/8/8/8/8/8/4K1RR w GH -", "castling:", "another rook"},
        {"4k3/8/8/8/8/8/8/4K3 w - e6", "en passant:", "corrected FEN: 4k3/8/8/8/8/8/8/4K3 w - - 0 1"},
        {"4k3/8/8/8/3P4/8/8/4K3 w - d3", "en passant:", "rank 6"},
        {"4k3/8/3n4/3p4/8/8/8/4K3 w - d6", "en passant:", "not empty"},
        {"4k3/8/8/8/8/8/8/4K3 w - e9", "en passant:", "'e9'"},
        {"4k3/8/8/8/8/8/8/4K3 w - - -1 1", "halfmove clock:", "'-1'"},
        {"4k3/8/8/8/8/8/8/4K3 w - - 0 99999999999", "move number:", "99999999999"},
        {"4k3/8/8/8/8/8/8/4K3 w - - 0 1 moves", "unexpected", "'moves'"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        pf_position position = pf_position_start();
        pf_error error = {0};
        cr_expect_eq(pf_position_from_fen(&position, cases[i][0], &error), PF_INVALID, "%s", cases[i][0]);
        expect_part(error.message, cases[i][1]);
        expect_part(error.message, cases[i][2]);
        expect_fen(&position, PF_FEN_DEFAULT, START);
    }
}

Test(fen, every_spelling_reads_back) {
    for (uint64_t seed = 0; seed < 3000; seed++) {
        const OracleText fen = oracle_random_fen(seed);
        pf_position position = position_of(fen.text);
        for (unsigned flags = 0; flags < 8; flags++) {
            const pf_position again = position_of(pf_position_to_fen(&position, flags).text);
            REQUIRE(pf_position_same(&position, &again) &&
                        strcmp(pf_position_key(&position).text, pf_position_key(&again).text) == 0,
                    "%s with flags %u", fen.text, flags);
        }
        position.chess960 = true;
        REQUIRE(strcmp(pf_position_to_fen(&position, PF_FEN_KEEP_EN_PASSANT).text, fen.text) == 0, "%s",
                fen.text);
    }
}

Test(fen, x_fen_names_a_rook_that_is_not_the_outermost) {
    const pf_position position = position_of("4k3/8/8/8/8/8/8/1R2KRR1 w FB -");
    expect_fen(&position, PF_FEN_X_FEN | PF_FEN_NO_COUNTERS, "4k3/8/8/8/8/8/8/1R2KRR1 w FQ -");
}

Test(fen, identity_heeds_side_rights_and_a_usable_en_passant_square) {
    static const char *const different[] = {
        "4k3/8/8/3pP3/8/8/8/4K2R w K d6",
        "4k3/8/8/3pP3/8/8/8/4K2R w K -",
        "4k3/8/8/3pP3/8/8/8/4K2R w - -",
        "4k3/8/8/3pP3/8/8/8/4K2R b K -",
    };
    for (size_t i = 0; i < LENGTH(different); i++)
        for (size_t j = 0; j < LENGTH(different); j++) {
            const pf_position one = position_of(different[i]), other = position_of(different[j]);
            cr_expect_eq(pf_position_same(&one, &other), i == j);
        }
}
