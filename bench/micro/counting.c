/* Whole counts on one thread, with each kernel that this processor can run. */
#include "benchmarks.h"

#include <perft/count.h>

#include <stdio.h>

static void count_kiwipete(ShimState *state, const pf_kernel *kernel, size_t hash_bytes) {
    const pf_position position = kiwipete();
    pf_counter *counter = NULL;
    pf_counter_new(&counter, &(pf_settings){.threads = 1, .hash_bytes = hash_bytes, .kernel = kernel}, NULL);
    while (shim_keep_running(state)) {
        pf_nodes nodes = 0;
        if (counter && pf_count(&nodes, counter, &position, 5, NULL, NULL) == PF_OK)
            pf_counter_forget(counter);
        shim_count(state, (uint64_t)nodes, KIWIPETE_5);
    }
    pf_counter_free(counter);
}

static void without_table(ShimState *state, const void *kernel) {
    count_kiwipete(state, kernel, 0);
}

static void with_cold_table(ShimState *state, const void *kernel) {
    count_kiwipete(state, kernel, PF_HASH_AUTO);
}

void register_counting(void) {
    for (size_t i = 0; pf_kernel_at(i); i++) {
        char name[64];
        snprintf(name, sizeof name, "kernel/%s", pf_kernel_name(pf_kernel_at(i)));
        if (pf_kernel_supported(pf_kernel_at(i)))
            shim_register(name, without_table, pf_kernel_at(i));
    }
    shim_register("table/count", with_cold_table, NULL);
}
