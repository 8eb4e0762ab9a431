#include "engine/listener.h"

#include <string.h>

enum { FLOOD_BYTES = 1 << 20 };

/* A start-up may load or compile; the samples take milliseconds even in a slow language. */
static const double IDLE_START_LIMIT = 8, BUSY_START_LIMIT = 60, BUSY_LIMIT = 3;
static const double SETTLE = 0.003, SETTLE_IF_BUSY = 0.1, SETTLE_AFTER_REPLY = 0.04;

typedef enum { STILL_LISTENING, FELL_SILENT, ENDED, STUCK, FLOODED } Outcome;

typedef struct {
    const Question *question; /* or NULL */
    const char *awaited;      /* or NULL */
    bool to_exit;
    bool fresh; /* the process has just been started */
    double began, active_at, read_at;
    size_t judged;
    Hearing hearing;
} Wait;

static Process *process_of(const Listener *listener) {
    return &listener->engine->sessions[0].process;
}

void listener_hang_up(Listener *listener) {
    session_stop(&listener->engine->sessions[0]);
}

static bool has_heard(const Process *process, const char *word) {
    return word && *word && process->heard.length &&
           memmem(process->heard.bytes, process->heard.length, word, strlen(word));
}

static Outcome judge_wait(const Listener *listener, Wait *wait, double now) {
    const Process *process = process_of(listener);
    if (wait->question && wait->judged != process->heard.length && process->heard.length < FLOOD_BYTES / 16)
        wait->hearing = sample_judge(&process->heard, wait->question);
    wait->judged = process->heard.length;
    if (process->ended)
        return ENDED;
    if (process->bytes > FLOOD_BYTES)
        return FLOODED;
    const bool replied = has_heard(process, wait->awaited);
    if (wait->hearing == HEARD_SEARCH || (replied && !wait->question))
        return FELL_SILENT;
    const Activity activity = platform_family_activity(process->id);
    const bool has_read = process_has_read_all(process);
    if (activity == ACTIVITY_BUSY || (!has_read && !wait->fresh))
        wait->active_at = now;
    if (!has_read || wait->to_exit)
        wait->read_at = now;
    const double silent = now - (process->heard_at > wait->read_at ? process->heard_at : wait->read_at);
    const double idle = silent < now - wait->active_at ? silent : now - wait->active_at;
    const bool answered = wait->hearing == HEARD_ANSWER;
    const double needed = activity == ACTIVITY_UNKNOWN ? (answered ? SETTLE_IF_BUSY : 4 * listener->patience)
                          : answered                   ? SETTLE
                          : replied                    ? SETTLE_AFTER_REPLY + listener->patience / 4
                                                       : listener->patience;
    if (idle > needed || (answered && silent > SETTLE_IF_BUSY))
        return FELL_SILENT;
    if (wait->fresh && (!has_read || wait->to_exit))
        return now > wait->began + BUSY_START_LIMIT || now > wait->active_at + IDLE_START_LIMIT
                   ? STUCK
                   : STILL_LISTENING;
    /* An engine that polls its input is never idle, so this is no failure at the start. */
    return now < wait->read_at + BUSY_LIMIT && (wait->fresh || now < wait->began + BUSY_LIMIT)
               ? STILL_LISTENING
           : wait->question ? STUCK
                            : FELL_SILENT;
}

static void note_trouble(Listener *listener, Outcome outcome) {
    const Process *process = process_of(listener);
    Text trouble = {0};
    const bool clean = outcome == ENDED && process_describe_end(&trouble, process);
    if (outcome != ENDED)
        text_add(&trouble, outcome == FLOODED              ? "flooded its output"
                           : process_has_read_all(process) ? "did not come to an end"
                                                           : "does not read its input");
    process_add_transcript(&trouble, process);
    if (!listener->trouble.length && !(clean && process->closing && listener->started))
        text_add(&listener->trouble, text_string(&trouble));
    text_free(&trouble);
}

static Outcome listen(Text *out, Listener *listener, Wait *wait) {
    Process *process = process_of(listener);
    const pf_watch *watch = listener->watch;
    Outcome outcome = STILL_LISTENING;
    double now = wait->began = wait->active_at = wait->read_at = nursery_clock(process->nursery);
    while (outcome == STILL_LISTENING && !listener->failed) {
        process_wait(process, now < wait->began + 0.05 || process->bytes ? 0.002 : 0.01);
        now = nursery_clock(process->nursery);
        outcome = judge_wait(listener, wait, now);
        if (watch && !watch->report(watch->context, &(pf_progress){0}))
            listener->failed = !fail_cancelled(listener->failure);
    }
    if (outcome == FELL_SILENT)
        listener->started = true;
    text_clear(out);
    text_append(out, process->heard.bytes,
                outcome == FLOODED || outcome == STUCK ? 0 : process->heard.length);
    text_clear(&process->heard);
    return outcome;
}

static bool start(Listener *listener, const Question *question) {
    Engine *engine = listener->engine;
    const Dialect *dialect = &engine->dialect;
    const bool by_arguments = dialect->protocol == PROTOCOL_ARGUMENTS && question;
    Words words = {0};
    listener->failed = (by_arguments && !dialect_arguments(&words, dialect, &engine->command, question) &&
                        !fail_memory(listener->failure)) ||
                       !process_start(process_of(listener), engine->nursery,
                                      by_arguments ? words.items : engine->command.items,
                                      (Wiring){dialect->terminal, dialect->reads_errors}, listener->failure);
    words_free(&words);
    return !listener->failed;
}

bool listener_say(Text *out, Listener *listener, const char *lines, const char *awaited) {
    Process *process = process_of(listener);
    Wait wait = {.awaited = awaited, .fresh = !process->id};
    if (listener->failed || (wait.fresh && !start(listener, NULL)))
        return false;
    process_send(process, lines);
    process_send(process, "\n");
    const Outcome outcome = listen(out, listener, &wait);
    if (wait.fresh)
        listener->engine->subject.traits.startup_seconds = wait.active_at - wait.began;
    if (outcome == FELL_SILENT)
        return true;
    note_trouble(listener, outcome);
    listener_hang_up(listener);
    return false;
}

/* Sends the dialect's start, and waits until its effects are over. */
static bool open_conversation(Text *scratch, Listener *listener) {
    const Dialect *dialect = &listener->engine->dialect;
    Text lines = {0};
    text_format(&lines, *dialect->sync.text ? "%s\n%s" : "%s", dialect->start.text, dialect->sync.text);
    const bool alive = listener_say(scratch, listener, text_string(&lines), dialect->synced.text);
    text_free(&lines);
    return alive;
}

static void send_question(Listener *listener, const Form *form, const Question *question, const Wait *wait) {
    const Dialect *dialect = &listener->engine->dialect;
    Process *process = process_of(listener);
    Form spoken = *form;
    spoken.ending = wait->awaited ? END_SYNC : END_QUIET;
    Text lines = {0};
    if (dialect->protocol != PROTOCOL_ARGUMENTS) {
        text_format(&lines, wait->fresh && *dialect->start.text ? "%s\n" : "%.0s", dialect->start.text);
        dialect_write(&lines, dialect, &spoken, question);
        text_add(&lines, wait->to_exit ? "quit\n" : "");
    }
    process_new_topic(process);
    process_send(process, text_string(&lines));
    text_free(&lines);
    if (wait->to_exit)
        process_close_input(process);
}

Hearing listener_ask(Text *out, Listener *listener, const Form *form, const Question *question) {
    Engine *engine = listener->engine;
    Dialect *dialect = &engine->dialect;
    Process *process = process_of(listener);
    Wait wait = {.question = question, .to_exit = form->ending == END_EXIT};
    if (wait.to_exit)
        listener_hang_up(listener);
    else if (*dialect->sync.text)
        wait.awaited = dialect->synced.text;
    if (!process->id && !wait.to_exit && *dialect->start.text && !open_conversation(out, listener))
        return HEARD_NOTHING;
    wait.fresh = !process->id;
    if (listener->failed || (wait.fresh && !start(listener, question)))
        return HEARD_NOTHING;
    send_question(listener, form, question, &wait);
    const Outcome outcome = listen(out, listener, &wait);
    const Hearing hearing = out->length ? wait.hearing : HEARD_NOTHING;
    if (hearing == HEARD_ANSWER && (wait.to_exit || !wait.fresh))
        pace_record(&engine->pace, question->expected, process->heard_at - wait.began + 1e-6);
    if (wait.to_exit && hearing == HEARD_ANSWER)
        engine->subject.traits.startup_seconds = process->heard_at - wait.began;

    if (hearing != HEARD_ANSWER && !dialect->reads_errors &&
        sample_judge(&process->error_output, question) == HEARD_ANSWER) {
        dialect->reads_errors = true;
        listener_hang_up(listener);
        return listener_ask(out, listener, form, question);
    }
    listener->searched = listener->searched || hearing == HEARD_SEARCH;
    if (outcome == ENDED && hearing == HEARD_ANSWER)
        listener->one_shot = true;
    else if (outcome != FELL_SILENT)
        note_trouble(listener, outcome);
    if (outcome != FELL_SILENT || hearing == HEARD_SEARCH)
        listener_hang_up(listener);
    return hearing;
}
