/* Compares the move lists and every kernel with the oracle, on any number of random positions.
 * Position i comes from seed SEED + i, so a failure repeats with POSITIONS 1 and the seed it prints. */
#include "oracle/oracle.h"
#include "support/agreement.h"

#include <perft/count.h>
#include <perft/fen.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_CONTESTANTS = 32, TABLE_BYTES = 1 << 20 };

typedef struct {
    pf_counter *counters[MAX_CONTESTANTS]; /* each kernel, without and with a table */
    size_t count;
} Contestants;

static bool read_number(uint64_t *out, const char *text, uint64_t most) {
    pf_nodes value;
    if (pf_nodes_from_text(&value, text, NULL) != PF_OK || value > most)
        return false;
    *out = (uint64_t)value;
    return true;
}

static bool enter(Contestants *contestants, const pf_kernel *kernel, pf_error *error) {
    for (size_t tables = 0; tables < 2; tables++) {
        const pf_settings settings = {.threads = 1, .hash_bytes = tables * TABLE_BYTES, .kernel = kernel};
        if (pf_counter_new(&contestants->counters[contestants->count], &settings, error) != PF_OK)
            return false;
        contestants->count++;
    }
    printf("%s: compared\n", pf_kernel_name(kernel));
    return true;
}

static bool enter_kernels(Contestants *contestants, const char *name, pf_error *error) {
    const pf_kernel *kernel;
    if (name)
        return pf_kernel_find(&kernel, name, error) == PF_OK && enter(contestants, kernel, error);
    for (size_t i = 0; (kernel = pf_kernel_at(i)); i++) {
        if (!pf_kernel_supported(kernel))
            printf("%s: skipped, as this processor cannot run it\n", pf_kernel_name(kernel));
        else if (!enter(contestants, kernel, error))
            return false;
    }
    return true;
}

static bool counts_agree(const Contestants *contestants, const char *fen, unsigned depth,
                         Difference *difference) {
    pf_position position;
    OraclePosition reference;
    if (pf_position_from_fen(&position, fen, NULL) != PF_OK || !oracle_read(&reference, fen))
        return false;
    const uint64_t expected = oracle_perft(&reference, depth);
    for (size_t i = 0; i < contestants->count; i++) {
        pf_nodes actual = 0;
        pf_error error = {0};
        if (pf_count(&actual, contestants->counters[i], &position, depth, NULL, &error) == PF_OK &&
            actual == expected)
            continue;
        const pf_settings settings = pf_counter_settings(contestants->counters[i]);
        snprintf(difference->text, sizeof difference->text, "%s %s a table: %s, not %" PRIu64 " %s",
                 pf_kernel_name(settings.kernel), settings.hash_bytes ? "with" : "without",
                 pf_nodes_to_text(actual).text, expected, error.message);
        return false;
    }
    return true;
}

static bool compare(const Contestants *contestants, uint64_t positions, unsigned depth, uint64_t seed) {
    for (uint64_t i = 0; i < positions; i++) {
        const OracleText fen = oracle_random_fen(seed + i);
        Difference difference = {{0}};
        if (!moves_agree(fen.text, &difference) || !counts_agree(contestants, fen.text, depth, &difference)) {
            printf("seed %" PRIu64 ", depth %u: %s\n%s\n", seed + i, depth, fen.text, difference.text);
            return false;
        }
    }
    printf("%" PRIu64 " positions agree at depth %u, from seed %" PRIu64 "\n", positions, depth, seed);
    return true;
}

int main(int argc, char **argv) {
    uint64_t positions = 2000, depth = 3, seed = 1;
    if (argc > 5 || (argc > 1 && !read_number(&positions, argv[1], UINT64_MAX)) || positions == 0 ||
        (argc > 2 && !read_number(&depth, argv[2], PF_MAX_DEPTH)) ||
        (argc > 3 && !read_number(&seed, argv[3], UINT64_MAX))) {
        fputs("usage: compare_with_oracle [POSITIONS [DEPTH [SEED [KERNEL]]]]\n", stderr);
        return 2;
    }
    Contestants contestants = {0};
    pf_error error;
    int code = 2;
    if (enter_kernels(&contestants, argc > 4 ? argv[4] : NULL, &error))
        code = compare(&contestants, positions, (unsigned)depth, seed) ? 0 : 1;
    else
        fprintf(stderr, "compare_with_oracle: %s\n", error.message);
    for (size_t i = 0; i < contestants.count; i++)
        pf_counter_free(contestants.counters[i]);
    return code;
}
