/* What people call the things in a suite. */
#include "suite/lexis.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

enum { WEAK = 1, PLAIN, STRONG, LONGEST_LABEL = 32 };

typedef struct {
    const char *word;
    Label label;
} Word;

#define NODES(rank)                                                                                          \
    { LABEL_FIGURE, PF_STAT_NODES, rank }
#define STAT(figure)                                                                                         \
    { LABEL_FIGURE, figure, PLAIN }
#define IS(kind, rank)                                                                                       \
    { kind, 0, rank }

/* Sorted, for bsearch. */
static const Word words[] = {
    {"board", IS(LABEL_POSITION, WEAK)},
    {"caps", STAT(PF_STAT_CAPTURES)},
    {"capture", STAT(PF_STAT_CAPTURES)},
    {"captures", STAT(PF_STAT_CAPTURES)},
    {"castle", STAT(PF_STAT_CASTLES)},
    {"castles", STAT(PF_STAT_CASTLES)},
    {"castlings", STAT(PF_STAT_CASTLES)},
    {"checkmates", STAT(PF_STAT_CHECKMATES)},
    {"checks", STAT(PF_STAT_CHECKS)},
    {"count", NODES(WEAK)},
    {"counts", NODES(WEAK)},
    {"d", IS(LABEL_DEPTH, PLAIN)},
    {"dblchecks", STAT(PF_STAT_DOUBLE_CHECKS)},
    {"depth", IS(LABEL_DEPTH, STRONG)},
    {"depths", IS(LABEL_DEPTH, PLAIN)},
    {"description", IS(LABEL_NAME, WEAK)},
    {"directchecks", STAT(FIGURE_DIRECT_CHECKS)},
    {"directdiscoveredchecks", STAT(FIGURE_DIRECT_DISCOVERED_CHECKS)},
    {"directdiscoveredmates", STAT(FIGURE_DIRECT_DISCOVERED_MATES)},
    {"directmates", STAT(FIGURE_DIRECT_MATES)},
    {"discchecks", STAT(PF_STAT_DISCOVERED_CHECKS)},
    {"discoveredcheckmates", STAT(PF_STAT_DISCOVERED_CHECKMATES)},
    {"discoveredchecks", STAT(PF_STAT_DISCOVERED_CHECKS)},
    {"discoverychecks", STAT(PF_STAT_DISCOVERED_CHECKS)},
    {"doublecheckmates", STAT(PF_STAT_DOUBLE_CHECKMATES)},
    {"doublechecks", STAT(PF_STAT_DOUBLE_CHECKS)},
    {"doublediscoveredcheckmates", STAT(PF_STAT_DOUBLE_DISCOVERED_CHECKMATES)},
    {"doublediscoveredchecks", STAT(PF_STAT_DOUBLE_DISCOVERED_CHECKS)},
    {"doublediscoveredmates", STAT(PF_STAT_DOUBLE_DISCOVERED_CHECKMATES)},
    {"enpassant", STAT(PF_STAT_EN_PASSANT)},
    {"enpassantcaptures", STAT(PF_STAT_EN_PASSANT)},
    {"enpassants", STAT(PF_STAT_EN_PASSANT)},
    {"ep", STAT(PF_STAT_EN_PASSANT)},
    {"epcaptures", STAT(PF_STAT_EN_PASSANT)},
    {"epd", IS(LABEL_POSITION, STRONG)},
    {"eps", STAT(PF_STAT_EN_PASSANT)},
    {"expectations", IS(LABEL_GROUP, PLAIN)},
    {"expected", NODES(STRONG)},
    {"expectedcount", NODES(STRONG)},
    {"expectedcounts", IS(LABEL_GROUP, PLAIN)},
    {"expectedmoves", IS(LABEL_LEGAL_MOVES, PLAIN)},
    {"expectednodecount", NODES(STRONG)},
    {"expectednodes", NODES(STRONG)},
    {"expectedperft", NODES(STRONG)},
    {"expectedresult", NODES(STRONG)},
    {"expectedresults", IS(LABEL_GROUP, PLAIN)},
    {"fen", IS(LABEL_POSITION, STRONG)},
    {"fenposition", IS(LABEL_POSITION, STRONG)},
    {"fenstr", IS(LABEL_POSITION, STRONG)},
    {"fenstring", IS(LABEL_POSITION, STRONG)},
    {"id", IS(LABEL_NAME, PLAIN)},
    {"initialfen", IS(LABEL_POSITION, STRONG)},
    {"label", IS(LABEL_NAME, PLAIN)},
    {"leafcount", NODES(PLAIN)},
    {"leafnodes", NODES(PLAIN)},
    {"leaves", NODES(PLAIN)},
    {"legalmoves", IS(LABEL_LEGAL_MOVES, PLAIN)},
    {"mates", STAT(PF_STAT_CHECKMATES)},
    {"move", IS(LABEL_MOVE, PLAIN)},
    {"moves", IS(LABEL_MOVES, PLAIN)},
    {"name", IS(LABEL_NAME, STRONG)},
    {"node", NODES(WEAK)},
    {"nodecount", NODES(PLAIN)},
    {"nodecounts", NODES(PLAIN)},
    {"nodes", NODES(PLAIN)},
    {"nodesexpected", NODES(STRONG)},
    {"nodessearched", NODES(PLAIN)},
    {"numnodes", NODES(PLAIN)},
    {"perft", NODES(WEAK)},
    {"perftcount", NODES(PLAIN)},
    {"perftdepth", IS(LABEL_DEPTH, STRONG)},
    {"perftnodes", NODES(PLAIN)},
    {"perftresult", NODES(PLAIN)},
    {"perftresults", IS(LABEL_GROUP, PLAIN)},
    {"perfts", IS(LABEL_GROUP, PLAIN)},
    {"plies", IS(LABEL_DEPTH, PLAIN)},
    {"ply", IS(LABEL_DEPTH, PLAIN)},
    {"pos", IS(LABEL_POSITION, WEAK)},
    {"position", IS(LABEL_POSITION, WEAK)},
    {"positionfen", IS(LABEL_POSITION, STRONG)},
    {"positionname", IS(LABEL_NAME, STRONG)},
    {"positions", NODES(WEAK)},
    {"promos", STAT(PF_STAT_PROMOTIONS)},
    {"promotion", STAT(PF_STAT_PROMOTIONS)},
    {"promotions", STAT(PF_STAT_PROMOTIONS)},
    {"provenance", IS(LABEL_PROVENANCE, PLAIN)},
    {"result", NODES(WEAK)},
    {"results", IS(LABEL_GROUP, PLAIN)},
    {"san", IS(LABEL_MOVE, PLAIN)},
    {"singlediscoveredchecks", STAT(PF_STAT_DISCOVERED_CHECKS)},
    {"singlediscoveredmates", STAT(PF_STAT_DISCOVERED_CHECKMATES)},
    {"source", IS(LABEL_SOURCE, PLAIN)},
    {"startfen", IS(LABEL_POSITION, STRONG)},
    {"statistics", IS(LABEL_GROUP, PLAIN)},
    {"stats", IS(LABEL_GROUP, PLAIN)},
    {"test", IS(LABEL_NAME, WEAK)},
    {"title", IS(LABEL_NAME, PLAIN)},
    {"total", NODES(WEAK)},
    {"totalchecks", STAT(FIGURE_TOTAL_CHECKS)},
    {"totalmates", STAT(PF_STAT_CHECKMATES)},
    {"totalnodes", NODES(WEAK)},
    {"uci", IS(LABEL_MOVE, PLAIN)},
    {"value", NODES(WEAK)},
    {"values", IS(LABEL_GROUP, PLAIN)},
    {"xfen", IS(LABEL_POSITION, STRONG)},
};

static int by_word(const void *key, const void *word) {
    return strcmp(key, ((const Word *)word)->word);
}

static Label look_up(const char *word) {
    const Word *found = bsearch(word, words, LENGTH(words), sizeof *words, by_word);
    return found ? found->label : (Label){0};
}

static bool names_a_depth(const char *word) {
    static const char *const prefixes[] = {"d",      "perft",      "depth",       "nodes",  "ply",
                                           "p",      "n",          "count",       "perftd", "perftdepth",
                                           "nodesd", "nodesdepth", "nodesatdepth"};
    for (size_t i = 0; i < LENGTH(prefixes); i++)
        if (strcmp(word, prefixes[i]) == 0)
            return true;
    return false;
}

Label label_from_span(Span span) {
    char word[LONGEST_LABEL + 1];
    size_t length = 0, digits = 0;
    unsigned number = 0;
    for (const char *at = span.at; at < span.end; at++) {
        if (length + digits == LONGEST_LABEL || (*at & 0x80))
            return (Label){0};
        if (is_letter(*at)) {
            word[length++] = (char)(*at | ' ');
        } else if (is_digit(*at)) {
            number = number > PF_MAX_DEPTH * 1000 ? number : 10 * number + (unsigned)(*at - '0');
            digits++;
        }
    }
    word[length] = '\0';
    if (!digits)
        return look_up(word);
    if (!length)
        return digits == span_length(span_trim(span)) ? (Label){LABEL_NUMBER, number, PLAIN} : (Label){0};
    return names_a_depth(word) && is_letter(*span_trim(span).at) ? (Label){LABEL_NODES_AT, number, PLAIN}
                                                                 : (Label){0};
}
