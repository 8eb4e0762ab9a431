/* A gate's result as JSON and CSV. */
#include "timing/gate.h"

#include "base/json.h"
#include "base/json_list.h"
#include "timing/labels.h"

static json_t *real_if(bool known, double value) {
    return known ? json_real(value) : json_null();
}

static json_t *positions_json(const GateResult *result) {
    json_t *positions = json_array();
    for (size_t i = 0; result->block_count && i < WORKLOAD_POSITIONS; i++) {
        const WorkloadPosition *position = &workload_positions[i];
        const Estimate *ratio = &result->ratios.positions[i];
        const unsigned depth = workload_depth(i, result->scale);
        json_append(&positions,
                    json_pack("{ss ss si so sf sf sf}", "name", position->name, "fen", position->fen, "depth",
                              (int)depth, "nodes", json_nodes(position->nodes[depth]), "ratio", ratio->value,
                              "low", ratio->low, "high", ratio->high));
    }
    return positions;
}

static json_t *side_json(const GateResult *result, Side side) {
    double seconds = 0;
    for (size_t block = 0; block < result->block_count; block++)
        for (size_t i = 0; i < WORKLOAD_POSITIONS; i++)
            seconds += result->blocks[block].seconds[i][side];
    const double nodes = (double)workload_nodes(result->scale) * (double)result->block_count;
    return json_pack("{so so so so}", "command", json_text(result->request.commands[side]), "engine",
                     identity_build_json(&result->origins[side].build), "nodes_per_second",
                     real_if(seconds > 0, seconds > 0 ? nodes / seconds : 0), "startup_seconds",
                     real_if(seconds > 0, result->startup_seconds[side]));
}

const char *gate_verdict_name(GateVerdict verdict) {
    static const char *const names[] = {"inconclusive", "pass", "regression", "wrong"};
    return names[verdict];
}

json_t *gate_json(const GateResult *result) {
    const bool timed = result->block_count > 0;
    const Estimate *ratio = &result->ratios.overall;
    return json_pack("{ss so so so sI sI so sf sf sI sb sb so ss si so so so so so}", "verdict",
                     gate_verdict_name(result->verdict), "ratio", real_if(timed, ratio->value), "low",
                     real_if(timed, ratio->low), "high", real_if(timed, ratio->high), "pairs",
                     (json_int_t)result->block_count * WORKLOAD_POSITIONS, "blocks",
                     (json_int_t)result->block_count, "confidence", real_if(timed, result->ratios.confidence),
                     "threshold", result->request.threshold, "seconds", result->seconds, "checked",
                     (json_int_t)result->checked, "pinned", result->core >= 0, "calibration",
                     result->request.calibrate, "detectable",
                     real_if(result->detectable > 0, result->detectable), "workload", WORKLOAD_NAME, "scale",
                     (int)result->scale, "machine",
                     json_text(label_machine(NULL, &result->origins[SIDE_HEAD].machine).text), "base",
                     side_json(result, SIDE_BASE), "head", side_json(result, SIDE_HEAD), "positions",
                     positions_json(result), "failures", miscount_json(&result->miscount));
}

void gate_samples_csv(Text *out, const GateResult *result) {
    text_add(out, "block,position,base_seconds,head_seconds,base_wall_seconds,head_wall_seconds\n");
    for (size_t block = 0; block < result->block_count; block++)
        for (size_t i = 0; i < WORKLOAD_POSITIONS; i++) {
            const double *seconds = result->blocks[block].seconds[i];
            const Turn *turns = result->raw_blocks[block].turns[i];
            text_format(out, "%zu,%s,%.9g,%.9g,%.9g,%.9g\n", block + 1, workload_positions[i].name,
                        seconds[SIDE_BASE], seconds[SIDE_HEAD], turns[SIDE_BASE].wall, turns[SIDE_HEAD].wall);
        }
}
