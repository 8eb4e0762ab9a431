/* The checkpoint that a command line names. */
#ifndef PERFTD_CLI_STORED_PLAN_H
#define PERFTD_CLI_STORED_PLAN_H

#include "cli/arguments.h"
#include "store/units.h"

/* Opens the store and finds the plan for the operands POSITION DEPTH, from `index` on. Fails if there is
 * none, and then leaves the store closed. */
bool stored_plan_open(StoredPlan *out, Store **store, const Arguments *arguments, size_t index,
                      Failure *failure);

#endif
