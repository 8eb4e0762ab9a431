#include "base/figures.h"
#include "base/json.h"
#include "cli/arguments.h"
#include "cli/output.h"
#include "cli/progress.h"

#include <perft/fen.h>

#include <stdlib.h>
#include <string.h>

static int by_move(const void *one, const void *other) {
    return strcmp(((const Branch *)one)->move.text, ((const Branch *)other)->move.text);
}

static bool print_json(const Question *question, const Answer *answer, const pf_settings *settings,
                       Failure *failure) {
    json_t *object =
        json_pack("{ss si so sf ss si}", "fen", pf_position_to_fen(&question->position, 0).text, "depth",
                  (int)question->depth, "nodes", json_nodes(answer->nodes), "seconds", answer->seconds,
                  "kernel", pf_kernel_name(settings->kernel), "threads", (int)settings->threads);
    if (answer->branches) {
        json_t *divide = json_object();
        for (size_t i = 0; i < answer->branch_count; i++)
            json_object_set_new(divide, answer->branches[i].move.text, json_nodes(answer->branches[i].nodes));
        json_object_set_new(object, "divide", divide);
    }
    return output_json(object, failure);
}

static bool print_text(const Answer *answer, const pf_settings *settings, Failure *failure) {
    Text text = {0};
    for (size_t i = 0; i < answer->branch_count; i++)
        text_format(&text, "%s: %s\n", answer->branches[i].move.text,
                    pf_nodes_to_text(answer->branches[i].nodes).text);
    if (answer->branch_count)
        text_add(&text, "\n");
    else
        text_format(&text, "Time: %s, %s (%s kernel)\n", figure_seconds(answer->seconds).text,
                    figure_rate((double)answer->nodes / answer->seconds).text,
                    pf_kernel_name(settings->kernel));
    text_format(&text, "Nodes searched: %s\n", pf_nodes_to_text(answer->nodes).text);
    return output_text(&text, failure);
}

static ExitCode run(const Arguments *arguments, Failure *failure) {
    SubjectSpec spec;
    Question question = {0};
    pf_line line;
    Subject *core;
    if (!arguments_expect(arguments, 2, 2, failure) || !arguments_position(&line, arguments, 0, failure))
        return exit_code_of(failure);
    question.position = line.end;
    pf_line_free(&line);
    if (!arguments_depth(&question.depth, arguments, 1, failure) ||
        !arguments_subject(&spec, arguments, failure) || !subject_open(&core, &spec, failure))
        return exit_code_of(failure);
    if (pf_position_unreachable(&question.position))
        output_note("no game reaches this position: %s", pf_position_unreachable(&question.position));

    ProgressBar bar;
    Answer answer;
    progress_begin(&bar, "counting");
    bool done = (arguments_flag(arguments, "divide") ? subject_divide : subject_count)(
        &answer, core, &question, &bar.watch, failure);
    progress_end(&bar);
    if (done && answer.kind != ANSWER_COUNTED)
        done = FAIL(failure, CAUSE_INPUT, "%s", text_string(&answer.detail));
    if (done) {
        const pf_settings settings = pf_counter_settings(subject_counter(core));
        if (answer.branches)
            qsort(answer.branches, answer.branch_count, sizeof *answer.branches, by_move);
        done = arguments_flag(arguments, "json") ? print_json(&question, &answer, &settings, failure)
                                                 : print_text(&answer, &settings, failure);
    }
    answer_free(&answer);
    subject_close(core);
    return done ? EXIT_RIGHT : exit_code_of(failure);
}

const Command command_count = {
    .name = "count",
    .topic = TOPIC_COUNTING,
    .summary = "count the leaves of a position's move tree",
    .usage = "POSITION DEPTH [OPTION]...",
    .description = "Counts the sequences of DEPTH legal moves. POSITION is a FEN, startpos or kiwipete.\n"
                   "The output ends with 'Nodes searched: N'.",
    .examples = "perftd count startpos 6\nperftd count kiwipete 4 --moves \"e2a6 b4c3\" --divide",
    .shared_options = OPTIONS_POSITION | OPTIONS_COUNTING,
    .options = (const Option[]){{"divide", NULL, "give the count under each legal move"}, {0}},
    .run = run,
};
