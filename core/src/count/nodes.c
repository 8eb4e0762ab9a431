#include <perft/nodes.h>

#include "rules/error.h"

#include <string.h>

pf_nodes_text pf_nodes_to_text(pf_nodes nodes) {
    pf_nodes_text result = {{0}};
    char *const end = result.text + sizeof result.text;
    char *first = end - 1;
    do {
        *--first = (char)('0' + (int)(nodes % 10));
        nodes /= 10;
    } while (nodes);
    memmove(result.text, first, (size_t)(end - first));
    return result;
}

pf_status pf_nodes_from_text(pf_nodes *out, const char *text, pf_error *err) {
    if (!*text || text[strspn(text, "0123456789")])
        return REFUSE(err, PF_INVALID, "'%.60s' is not a count: expected decimal digits", text);
    pf_nodes nodes = 0;
    for (const char *at = text; *at; at++) {
        const unsigned digit = (unsigned)(*at - '0');
        if (nodes > PF_NODES_MAX / 10 || nodes * 10 > PF_NODES_MAX - digit)
            return REFUSE(err, PF_OVERFLOW, "the count %.60s does not fit in 128 bits", text);
        nodes = nodes * 10 + digit;
    }
    *out = nodes;
    return PF_OK;
}
