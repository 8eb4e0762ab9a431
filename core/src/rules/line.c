#include <perft/notation.h>

#include "rules/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

pf_status pf_line_from_text(pf_line *out, const pf_position *start, const char *text, pf_error *err) {
    static const char blanks[] = " \t\r\n";
    const char *at = text ? text : "";
    pf_line line = {*start, *start, malloc((strlen(at) / 2 + 1) * sizeof(pf_move)), 0};
    if (!line.moves)
        return REFUSE(err, PF_NO_MEMORY, "out of memory");
    for (at += strspn(at, blanks); *at; at += strspn(at, blanks)) {
        const size_t length = strcspn(at, blanks);
        char word[16];
        snprintf(word, sizeof word, "%.*s", (int)(length < sizeof word ? length : sizeof word), at);
        if (pf_move_from_uci(&line.moves[line.count], &line.end, word, NULL) != PF_OK) {
            free(line.moves);
            return REFUSE(err, PF_INVALID, "move %zu, '%s', is not legal", line.count + 1, word);
        }
        line.end = pf_move_play(&line.end, line.moves[line.count++]);
        at += length;
    }
    *out = line;
    return PF_OK;
}

void pf_line_free(pf_line *line) {
    if (!line)
        return;
    free(line->moves);
    line->moves = NULL;
    line->count = 0;
}
