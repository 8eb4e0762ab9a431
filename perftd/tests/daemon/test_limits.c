#include "daemon.h"

#include <unistd.h>

SANDBOXED_SUITE(limits);

static const Request posted = {.method = "POST", .path = "/v1/jobs"};

Test(limits, bodies_nesting_and_batches) {
    enum { LIMIT = 4 << 20 };
    const Daemon daemon = SERVE_PLAINLY();
    expect_reply(POST(format("%*s", LIMIT, SMALL_COUNT)), 202, "");
    expect_reply(POST(format("%*s", LIMIT + 1, SMALL_COUNT)), 413, "4 MiB");
    expect_reply(POST(NULL, .headers = "Content-Length: 99999999999\r\n"), 413, "4 MiB");

    for (int size = LIMIT; size <= LIMIT + 1; size++) {
        const int connection = connect_to(0);
        send_text(connection, format("POST /v1/jobs HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
                                     "Transfer-Encoding: chunked\r\n\r\n%x\r\n%*s\r\n0\r\n\r\n",
                                     size, size, SMALL_COUNT));
        expect_reply(reply_receive(connection, &posted), size > LIMIT ? 413 : 202, "");
    }
    expect_reply(POST("[[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]"), 400, "nested");
    expect_reply(POST("{\"fen\": \"\\\"[[[[[[[[[[[[[[[[[[[[\", \"depth\": 1}"), 400, "not a position");
    expect_reply(POST(batch_of("0", 600000)), 413, "values");
    expect_reply(POST(batch_of(SMALL_COUNT, 10001)), 413, "at most 10000 jobs");
    cr_assert_eq(json_array_size(expect_reply(POST(batch_of(SMALL_COUNT, 10000)), 202, "")), 10000);
    expect_reply(POST(SMALL_COUNT, .headers = format("Idempotency-Key: %0256d\r\n", 0)), 400, "255");
    daemon_stop(daemon);
}

Test(limits, a_full_queue_refuses_whole_batches_until_there_is_room) {
    static const char key[] = "Idempotency-Key: first\r\n";
    const Daemon daemon = SERVE("--max-queue", "3");
    expect_reply(POST(batch_of(ENDLESS_COUNT, 2), .headers = key), 202, "");
    expect_reply(POST(batch_of(ENDLESS_COUNT, 2)), 503, "queue is full");
    expect_reply(POST(batch_of(ENDLESS_COUNT, 4)), 413, "at most 3");
    const long last = submit(ENDLESS_COUNT);
    expect_reply(POST(SMALL_COUNT), 503, "queue is full");
    expect_reply(POST(batch_of(ENDLESS_COUNT, 2), .headers = key), 202, "");
    expect_reply(DELETE("/v1/jobs/%ld", last), 200, "");
    expect_member(run_job(SMALL_COUNT), "verdict", "match");
    daemon_stop(daemon);
}

Test(limits, stalled_clients_make_way_and_vanished_ones_are_noticed) {
    const Daemon daemon = SERVE("--max-connections", "4", "--idle-timeout", "1000");
    const long id = submit(ENDLESS_COUNT);
    EVENTUALLY(strstr(GET("/metrics").body, "perftd_http_connections 1\n"));
    for (int i = 0; i < 8; i++)
        send_text(connect_to(0),
                  i % 2 ? "GET /v1/hea" : "POST /v1/jobs HTTP/1.1\r\nContent-Length: 50\r\n\r\n{");
    EVENTUALLY(GET("/v1/health").status == 200);
    daemon_stop(daemon);

    const Daemon second = SERVE("--idle-timeout", "1000");
    const int waiting =
        request_send(&(Request){.method = "GET", .path = format("/v1/jobs/%ld?wait=1000", id)});
    const int stream = request_send(&(Request){.method = "GET", .path = "/v1/events"});
    EVENTUALLY(strstr(GET("/metrics").body, "perftd_event_streams 1\n"));
    close(waiting);
    close(stream);
    EVENTUALLY(strstr(GET("/metrics").body, "perftd_http_connections 1\n"));
    daemon_stop(second);
}

Test(limits, a_silent_connection_is_closed_but_a_waiting_one_is_answered) {
    const Daemon daemon = SERVE("--idle-timeout", "1");
    const int silent = connect_to(0);
    const int stream = request_send(&(Request){.method = "GET", .path = "/v1/events"});
    expect_reply(GET("/v1/jobs/%ld?wait=1.5", submit(ENDLESS_COUNT)), 200, "");
    cr_assert_str_empty(receive_until(silent, NULL));
    submit(SMALL_COUNT);
    expect_contains(receive_until(stream, "\"match\""), "\"match\"");
    daemon_stop(daemon);
}

Test(limits, a_stream_that_is_not_read_delays_no_one) {
    const Daemon daemon = SERVE("--idle-timeout", "1000");
    const int stream = request_send(&(Request){.method = "GET", .path = "/v1/events"});
    receive_until(stream, ": connected");
    for (int i = 0; i < 2; i++)
        expect_reply(POST(batch_of("{\"fen\": \"startpos\", \"depth\": 1}", 8000)), 202, "");
    expect_member(ended_job(16000), "verdict", "match");
    expect_contains(receive_until(stream, "event: missed"), "event: missed");
    daemon_stop(daemon);
}
