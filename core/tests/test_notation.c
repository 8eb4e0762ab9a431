#include "support/positions.h"

#include <perft/notation.h>

TestSuite(notation, .timeout = TIMEOUT);

#define QUEENS "1k6/8/8/8/4Q2Q/8/8/K6Q w - -"
#define PAWNS "3r3k/4P3/8/2pP4/8/2n5/1P1B3P/R3K2R w KQ c6"

Test(notation, san_is_written_as_the_standard_says) {
    static const char *const cases[][3] = {
        {START, "g1f3", "Nf3"},
        {QUEENS, "e4e1", "Qee1"},
        {QUEENS, "h1e1", "Q1e1"},
        {QUEENS, "h4e1", "Qh4e1"},
        {PAWNS, "d5c6", "dxc6"},
        {PAWNS, "e7d8q", "exd8=Q+"},
        {PAWNS, "e7e8n", "e8=N"},
        {"4k3/8/8/8/8/8/8/R3K3 w Q -", "e1c1", "O-O-O"},
        {"5k2/8/8/8/8/8/8/6KR w H -", "g1h1", "O-O+"},
        {"k7/8/1K6/8/8/8/8/7R w - -", "h1h8", "Rh8#"},
        {"k3r3/8/8/8/8/8/4N3/1N2K3 w - -", "b1c3", "Nc3"}, /* the other knight is pinned */
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const pf_position position = position_of(cases[i][0]);
        pf_move move;
        cr_assert_eq(pf_move_from_uci(&move, &position, cases[i][1], NULL), PF_OK, "%s", cases[i][1]);
        const pf_move_text san = pf_move_to_san(&position, move);
        cr_expect_str_eq(san.text, cases[i][2]);
    }
}

Test(notation, san_and_uci_read_back) {
    for (uint64_t seed = 0; seed < 1000; seed++) {
        const OracleText fen = oracle_random_fen(seed);
        const pf_position position = position_of(fen.text);
        pf_move_list legal;
        pf_moves_legal(&legal, &position);
        for (size_t i = 0; i < 2 * legal.count; i++) {
            const pf_move_text text =
                (i % 2 ? pf_move_to_uci : pf_move_to_san)(&position, legal.moves[i / 2]);
            pf_move move;
            REQUIRE(pf_move_from_text(&move, &position, text.text, NULL) == PF_OK &&
                        pf_move_same(move, legal.moves[i / 2]),
                    "%s: %s", fen.text, text.text);
        }
    }
}

Test(notation, a_move_is_read_as_people_type_it) {
    static const char *const cases[][12] = {
        {START, "g1f3", "Nf3", "nf3", "NF3", "Ngf3", "N1f3", "Ng1-f3", "G1F3", "♘f3", "♞g1–f3!?", "Nf3+-"},
        {START, "e2e4", "e4", "E4", "Pe4", "e2-e4", "♙e4", " e4!! "},
        {START, "b1c3", "B1C3", "b1-c3"},
        {PAWNS, "e7e8q", "e8=Q+", "e8Q", "e8q", "e8(Q)", "e8/Q", "e7-e8=♕", "E7E8Q"},
        {PAWNS, "e7d8b", "exd8=B", "ed8b", "e7xd8B", "e:d8=B"},
        {PAWNS, "d5c6", "dxc6", "dxc6e.p.", "dxc6 e.p.", "dxc6ep+", "d5×c6", "dc6"},
        {PAWNS, "b2c3", "bxc3", "bc3", "b2xNc3"},
        {PAWNS, "d2c3", "Bxc3", "Bc3", "♗xc3"},
        {PAWNS, "d2f4", "bf4"},
        {KIWIPETE, "e1g1", "O-O", "0-0", "o-o", "OO", "O–O!", "e1h1", "Ke1-g1"},
        {KIWIPETE, "e1c1", "O-O-O", "0-0-0+", "e1a1"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        for (size_t j = 1; j < LENGTH(cases[i]) && cases[i][j]; j++) {
            const pf_position position = position_of(cases[i][0]);
            pf_move move;
            pf_error error = {0};
            cr_assert_eq(pf_move_from_text(&move, &position, cases[i][j], &error), PF_OK, "%s",
                         error.message);
            const pf_move_text uci = pf_move_to_uci(&position, move);
            cr_expect_str_eq(uci.text, cases[i][1], "%s", cases[i][j]);
        }
}

Test(notation, a_line_is_read_as_people_type_it) {
    static const char *const spellings[] = {
        "1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.O-O",
        "1. e4 1... e5 2. Nf3 2…Nc6 3 Bc4 3. ... Bc5 4.0-0 *",
        "e2e4,e7e5; g1f3\tb8c6\r\nf1c4 f8c5 e1g1",
        "1.e4{best (by test)}e5$1 2.Nf3 !? (2.f4 (2.d4) exf4)Nc6 += 3.Bc4 Bc5 ± 4 0-0 1-0",
        "1.\u00a0e2–e4 e7–e5 2.\u00a0♘g1–f3 ♞c6 3.\u00a0♗c4 ♝c5 4.\u00a0O‑O ½–½",
    };
    const pf_position start = pf_position_start();
    for (size_t i = 0; i < LENGTH(spellings); i++) {
        pf_line line;
        pf_error error = {0};
        cr_assert_eq(pf_line_from_text(&line, &start, spellings[i], &error), PF_OK, "%s", error.message);
        const pf_fen fen = pf_position_to_fen(&line.end, 0);
        cr_expect_str_eq(fen.text, "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 b kq - 5 4");
        cr_expect_eq(line.count, 7);
        pf_line_free(&line);
    }
}

Test(notation, a_refusal_names_the_move_its_number_and_the_reason) {
    static const char *const cases[][3] = {
        {START, "1.d4 e6 2.Nc3 Bb4 3.Nd5",
         "move 3. Nd5 is illegal: the knight is pinned by the bishop on b4"},
        {START, "1.d4 d5 2.Nf3 Nf6 3.Nd2", "move 3. Nd2 is ambiguous: it could be N"},
        {START, "e2e4 e7e4", "move 1... e7e4 is illegal: a pawn cannot"},
        {START, "Nf6", "White has no knight that can move to f6"},
        {START, "Nbf3", "White has no knight there"},
        {START, "e4 d5 d5", "move 2. d5 is illegal"},
        {START, "e4 e5 hello", "move 2. hello is not a move"},
        {START, "♘ f3", "move 1. ♘ is not a move"},
        {START, "e4 --", "may not pass"},
        {START, "e4 1-0 e5", "after the result"},
        {START, "e4 {open", "not closed"},
        {START, "e4 (d4", "not closed"},
        {START, "e4 ) e5", "closes no variation"},
        {START, "e\0334", "e?4"},
        {KIWIPETE, "Kg1", "no king that can move to g1"},
        {KIWIPETE, "Kh1", "no king that can move to h1"},
        {PAWNS, "e8", "must promote"},
        {"4k3/8/8/8/8/2n5/3B4/4K3 w - -", "bxc3", "White has no pawn"},
        {"4kr2/8/8/8/8/8/8/4K2R w K - 0 31", "O-O",
         "move 31. O-O is illegal: the king would cross an attacked square"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const pf_position start = position_of(cases[i][0]);
        pf_line line;
        pf_error error = {0};
        cr_assert_eq(pf_line_from_text(&line, &start, cases[i][1], &error), PF_INVALID, "%s", cases[i][1]);
        expect_part(error.message, cases[i][2]);
    }
}

Test(notation, a_line_may_be_as_long_as_any_game_and_no_longer) {
    static const char round_trip[] = "Nf3 Nf6 Ng1 Ng8 ";
    static char text[(PF_MAX_LINE / 4 + 1) * sizeof round_trip];
    char *end = text;
    for (size_t i = 0; i < PF_MAX_LINE / 4; i++)
        end = stpcpy(end, round_trip);
    const pf_position start = pf_position_start();
    pf_line line;
    cr_assert_eq(pf_line_from_text(&line, &start, text, NULL), PF_OK);
    cr_expect_eq(line.count, PF_MAX_LINE);
    pf_line_free(&line);
    stpcpy(end, "e4");
    cr_expect_eq(pf_line_from_text(&line, &start, text, NULL), PF_INVALID);
}
