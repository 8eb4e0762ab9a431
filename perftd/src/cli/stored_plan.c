#include "cli/stored_plan.h"

bool stored_plan_open(StoredPlan *out, Store **store, const Arguments *arguments, size_t index,
                      Failure *failure) {
    pf_line line;
    unsigned depth;
    if (!arguments_position(&line, arguments, index, failure))
        return false;
    const pf_position position = line.end;
    pf_line_free(&line);
    if (!arguments_depth(&depth, arguments, index + 1, failure) ||
        !store_open(store, arguments_text(arguments, "db"), failure))
        return false;
    const bool found =
        plans_find(out, *store, &position, depth, failure) &&
        (out->id || FAIL(failure, CAUSE_INPUT,
                         "%s has no checkpoint of this position at depth %u; see 'perftd checkpoint list'",
                         store_path(*store), depth));
    if (!found)
        store_close(*store);
    return found;
}
