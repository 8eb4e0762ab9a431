/* Most moves are counted as sets. Only those that may give check are played. */
#include "count/stats_tally.h"

#include "count/successors.h"

INLINE pf_bitboard sliders_of(const Board *board, int ray) {
    return (is_diagonal(ray) ? board->diag : board->orth) & ~board->leap;
}

INLINE pf_bitboard all_destinations(const Destinations *moves) {
    pf_bitboard all = moves->king | moves->pushes | moves->double_pushes | moves->west_captures |
                      moves->east_captures | moves->en_passant_takers | moves->castling_rooks;
    UNROLLED
    for (int i = 0; i < RAYS; i++)
        all |= moves->slides[i] | moves->jumps[i];
    return all;
}

INLINE void count_sets(Tally *tally, const Board *board, const Destinations *moves) {
    const pf_bitboard them = board_occupied(board) ^ board->us;
    const pf_bitboard west = moves->west_captures, east = moves->east_captures;
    const uint64_t en_passant = count_squares(moves->en_passant_takers),
                   castles = count_squares(moves->castling_rooks);
    const uint64_t capturing_promoters = count_squares(west & RANK(8)) + count_squares(east & RANK(8));
    const uint64_t promoters = capturing_promoters + count_squares(moves->pushes & RANK(8));
    const uint64_t pawn_captures = count_squares(west) + count_squares(east) + en_passant;
    uint64_t others =
        count_squares(moves->king) + count_squares(moves->pushes) + count_squares(moves->double_pushes);
    uint64_t other_captures = count_squares(moves->king & them);
    UNROLLED
    for (int i = 0; i < RAYS; i++) {
        others += count_squares(moves->slides[i]) + count_squares(moves->jumps[i]);
        other_captures += count_squares(moves->slides[i] & them) + count_squares(moves->jumps[i] & them);
    }
    tally->counts[PF_STAT_NODES] += pawn_captures + others + castles + 3 * promoters;
    tally->counts[PF_STAT_CAPTURES] += pawn_captures + other_captures + 3 * capturing_promoters;
    tally->counts[PF_STAT_EN_PASSANT] += en_passant;
    tally->counts[PF_STAT_CASTLES] += castles;
    tally->counts[PF_STAT_PROMOTIONS] += 4 * promoters;
}

/* Keeps every move that gives check, and few others. */
INLINE void keep_possible_checks(Destinations *moves, const Board *board) {
    const pf_bitboard us = board->us, empty = ~board_occupied(board), target = board_kings(board) & ~us;
    pf_bitboard open_lines[2] = {0}; /* where a rook, and a bishop, would give check */
    pf_bitboard shields = 0;         /* our men that alone stand between our slider and the king */
    UNROLLED
    for (int ray = 0; ray < RAYS; ray++) {
        const pf_bitboard seen = slide(target, empty, ray_step(ray));
        open_lines[is_diagonal(ray)] |= seen;
        shields |= seen & us & slide(sliders_of(board, ray) & us, empty, -ray_step(ray));
    }
    const pf_bitboard queens = board->diag & board->orth & us;
    const pf_bitboard turning = shields ? ~UINT64_C(0) : open_lines[0] | open_lines[1];
    const pf_bitboard forks = knight_jumps(target), pawn_checks = beside(target >> 8) | RANK(8);
    UNROLLED
    for (int i = 0; i < RAYS; i++) {
        moves->slides[i] &=
            open_lines[is_diagonal(i)] | (slide(queens | shields, empty, ray_step(i)) & turning);
        moves->jumps[i] &= forks | shift(shields, jump_step(i));
    }
    moves->pushes &= pawn_checks | shields << 8;
    moves->double_pushes &= pawn_checks | shields << 16;
    moves->west_captures &= pawn_checks | shields << 7;
    moves->east_captures &= pawn_checks | shields << 9;
    moves->king = if_any(shields & board_kings(board), moves->king);
    moves->castling_rooks = if_any((open_lines[0] | target) & RANK(1), moves->castling_rooks);
}

INLINE pf_bitboard checkers_of(const Board *board) {
    const pf_bitboard king = board_kings(board) & board->us, empty = ~board_occupied(board);
    pf_bitboard checkers = (knight_jumps(king) & board->leap & board->diag) |
                           (beside(king << 8) & board->leap & ~(board->diag | board->orth));
    UNROLLED
    for (int ray = 0; ray < RAYS; ray++)
        checkers |= slide(king, empty, ray_step(ray)) & sliders_of(board, ray);
    return checkers & ~board->us;
}

/* `before` is the parent, turned the same way as the child. */
INLINE void count_check(Tally *tally, const Board *before, const Board *child) {
    const pf_bitboard checkers = checkers_of(child);
    if (!checkers)
        return;
    Destinations replies;
    board_destinations(&replies, child, &(Castling){0});
    const bool mate = !all_destinations(&replies);
    const pf_bitboard unmoved = before->us & ~((before->leap ^ child->leap) | (before->diag ^ child->diag) |
                                               (before->orth ^ child->orth));
    const bool discovered = !(checkers & ~unmoved), twice = checkers & (checkers - 1);
    tally->counts[PF_STAT_CHECKS]++;
    tally->counts[PF_STAT_CHECKMATES] += mate;
    tally->counts[mate ? PF_STAT_DISCOVERED_CHECKMATES : PF_STAT_DISCOVERED_CHECKS] += discovered && !twice;
    tally->counts[mate ? PF_STAT_DOUBLE_CHECKMATES : PF_STAT_DOUBLE_CHECKS] += twice;
    tally->counts[mate ? PF_STAT_DOUBLE_DISCOVERED_CHECKMATES : PF_STAT_DOUBLE_DISCOVERED_CHECKS] +=
        discovered && twice;
}

INLINE void tally_moves(Tally *tally, const Board *boards, size_t count) {
    for (const Board *board = boards; board < boards + count; board++) {
        const Castling castling = board_castling(board);
        Destinations moves;
        board_destinations(&moves, board, &castling);
        count_sets(tally, board, &moves);
        keep_possible_checks(&moves, board);
        if (!all_destinations(&moves))
            continue;
        Board children[PF_MAX_MOVES];
        const Board before = board_flipped(*board);
        for (size_t i = pf_board_play(children, board, &moves); i-- > 0;)
            count_check(tally, &before, &children[i]);
    }
}

#ifdef __x86_64__
/* The portable build may not assume the instruction that counts bits. */
__attribute__((target("popcnt,bmi"))) static void tally_moves_with_popcnt(Tally *tally, const Board *boards,
                                                                          size_t count) {
    tally_moves(tally, boards, count);
}
#endif

void pf_tally_moves(Tally *tally, const Board *boards, size_t count) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi")) {
        tally_moves_with_popcnt(tally, boards, count);
        return;
    }
#endif
    tally_moves(tally, boards, count);
}
