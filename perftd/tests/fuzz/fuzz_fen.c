/* An accepted FEN reads back, and has the oracle's moves and count; a correction is accepted. */
#include "target.h"

#include "oracle/oracle.h"
#include "support/agreement.h"

#include <perft/count.h>
#include <perft/fen.h>
#include <perft/game.h>

static void check_count(const pf_position *position, const char *fen) {
    static pf_counter *counter;
    PROPERTY(counter || pf_counter_new(&counter, &(pf_settings){.threads = 1}, NULL) == PF_OK);
    OraclePosition reference;
    pf_nodes nodes;
    PROPERTY(oracle_read(&reference, fen));
    PROPERTY(pf_count(&nodes, counter, position, 2, NULL, NULL) == PF_OK &&
             nodes == oracle_perft(&reference, 2));
}

static void check_position(pf_position position) {
    PROPERTY(pf_position_validate(&position, NULL) == PF_OK);
    for (unsigned flags = 0; flags < 8; flags++) {
        pf_position again;
        PROPERTY(pf_position_from_fen(&again, pf_position_to_fen(&position, flags).text, NULL) == PF_OK);
        PROPERTY(pf_position_same(&position, &again));
    }
    const pf_position flipped = pf_position_flip_colours(&position);
    PROPERTY(pf_position_outcome(&position) == pf_position_outcome(&flipped));
    PROPERTY(!pf_position_unreachable(&position) == !pf_position_unreachable(&flipped));

    /* The oracle's counters do not saturate. */
    position.halfmove_clock /= 2;
    position.fullmove_number /= 2;
    const pf_fen fen = pf_position_to_fen(&position, PF_FEN_KEEP_EN_PASSANT);
    PROPERTY(moves_agree(fen.text, &(Difference){0}));
    check_count(&position, fen.text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char offer[] = "corrected FEN: ";
    char *text = as_string(data, size);
    pf_position position;
    pf_error error = {0};
    if (pf_position_from_fen(&position, text, &error) == PF_OK) {
        check_position(position);
    } else {
        const char *correction = strstr(error.message, offer);
        PROPERTY(error.status == PF_INVALID && error.message[0]);
        PROPERTY(!correction || pf_position_from_fen(&position, correction + strlen(offer), NULL) == PF_OK);
    }
    free(text);
    return 0;
}
