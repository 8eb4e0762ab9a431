#include "support/positions.h"

#include <perft/game.h>

TestSuite(outcomes, .timeout = TIMEOUT);

static pf_game game_of(const char *fen, const char *moves) {
    const pf_position start = position_of(fen);
    pf_game game;
    pf_error error;
    REQUIRE(pf_game_from_text(&game, &start, moves, &error) == PF_OK, "%s: %s", moves, error.message);
    return game;
}

/* The results are those of chess.js. */
Test(outcomes, example_games_replay) {
    static const struct {
        const char *moves, *fen;
        size_t legal_moves;
        bool check;
        const char *outcome;
    } cases[] = {
        /* pawn advance */
        {"1.d4 d5 2.c4 e6", "rnbqkbnr/ppp2ppp/4p3/3p4/2PP4/8/PP2PPPP/RNBQKBNR w KQkq - 0 3", 30, false,
         "none"},
        /* en passant */
        {"1.d4 d5 2.c4 e6 3.c5 b5 4.cxb6", "rnbqkbnr/p1p2ppp/1P2p3/3p4/3P4/8/PP2PPPP/RNBQKBNR b KQkq - 0 4",
         35, false, "none"},
        /* knight */
        {"1.Nf3", "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 1 1", 20, false, "none"},
        /* bishop check */
        {"1.e4 d6 2.Bb5+", "rnbqkbnr/ppp1pppp/3p4/1B6/4P3/8/PPPP1PPP/RNBQK1NR b KQkq - 1 2", 5, true, "none"},
        /* rook */
        {"1.Nf3 Nf6 2.d4 d5 3.Bf4 c5 4.e3 Qb6 5.Nc3 c4 6.Rb1",
         "rnb1kb1r/pp2pppp/1q3n2/3p4/2pP1B2/2N1PN2/PPP2PPP/1R1QKB1R b Kkq - 1 6", 37, false, "none"},
        /* queen, file disambiguation */
        {"1.e4 e6 2.Nc3 d5 3.d4 Nf6 4.Bg5 Be7 5.e5 Nfd7 6.h4 h6 7.Qh5",
         "rnbqk2r/pppnbpp1/4p2p/3pP1BQ/3P3P/2N5/PPP2PP1/R3KBNR b KQkq - 1 7", 27, false, "none"},
        /* king leaves check */
        {"1.e4 c5 2.d4 cxd4 3.Nf3 e5 4.c3 Nc6 5.Bc4 Nf6 6.Ng5 d5 7.exd5 b5 8.Bxb5 Qxd5 9.Qb3 Qxg2 10.Qxf7+ "
         "Kd8",
         "r1bk1b1r/p4Qpp/2n2n2/1B2p1N1/3p4/2P5/PP3PqP/RNB1K2R w KQ - 1 11", 48, false, "none"},
        /* castling written with zeros */
        {"1.e4 e5 2.Nc3 Nc6 3.Nf3 Nf6 4.Bb5 Bb4 5.0-0",
         "r1bqk2r/pppp1ppp/2n2n2/1B2p3/1b2P3/2N2N2/PPPP1PPP/R1BQ1RK1 b kq - 7 5", 32, false, "none"},
        /* checkmate */
        {"1.f3 e5 2.g4 Qh4#", "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3", 0, true,
         "checkmate"},
        /* promotion */
        {"1.a4 b5 2.axb5 a6 3.bxa6 Bb7 4.axb7 Nc6 5.bxa8=N",
         "N2qkbnr/2pppppp/2n5/8/8/8/1PPPPPPP/RNBQKBNR b KQk - 0 5", 21, false, "none"},
        /* stalemate */
        {"1.e3 a5 2.Qh5 Ra6 3.Qxa5 h5 4.h4 Rah6 5.Qxc7 f6 6.Qxd7+ Kf7 7.Qxb7 Qd3 8.Qxb8 Qh7 9.Qxc8 Kg6 "
         "10.Qe6",
         "5bnr/4p1pq/4Qpkr/7p/7P/4P3/PPPP1PP1/RNB1KBNR b KQ - 2 10", 0, false, "stalemate"},
        /* threefold */
        {"1.Nf3 Nf6 2.Ng1 Ng8 3.Nf3 Nf6 4.Ng1 Ng8",
         "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 8 5", 20, false, "threefold"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        pf_game game = game_of(START, cases[i].moves);
        const pf_position *end = &game.positions[game.count];
        const pf_fen fen = pf_position_to_fen(end, 0);
        pf_move_list legal;
        pf_moves_legal(&legal, end);
        cr_expect_str_eq(fen.text, cases[i].fen);
        cr_expect_eq(legal.count, cases[i].legal_moves, "%s", fen.text);
        cr_expect_eq(pf_position_checkers(end) != 0, cases[i].check, "%s", fen.text);
        cr_expect_str_eq(pf_outcome_name(pf_game_outcome(&game)), cases[i].outcome);
        pf_game_free(&game);
    }
}

#define KNIGHTS " Nf3 Nf6 Ng1 Ng8"
#define KINGS " Kd8 Kd1 Ke8 Ke1"

Test(outcomes, each_rule_applies_exactly_when_it_should) {
    static const char *const cases[][3] = {
        {START, KNIGHTS, "none"},
        {START, KNIGHTS KNIGHTS KNIGHTS, "threefold"},
        {START, KNIGHTS KNIGHTS KNIGHTS KNIGHTS, "fivefold"},
        /* The first position differs by its castling right, or by an en-passant capture that is legal. */
        {"4k3/8/8/8/8/8/8/4K2R b K -", KINGS KINGS, "none"},
        {"4k3/8/8/8/1p6/8/P7/4K3 w - -", "a4" KINGS KINGS, "none"},
        {"4k3/8/8/8/8/8/P7/4K3 w - -", "a4" KINGS KINGS, "threefold"},
        {"4k3/8/8/8/4p3/8/3PR3/4K3 w - -", "d4" KINGS KINGS, "threefold"},
        {"k7/8/1K6/8/8/8/8/7R w - - 98 80", "Rh2", "none"},
        {"k7/8/1K6/8/8/8/8/7R w - - 99 80", "Rh2", "fifty-moves"},
        {"k7/8/1K6/8/8/8/8/7R w - - 99 80", "Rh8", "checkmate"},
        {"k7/8/1K6/8/8/8/8/7R w - - 149 80", "Rh2", "seventy-five-moves"},
        {"k7/8/1K6/8/8/8/8/7R w - - 149 80", "Rh8", "checkmate"},
        {"k7/8/1K6/8/8/8/P7/8 w - - 99 80", "a3", "none"},
        {START, "e4 e5 1/2-1/2", "agreement"},
        {START, "e4 e5 1-0", "none"},
        {START, KNIGHTS KNIGHTS " 1/2-1/2", "threefold"},
        {"k7/8/8/8/8/8/8/7K w - -", "", "insufficient-material"},
        {"k7/8/8/8/8/8/8/6NK w - -", "", "insufficient-material"},
        {"kb6/8/8/8/8/8/8/B5BK w - -", "", "insufficient-material"},
        {"k1b5/8/8/8/8/8/8/B6K w - -", "", "none"},
        {"k7/8/8/8/8/8/8/5NNK w - -", "", "none"},
        {"kn6/8/8/8/8/8/8/6NK w - -", "", "none"},
        {"kn6/8/8/8/8/8/8/6BK w - -", "", "none"},
        {"4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - -", "", "dead-position"},
        {"4k3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/4K3 b - -", "", "dead-position"},
        /* A gap, a king on the far side, a piece, a spare move, a capture, and one en passant. */
        {"4k3/8/8/p1p1p3/P1P1P3/8/8/4K3 w - -", "", "none"},
        {"4k2K/8/8/p1p1p1p1/P1P1P1P1/8/8/8 w - -", "", "none"},
        {"4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/N3K3 w - -", "", "none"},
        {"4k3/8/8/p1p1p1p1/P1P1P1P1/8/1P6/4K3 w - -", "", "none"},
        {"4k3/8/8/ppp1p1p1/PPP1P1P1/8/8/4K3 w - -", "", "none"},
        {"4k3/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/8/4K3 w - a6", "", "none"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        pf_game game = game_of(cases[i][0], cases[i][1]);
        const pf_outcome outcome = pf_game_outcome(&game);
        cr_expect_str_eq(pf_outcome_name(outcome), cases[i][2], "%s: %s", cases[i][0], cases[i][1]);
        cr_expect_eq(pf_outcome_claimable(outcome),
                     !strcmp(cases[i][2], "threefold") || !strcmp(cases[i][2], "fifty-moves"));
        pf_game_free(&game);
    }
}

/* Whether anything but a quiet king move can ever be played, by a search of every placing of the kings. */
static bool can_change(const OraclePosition *position, bool seen[2][ORACLE_CELLS][ORACLE_CELLS]) {
    static OraclePosition pending[2 * 64 * 64];
    size_t count = 0;
    for (pending[count++] = *position; count;) {
        const OraclePosition current = pending[--count];
        OracleMove moves[ORACLE_MAX_MOVES];
        for (size_t i = oracle_moves(moves, &current); i-- > 0;) {
            const OraclePosition child = oracle_play(&current, moves[i]);
            bool *visited = &seen[child.side][child.kings[0]][child.kings[1]];
            if (child.clock == 0)
                return true;
            if (!*visited)
                pending[count++] = child;
            *visited = true;
        }
    }
    return false;
}

Test(outcomes, a_wall_is_called_dead_only_if_nothing_can_ever_change) {
    size_t dead = 0;
    for (uint64_t seed = 0; seed < 4000; seed++) {
        uint64_t state = seed;
        OraclePosition wall = oracle_empty();
        for (int file = 0; file < 8; file++) {
            const int cell = 16 * (2 + oracle_random_below(&state, 3)) + file;
            if (oracle_random_below(&state, 3)) {
                wall.cells[cell] = 'P';
                wall.cells[cell + 16] = 'p';
            }
        }
        for (int colour = 0; colour < 2; colour++) {
            const int rank = oracle_random_below(&state, 8);
            wall.cells[16 * rank + oracle_random_below(&state, 8)] = oracle_letter('k', colour);
        }
        const OracleText fen = oracle_fen(&wall);
        pf_position position;
        if (pf_position_from_fen(&position, fen.text, NULL) != PF_OK ||
            pf_position_outcome(&position) != PF_OUTCOME_DEAD_POSITION)
            continue;
        dead++;
        wall = reference_of(fen.text);
        cr_expect_not(can_change(&wall, (bool[2][ORACLE_CELLS][ORACLE_CELLS]){0}), "%s", fen.text);
    }
    cr_expect_gt(dead, 20);
}
