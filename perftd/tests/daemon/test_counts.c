/* Count jobs, from request to verdict. The counts are the published ones. */
#include "contract.h"

#include <unistd.h>

SANDBOXED_SUITE(counts);

#define UNLISTED "8/8/1k6/8/3P4/8/5K1N/8 w - - 0 1"

Test(counts, a_count_is_judged_and_recorded_with_its_origin) {
    const Daemon daemon = SERVE_PLAINLY();
    const Reply accepted = POST("{\"fen\": \"kiwipete\", \"depth\": 5}");
    const long id = (long)number_at(expect_reply(accepted, 202, ""), "id");
    cr_assert_str_eq(header_of(&accepted, "Location"), format("/v1/jobs/%ld", id));
    json_t *job = ended_job(id);
    expect_member(job, "state", "done");
    expect_member(job, "nodes", "193690690");
    expect_member(job, "expected", "193690690");
    expect_member(job, "verdict", "match");
    expect_member(at(job, "build"), "engine", "perftd");
    cr_assert_gt(number_at(at(job, "machine"), "cores"), 0);
    cr_assert_gt(number_at(job, "seconds"), 0);
    daemon_stop(daemon);

    cr_assert_neq(access("store.db-wal", F_OK), 0);
    cr_assert_str_eq(query_store("PRAGMA journal_mode"), "delete");
    SERVE_PLAINLY();
    cr_assert(json_equal(ended_job(id), job));
}

Test(counts, verdicts) {
    const Daemon daemon = SERVE_PLAINLY();
    json_t *job = run_job("{\"fen\": \"startpos\", \"depth\": 3, \"expected\": 8903}");
    expect_member(job, "verdict", "mismatch");
    expect_member(job, "nodes", "8902");
    expect_member(job, "reference", "request");
    job = run_job(
        "{\"fen\": \"startpos\", \"depth\": 0, \"expected\": \"340282366920938463463374607431768211455\"}");
    expect_member(job, "nodes", "1");
    expect_member(job, "expected", "340282366920938463463374607431768211455");

    for (int i = 0; i < 2; i++) /* the first result does not become a reference */
        expect_member(run_job("{\"fen\": \"" UNLISTED "\", \"depth\": 1}"), "verdict", "no-reference");
    write_file("right.epd", UNLISTED " ;D1 12\n");
    expect_exit(PERFTD("suite", "import", "right.epd"), 0);
    expect_member(run_job("{\"fen\": \"" UNLISTED "\", \"depth\": 1}"), "verdict", "match");
    write_file("wrong.epd", UNLISTED " ;D1 13\n");
    PERFTD("suite", "import", "wrong.epd");
    job = run_job("{\"fen\": \"" UNLISTED "\", \"depth\": 1}");
    expect_member(job, "verdict", "mismatch");
    expect_member(job, "expected", "13");
    cr_assert_eq(json_array_size(at(job, "disagreeing_references")), 2);
    daemon_stop(daemon);
}

Test(counts, moves_come_first_and_a_divide_leads_on) {
    const Daemon daemon = SERVE_PLAINLY();
    json_t *job = run_job("{\"fen\": \"startpos\", \"depth\": 3, \"divide\": true, \"engine\": null}");
    expect_member(at(job, "divide"), "e2e4", "600");
    cr_assert_eq(json_array_size(at(job, "children")), 20);
    const json_t *child = json_array_get(at(job, "children"), 0);
    expect_member(child, "san", "a3");
    expect_member(run_job(format("{\"fen\": \"%s\", \"depth\": 2}", string_at(child, "fen"))), "nodes",
                  "380");

    job = run_job("{\"fen\": \"startpos\", \"moves\": \"1. Nf3 Nf6 2. Ng1 Ng8\", \"depth\": 4}");
    expect_member(job, "nodes", "197281");
    expect_member(job, "verdict", "match");
    cr_assert_str_eq(json_string_value(json_array_get(at(job, "moves"), 3)), "f6g8");
    job = run_job(
        "{\"fen\": \"kiwipete\", \"moves\": [\"O-O\"], \"depth\": 1, \"chess960\": true, \"divide\": true}");
    expect_member(job, "nodes", "43");
    cr_assert_not_null(at(at(job, "divide"), "e8h8"));
    daemon_stop(daemon);
}

Test(counts, bad_requests_name_their_cause_and_store_nothing) {
    static const char *const cases[][2] = {
        {"", "not valid JSON"},
        {"{\"fen\": \"startpos\", \"depth\": 3", "not valid JSON"},
        {"{\"fen\": \"\xff\", \"depth\": 3}", "not valid JSON"},
        {"{\"fen\": \"a\\u0000b\", \"depth\": 3}", "not valid JSON"},
        {"{\"fen\": \"startpos\", \"depth\": 3, \"depth\": 4}", "duplicate"},
        {"3", "a job is an object"},
        {"[]", "no jobs"},
        {"{\"depth\": 3}", "needs 'fen'"},
        {"{\"fen\": \"startpos\"}", "needs 'depth'"},
        {"{\"fen\": 7, \"depth\": 3}", "'fen' must be a string"},
        {"{\"fen\": \"8/8/8/8/8/8/8/8 w - -\", \"depth\": 3}", "king"},
        {"{\"fen\": \"startpos\", \"depth\": -1}", "'depth' must be"},
        {"{\"fen\": \"startpos\", \"depth\": 2.5}", "'depth' must be"},
        {"{\"fen\": \"startpos\", \"depth\": 4294967299}", "'depth' must be"},
        {"{\"fen\": \"startpos\", \"depth\": 3, \"moves\": \"e2e5\"}", "e2e5"},
        {"{\"fen\": \"startpos\", \"depth\": 3, \"moves\": [1]}", "'moves' must be"},
        {"{\"fen\": \"startpos\", \"depth\": 3, \"expected\": -1}", "'expected' must be"},
        {"{\"fen\": \"startpos\", \"depth\": 3, \"expected\": 1e30}", "'expected' must be"},
        {"{\"fen\": \"startpos\", \"depth\": 3, \"expected\": 99999999999999999999}", "as a string"},
        {"{\"fen\": \"startpos\", \"depth\": 3, \"priority\": 101}", "'priority' must be"},
        {"{\"fen\": \"startpos\", \"depth\": 3, \"time_limit\": 0}", "'time_limit' must be"},
        {"{\"fen\": \"startpos\", \"dept\": 3}", "no field 'dept'"},
        {"{\"kind\": \"sleep\"}", "'kind' must be"},
        {"{\"kind\": \"hunt\"}", "needs 'engine'"},
        {"[" SMALL_COUNT ", {\"depth\": 1}]", "index 1"},
    };
    const Daemon daemon = SERVE_PLAINLY();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_reply(POST(cases[i][0]), 400, cases[i][1]);
    cr_assert_eq(json_array_size(at(GET("/v1/jobs").json, "jobs")), 0);
    expect_member(run_job("\xef\xbb\xbf{\"fen\": \"startpos\",\r\n\"depth\": 2.0}\r\n"), "nodes", "400");
    daemon_stop(daemon);
}

Test(counts, an_idempotency_key_outlives_the_daemon) {
    static const char key[] = "Idempotency-Key: nightly-17\r\n";
    Daemon daemon = SERVE_PLAINLY();
    const json_t *first = expect_reply(POST(batch_of(SMALL_COUNT, 3), .headers = key), 202, "");
    daemon_kill(daemon);
    daemon = SERVE_PLAINLY();
    const Reply again = POST(batch_of("{\"depth\":3,\"fen\":\"startpos\"}", 3), .headers = key);
    cr_assert(json_equal(expect_reply(again, 202, ""), first));
    expect_reply(POST(SMALL_COUNT, .headers = key), 422, "different request");
    cr_assert_eq(json_array_size(at(GET("/v1/jobs").json, "jobs")), 3);
    daemon_stop(daemon);
}

Test(counts, pages_cover_every_job_once_and_pruning_spares_unfinished_ones) {
    const Daemon daemon = SERVE_PLAINLY();
    const long endless = submit(ENDLESS_COUNT);
    expect_reply(POST(batch_of(SMALL_COUNT, 24), .headers = "Idempotency-Key: k\r\n"), 202, "");
    const long wrong = submit("{\"fen\": \"startpos\", \"depth\": 1, \"expected\": 0}");
    ended_job(wrong);
    running_job(endless);
    long next = wrong;
    for (const json_t *page = GET("/v1/jobs?limit=7").json;;
         page = GET("/v1/jobs?limit=7&before=%ld", next + 1).json) {
        for (size_t i = 0; i < json_array_size(at(page, "jobs")); i++)
            cr_assert_eq(number_at(json_array_get(at(page, "jobs"), i), "id"), next--);
        if (json_is_null(at(page, "next")))
            break;
        cr_assert_eq(number_at(page, "next"), next + 1);
    }
    cr_assert_eq(next, endless - 1);
    static const struct {
        const char *filter;
        size_t jobs;
    } filters[] = {{"verdict=mismatch", 1}, {"state=done", 25}, {"state=running", 1},
                   {"state=queued", 0},     {"kind=hunt", 0},   {"state=done&kind=count&verdict=match", 24}};
    for (size_t i = 0; i < sizeof filters / sizeof *filters; i++)
        cr_assert_eq(json_array_size(at(GET("/v1/jobs?%s", filters[i].filter).json, "jobs")), filters[i].jobs,
                     "%s", filters[i].filter);

    cr_assert_eq(number_at(DELETE("/v1/jobs?older_than=3600").json, "removed"), 0);
    cr_assert_eq(number_at(DELETE("/v1/jobs?older_than=0").json, "removed"), 25);
    expect_reply(GET("/v1/jobs/%ld", wrong), 404, "no job");
    running_job(endless);
    cr_assert_gt(
        number_at(expect_reply(POST(SMALL_COUNT, .headers = "Idempotency-Key: k\r\n"), 202, ""), "id"),
        wrong);
    daemon_stop(daemon);
}

Test(counts, old_jobs_are_pruned_unasked) {
    const Daemon daemon = SERVE("--keep-days", "0.000002");
    const long id = submit(SMALL_COUNT);
    EVENTUALLY(GET("/v1/jobs/%ld", id).status == 404);
    daemon_stop(daemon);
}

Test(counts, events_follow_a_job_and_can_be_resumed) {
    const Daemon daemon = SERVE_PLAINLY();
    Request request = {.method = "GET", .path = "/v1/events"};
    int stream = request_send(&request);
    receive_until(stream, ": connected");
    submit(SMALL_COUNT);
    const char *text = receive_until(stream, "\"match\"}\n\n");
    static const char *const states[] = {"queued", "running", "done"};
    const char *data = text;
    for (size_t i = 0; i < 3; i++) {
        data = strstr(data, "event: job\ndata: ") + strlen("event: job\ndata: ");
        const json_t *event = keep(json_loads(data, JSON_DISABLE_EOF_CHECK, NULL));
        cr_assert_null(contract_violation(event, "JobEvent"));
        expect_member(event, "state", states[i]);
    }
    const char *first_id = strstr(text, "id: ") + 4;
    request.headers = format("Last-Event-ID: %.*s\r\n", (int)strcspn(first_id, "\n"), first_id);
    stream = request_send(&request);
    cr_assert_null(strstr(receive_until(stream, "\"done\""), "queued"));
    request.headers = "Last-Event-ID: 5\r\n";
    expect_contains(receive_until(request_send(&request), "data: "), "event: missed");
    daemon_stop(daemon); /* with streams still open */
}

Test(counts, metrics_count_what_happened) {
    const Daemon daemon = SERVE_PLAINLY();
    run_job(SMALL_COUNT);
    run_job("{\"fen\": \"startpos\", \"depth\": 1, \"expected\": 0}");
    running_job(submit(ENDLESS_COUNT));
    GET("/v1/jobs/99");
    const char *metrics = GET("/metrics").body;
    expect_contains(metrics, "\nperftd_jobs_submitted_total 3\n");
    expect_contains(metrics, "\nperftd_jobs_ended_total{kind=\"count\",state=\"done\"} 2\n");
    expect_contains(metrics, "\nperftd_verdicts_total{verdict=\"mismatch\"} 1\n");
    expect_contains(metrics, "\nperftd_nodes_total 8922\n");
    expect_contains(metrics, "\nperftd_jobs_running{lane=\"deep\"} 1\n");
    expect_contains(metrics, "\nperftd_http_responses_total{code=\"404\"} 1\n");
    expect_contains(daemon_stop(daemon).err, "job 2 (count) done after");
}
