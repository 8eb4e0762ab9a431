#include "support/positions.h"

Test(nodes, text_spans_128_bits) {
    static const char *const cases[] = {"0", "18446744073709551616",
                                        "340282366920938463463374607431768211455"};
    const pf_nodes values[] = {0, (pf_nodes)1 << 64, PF_NODES_MAX};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        pf_nodes nodes = 7;
        const pf_nodes_text text = pf_nodes_to_text(values[i]);
        cr_expect_str_eq(text.text, cases[i]);
        cr_expect(pf_nodes_from_text(&nodes, cases[i], NULL) == PF_OK && nodes == values[i]);
    }
}

Test(nodes, other_text_is_refused) {
    pf_nodes nodes;
    cr_expect_eq(pf_nodes_from_text(&nodes, "340282366920938463463374607431768211456", NULL), PF_OVERFLOW);
    cr_expect_eq(pf_nodes_from_text(&nodes, "", NULL), PF_INVALID);
    cr_expect_eq(pf_nodes_from_text(&nodes, "-1", NULL), PF_INVALID);
    cr_expect_eq(pf_nodes_from_text(&nodes, "1e9", NULL), PF_INVALID);
}
