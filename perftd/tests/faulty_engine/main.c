#include "dialects.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char USAGE[] = "usage: faulty_engine [OPTION]... [DEPTH FEN [MOVES]]\n"
                            "  --fault NAME          may be given several times; see --list-faults\n"
                            "  --dialect NAME        see --list-dialects\n"
                            "  --hash                count with a table\n"
                            "  --bulk                list legal moves first, and count the last ply in bulk\n"
                            "  --in-place            as --bulk, but try each move by making and unmaking it\n"
                            "  --extra-work PERCENT  do this much more work, from depth 2 on\n"
                            "  --start-delay SECONDS\n"
                            "  --name TEXT           as given to 'uci'\n";
static const char START[] = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

#define FAULT_ROW(constant, name, phase) {name, phase},
static const struct { const char *name, *phase; } fault_rows[] = {ALL_FAULTS(FAULT_ROW)};

typedef struct {
    const Dialect *dialect;
    const char *name;
    Method method;
    Board board;
    bool chess960;
} Engine;

/* What follows the command, or NULL if the line is another. */
static char *after(char *line, const char *command) {
    const size_t length = command ? strlen(command) : 0;
    if (!command || strncmp(line, command, length) != 0 || (line[length] && line[length] != ' '))
        return NULL;
    return line + length + (line[length] == ' ');
}

static bool play(Engine *engine, const char *text) {
    Moves moves;
    Undo undo;
    const unsigned quirks = engine->chess960 ? TAKES_ROOK : engine->dialect->quirks & TAKES_ROOK;
    perft_list_moves(&moves, &engine->board, &engine->method);
    for (int i = 0; i < moves.count; i++)
        if (strcmp(move_name(moves.items[i], quirks).text, text) == 0)
            return move_try(&engine->board, moves.items[i], &undo);
    return false;
}

static void set_position(Engine *engine, const char *fen, char *moves) {
    board_read_fen(&engine->board, fen, engine->chess960);
    for (const char *move; !(engine->dialect->quirks & NO_MOVES) && (move = strsep(&moves, " "));)
        if (*move && !play(engine, move))
            break;
}

static void count(Engine *engine, char *arguments, bool with_moves) {
    static Division division;
    const Dialect *dialect = engine->dialect;
    const int depth = (int)strtol(arguments, &arguments, 10);
    if (dialect->quirks & FEN_INLINE)
        set_position(engine, *arguments ? arguments : START, NULL);
    for (int each = dialect->quirks & EACH_DEPTH ? 1 : depth; each <= depth; each++) {
        perft_divide(&division, &engine->board, each, &engine->method);
        print_division(dialect, &division, each, with_moves, engine->chess960);
    }
}

static bool obey_uci(Engine *engine, char *line) {
    const bool talks = !(engine->dialect->quirks & SILENT);
    char *rest;
    if (talks && after(line, "uci")) {
        printf("id name %s\noption name UCI_Chess960 type check default false\nuciok\n", engine->name);
    } else if (talks && after(line, "isready")) {
        puts("readyok");
    } else if ((rest = after(line, "setoption name UCI_Chess960 value"))) {
        engine->chess960 = strcmp(rest, "true") == 0;
    } else if ((rest = after(line, "position"))) {
        char *moves = strstr(rest, " moves ");
        set_position(engine, after(rest, "fen") ? after(rest, "fen") : START,
                     moves ? moves + strlen(" moves ") : NULL);
    } else {
        return false;
    }
    return true;
}

static bool obey_xboard(Engine *engine, char *line) {
    char *rest;
    if (after(line, "protover"))
        printf("feature myname=\"%s\" setboard=1 usermove=1 done=1\n", engine->name);
    else if ((rest = after(line, "setboard")))
        set_position(engine, rest, NULL);
    else if ((rest = after(line, "usermove")))
        return play(engine, rest);
    else
        return after(line, "xboard") || after(line, "force") || after(line, "new");
    return true;
}

static void converse(Engine *engine) {
    static char line[1 << 17], hoard[1 << 20];
    const Dialect *dialect = engine->dialect;
    if (dialect->quirks & HOARDING)
        setvbuf(stdout, hoard, _IOFBF, sizeof hoard);
    printf("%s, built 2024, 256 MB free\n%s", engine->name, dialect->prompt);
    set_position(engine, START, NULL);
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\r\n")] = '\0';
        char *total = after(line, dialect->count_command), *divide = after(line, dialect->divide_command);
        if (total || divide)
            count(engine, total ? total : divide, divide || !dialect->divide_command);
        else if (after(line, "quit"))
            break;
        else if (*line && !(dialect->quirks & XBOARD ? obey_xboard : obey_uci)(engine, line))
            printf("Unknown command: %s\n", line);
        if (total && dialect->quirks & ONE_SHOT)
            break;
        fputs(dialect->prompt, stdout);
        if (!(dialect->quirks & (BUFFERED | HOARDING)))
            fflush(stdout);
    }
}

static bool switch_on(Engine *engine, const char *name) {
    for (int fault = 0; fault < FAULT_COUNT; fault++)
        if (strcmp(fault_rows[fault].name, name) == 0) {
            engine->method.hashed = engine->method.hashed || strcmp(fault_rows[fault].phase, "hash") == 0;
            return faults[fault] = true;
        }
    return false;
}

static bool take_option(Engine *engine, int option) {
    switch (option) {
    case 'f':
        return switch_on(engine, optarg);
    case 'd':
        for (engine->dialect = dialects; engine->dialect->name; engine->dialect++)
            if (strcmp(engine->dialect->name, optarg) == 0)
                return true;
        return false;
    case 'h':
        return engine->method.hashed = true;
    case 'b':
        return engine->method.bulk = true;
    case 'p':
        return engine->method.bulk = engine->method.in_place = true;
    case 'w':
        engine->method.extra_work = strtod(optarg, NULL) / 100;
        return true;
    case 's': {
        const long milliseconds = (long)(strtod(optarg, NULL) * 1000);
        return nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL) == 0;
    }
    case 'n':
        engine->name = optarg;
        return true;
    case 'F':
        for (int fault = 0; fault < FAULT_COUNT; fault++)
            printf("%s %s\n", fault_rows[fault].name, fault_rows[fault].phase);
        exit(0);
    case 'D':
        for (const Dialect *dialect = dialects; dialect->name; dialect++)
            puts(dialect->name);
        exit(0);
    default:
        return false;
    }
}

int main(int argc, char **argv) {
    static const struct option options[] = {{"fault", required_argument, NULL, 'f'},
                                            {"dialect", required_argument, NULL, 'd'},
                                            {"hash", no_argument, NULL, 'h'},
                                            {"bulk", no_argument, NULL, 'b'},
                                            {"in-place", no_argument, NULL, 'p'},
                                            {"extra-work", required_argument, NULL, 'w'},
                                            {"start-delay", required_argument, NULL, 's'},
                                            {"name", required_argument, NULL, 'n'},
                                            {"list-faults", no_argument, NULL, 'F'},
                                            {"list-dialects", no_argument, NULL, 'D'},
                                            {0}};
    Engine engine = {.dialect = dialects, .name = "Faulty 1.0"};
    bool fine = true;
    for (int option; fine && (option = getopt_long(argc, argv, "", options, NULL)) != -1;)
        fine = take_option(&engine, option);
    if (!fine || (engine.dialect->quirks & ARGUMENTS && argc - optind < 2)) {
        fputs(USAGE, stderr);
        return 2;
    }
    if (argc - optind >= 2) {
        set_position(&engine, argv[optind + 1], argv[optind + 2]);
        count(&engine, argv[optind], true);
    } else {
        converse(&engine);
    }
    return 0;
}
