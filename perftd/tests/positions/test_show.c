#include "support/program.h"

SANDBOXED_SUITE(show);

static const char two_games[] = "[White \"A\033[2J\"]\n[Black \"B\xe9\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n"
                                "[White \"C\"]\n\n1. e4 {so} e5 1/2-1/2\n";

Test(show, draws_the_board_with_a_light_h1) {
    const Outcome outcome = PERFTD("show", "k7/8/8/8/8/8/8/K7 w - -");
    expect_exit(outcome, 0);
    expect_contains(outcome.out, "\n1  K  .  :  .  :  .  :  .\n   a  b  c  d  e  f  g  h\n");
    expect_contains(outcome.out, "insufficient material");
    expect_contains(outcome.out, "Legal moves: 3\n  Ka2 Kb1 Kb2\n");
}

Test(show, json_gives_each_move_and_the_position_after_it) {
    const Outcome outcome = PERFTD("show", "k7/8/8/8/8/8/r7/K7 w - - 99 70", "--moves", "Kb1 Rb2+", "--json");
    expect_exit(outcome, 0);
    cr_expect(json_is_true(json_object_get(outcome.json, "check")));
    cr_expect(json_is_true(json_object_get(outcome.json, "claimable")));
    cr_expect_str_eq(string_at(outcome.json, "outcome"), "fifty-moves");
    const json_t *capture = json_array_get(json_object_get(outcome.json, "moves"), 2);
    cr_expect_str_eq(string_at(capture, "san"), "Kxb2");
    cr_expect_str_eq(string_at(capture, "uci"), "b1b2");
    cr_expect_str_eq(string_at(capture, "fen"), "k7/8/8/8/8/8/1K6/8 b - - 0 71");
}

Test(show, lists_every_game_of_a_file_harmlessly) {
    write_file("games.pgn", two_games);
    const Outcome outcome = PERFTD("show", "--pgn", "games.pgn");
    expect_exit(outcome, 0);
    expect_contains(outcome.out, "Game 1: A?[2J - Bé, 4 plies, 0-1 (checkmate, Black wins)\nGame 2: C - ?");

    const Outcome piped =
        child_wait(child_start(WORDS(perftd_path, "show", "startpos", "--pgn", "-", "--json"), "games.pgn"));
    cr_expect_str_eq(string_at(piped.json, "outcome"), "checkmate");
    cr_expect_eq(json_array_size(json_object_get(piped.json, "games")), 2);
    cr_expect_str_eq(string_at(PERFTD("show", "--pgn", "games.pgn", "--game", "2", "--json").json, "outcome"),
                     "agreement");
    expect_contains(PERFTD("show", "--pgn", "games.pgn", "--game", "3").err, "the last is game 2");
}

Test(show, every_bad_game_is_named_and_a_good_one_can_be_chosen) {
    write_file("games.pgn", "1. e5 *\n1. e4 *\n1. e4 e5\n2. O-O *\n");
    const Outcome outcome = PERFTD("show", "--pgn", "games.pgn");
    expect_exit(outcome, 2);
    expect_contains(outcome.err, "games.pgn: line 1: game 1: move 1. e5 is illegal");
    expect_contains(outcome.err,
                    "games.pgn: line 4: game 3: move 2. O-O is illegal: the bishop on f1 is in the way");
    expect_exit(PERFTD("show", "--pgn", "games.pgn", "--game", "2"), 0);
}

Test(show, an_empty_file_is_an_error) {
    write_file("empty.pgn", "\n");
    const Outcome outcome = PERFTD("show", "--pgn", "empty.pgn");
    expect_exit(outcome, 2);
    expect_contains(outcome.err, "no game");
}
