/* Node counts, 128 bits wide. */
#ifndef PERFT_NODES_H
#define PERFT_NODES_H

#include <perft/status.h>

__extension__ typedef unsigned __int128 pf_nodes;

#define PF_NODES_MAX (~(pf_nodes)0)

typedef struct pf_nodes_text {
    char text[40];
} pf_nodes_text;

/* Plain decimal. The result is a value: printf("%s", pf_nodes_to_text(n).text). */
PF_API pf_nodes_text pf_nodes_to_text(pf_nodes nodes);

/* Reads decimal digits and nothing else. Leaves *out untouched on failure. */
PF_API pf_status pf_nodes_from_text(pf_nodes *out, const char *text, pf_error *err);

#endif
