/* The ways in which the engine can speak. */
#ifndef FAULTY_ENGINE_DIALECTS_H
#define FAULTY_ENGINE_DIALECTS_H

#include "board.h"

typedef enum {
    SILENT = 1 << 0,     /* no answer to uci or isready */
    XBOARD = 1 << 1,     /* setboard and bare moves */
    BUFFERED = 1 << 2,   /* leaves flushing to stdio */
    HOARDING = 1 << 3,   /* writes nothing until it ends */
    NO_MOVES = 1 << 4,   /* ignores the moves after a position */
    FEN_INLINE = 1 << 5, /* counts the FEN after the depth, or else the start position */
    ARGUMENTS = 1 << 6,  /* DEPTH FEN [MOVES] on its command line */
    CAPITALS = 1 << 7,   /* e7e8Q */
    NO_LETTERS = 1 << 8, /* e7e8 four times */
    TAKES_ROOK = 1 << 9, /* e1h1 */
    EACH_DEPTH = 1 << 10,
    TERSE_LEAVES = 1 << 11, /* no move lines at depth 1 */
    TO_ERRORS = 1 << 12,
    TOTAL_FIRST = 1 << 13,
    ONE_SHOT = 1 << 14, /* ends after one count */
} Quirk;

/* In a line, @m is the move, @n its count or the total, @i its index, @d the depth, @t a time. */
typedef struct {
    const char *name;
    const char *count_command; /* prints the total, and the moves too if there is no divide command */
    const char *divide_command;
    const char *move_line, *total_line;
    const char *grouping, *prompt;
    unsigned quirks;
} Dialect;

/* Ends with a NULL name. */
extern const Dialect dialects[];

typedef struct {
    char text[8];
} MoveName;

MoveName move_name(Move move, unsigned quirks);
void print_division(const Dialect *dialect, const Division *division, int depth, bool with_moves,
                    bool chess960);

#endif
