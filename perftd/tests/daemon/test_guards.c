#include "daemon.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

SANDBOXED_SUITE(guards);

static Reply health(Daemon daemon, const char *host, const char *headers) {
    return call((Request){
        .method = "GET", .path = "/v1/health", .port = daemon.port, .host = host, .headers = headers});
}

static unsigned mode_of(const char *path) {
    struct stat status;
    cr_assert_eq(stat(path, &status), 0, "%s", path);
    return status.st_mode & 0777;
}

Test(guards, by_default_there_is_only_a_private_socket) {
    umask(0);
    const Daemon daemon = SERVE_PLAINLY();
    cr_assert_eq(daemon.port, 0);
    cr_assert_eq(mode_of("perftd.sock"), 0600);
    daemon_stop(daemon);
    cr_assert_neq(access("perftd.sock", F_OK), 0);
}

Test(guards, only_the_whole_token_will_do_and_it_is_never_logged) {
    const Daemon daemon = serve_on_tcp("--verbose", NULL);
    const Reply refused = health(daemon, NULL, NULL);
    expect_reply(refused, 401, "Authorization");
    cr_assert_str_eq(header_of(&refused, "WWW-Authenticate"), "Bearer");
    const char *const wrong[] = {"Bearer ",
                                 "Bearer correct-horse",
                                 "Bearer " TOKEN "x",
                                 "Basic " TOKEN,
                                 TOKEN,
                                 "Bearer CORRECT-horse-battery-staple",
                                 format("Bearer %s%300d", TOKEN, 0)};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        expect_reply(health(daemon, NULL, format("Authorization: %s\r\n", wrong[i])), 401, "");
    expect_reply(call((Request){.method = "GET", .path = "/v1/health?token=" TOKEN, .port = daemon.port}),
                 401, "");
    expect_reply(call((Request){.method = "GET", .path = "/" TOKEN, .port = daemon.port}), 401, "");
    expect_reply(health(daemon, NULL, "authorization: bearer " TOKEN "\r\n"), 200, "");
    const Outcome outcome = daemon_stop(daemon);
    expect_contains(outcome.err, "GET /v1/health on TCP: 401");
    cr_assert(!strstr(outcome.err, "horse") && !strstr(outcome.out, "horse"), "%s", outcome.err);
}

Test(guards, a_generated_token_is_private_and_lasts) {
    umask(0);
    Daemon daemon = SERVE("--listen", "127.0.0.1:0");
    cr_assert_eq(mode_of("data/perftd/token"), 0600);
    const char *token = format("%.64s", read_file("data/perftd/token"));
    cr_assert_eq(strspn(token, "0123456789abcdef"), 64);
    cr_assert_null(strstr(daemon_stop(daemon).err, token));
    daemon = SERVE("--listen", "127.0.0.1:0");
    expect_reply(health(daemon, NULL, format("Authorization: Bearer %s\r\n", token)), 200, "");
    daemon_stop(daemon);

    daemon_stop(SERVE("--listen", "127.0.0.1:0", "--token-file", "other"));
    cr_assert_null(strstr(read_file("other"), token));
    chmod("other", 0644);
    Outcome outcome = PERFTD("serve", "--listen", "127.0.0.1:0", "--token-file", "other");
    expect_exit(outcome, 2);
    expect_contains(outcome.err, "chmod 600");
    write_file("data/perftd/token", "\n");
    expect_exit(PERFTD("serve", "--listen", "127.0.0.1:0"), 2);
}

Test(guards, the_link_is_printed_to_a_terminal) {
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    cr_assert(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    setenv("PERFTD_TOKEN", "a+b&c", 1);
    const Daemon daemon =
        daemon_start(WORDS("sh", "-c", "exec \"$0\" serve --json --listen 127.0.0.1:0 2>\"$1\"", perftd_path,
                           ptsname(terminal)));
    expect_contains(receive_until(terminal, "%26c"),
                    format("http://127.0.0.1:%u/#token=a%%2Bb%%26c", daemon.port));
    daemon_stop(daemon);
}

/* These names are only ever the text of a header; every connection is to the test's own daemon. */
Test(guards, host_and_origin) {
    const Daemon daemon = serve_on_tcp("--allow-host", "perft.example");
    const char *own = format("127.0.0.1:%u", daemon.port);
    const char *const allowed[] = {own, "LOCALHOST:9", "[::1]:80", "perft.example"};
    for (size_t i = 0; i < sizeof allowed / sizeof *allowed; i++)
        expect_reply(health(daemon, allowed[i], AUTHORIZED), 200, "");
    const char *const foreign[] = {"other.example",
                                   "localhost.other.example",
                                   "127.0.0.1.other.example:80",
                                   "localhost:80@other.example",
                                   "192.0.2.1",
                                   "[::1",
                                   ""};
    for (size_t i = 0; i < sizeof foreign / sizeof *foreign; i++) {
        expect_reply(health(daemon, foreign[i], AUTHORIZED), 403, "Host");
        expect_reply(call((Request){.method = "GET", .path = "/", .port = daemon.port, .host = foreign[i]}),
                     403, "");
    }
    expect_reply(health(daemon, own, AUTHORIZED "Host: other.example\r\n"), 403, "");

    expect_reply(health(daemon, own, format(AUTHORIZED "Origin: http://%s\r\n", own)), 200, "");
    expect_reply(health(daemon, "perft.example", AUTHORIZED "Origin: https://perft.example\r\n"), 200, "");
    const char *const origins[] = {"http://other.example", "null", "http://127.0.0.1:1",
                                   format("http://%s0", own), ""};
    for (size_t i = 0; i < sizeof origins / sizeof *origins; i++) {
        const Reply reply = health(daemon, own, format(AUTHORIZED "Origin: %s\r\n", origins[i]));
        expect_reply(reply, 403, "Origin");
        cr_assert_null(strcasestr(reply.head, "Access-Control"));
    }
    daemon_stop(daemon);
}

Test(guards, a_body_on_tcp_must_be_declared_json) {
    const Daemon daemon = serve_on_tcp(NULL, NULL);
    expect_reply(POST(SMALL_COUNT, .port = daemon.port, .headers = AUTHORIZED), 415, "application/json");
    const char *const types[] = {"text/plain", "application/x-www-form-urlencoded", "application/jsonp",
                                 "text/plain; application/json"};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        expect_reply(POST(SMALL_COUNT, .port = daemon.port,
                          .headers = format(AUTHORIZED "Content-Type: %s\r\n", types[i])),
                     415, "");
    cr_assert_eq(json_array_size(at(GET("/v1/jobs").json, "jobs")), 0);
    expect_reply(POST(SMALL_COUNT, .port = daemon.port,
                      .headers = AUTHORIZED "Content-Type: Application/JSON; charset=utf-8\r\n"),
                 202, "");
    daemon_stop(daemon);
}

Test(guards, a_request_cannot_supply_a_command_or_a_path) {
    write_file("mine.epd", "4k3/8/8/8/8/8/8/4K3 w - - ;D1 5\n");
    write_file("engine.sh", "env > \"${PERFTD_DB%/*}/environment\"");
    setenv("PERFTD_TOKEN", TOKEN, 1);
    const Daemon daemon = SERVE("--listen", "127.0.0.1:0", "--engine", "known=sh engine.sh");
    expect_reply(POST("{\"kind\": \"hunt\", \"engine\": \"touch ran\"}"), 400, "no engine is registered");
    expect_reply(POST("{\"kind\": \"hunt\", \"engine\": \"known --flag\"}"), 400, "no engine is registered");
    expect_reply(POST("{\"kind\": \"bench\", \"command\": \"touch ran\"}"), 400, "no field 'command'");
    expect_reply(POST("{\"kind\": \"verify\", \"junit\": \"ran\"}"), 400, "no field 'junit'");
    expect_reply(POST("{\"kind\": \"verify\", \"suites\": [\"mine.epd\"]}"), 400, "no suite");
    expect_reply(POST("[{\"kind\": \"verify\", \"suites\": \"./mine.epd\"}]"), 400, "no suite");
    expect_reply(GET("/mine.epd"), 404, "");
    expect_reply(GET("/../mine.epd"), 404, "");
    cr_assert_null(strstr(GET("/v1/engines").body, "engine.sh"));
    run_job("{\"fen\": \"startpos\", \"depth\": 1, \"engine\": \"known\"}");
    cr_assert_null(strstr(read_file("environment"), TOKEN));
    daemon_stop(daemon);
    cr_assert_neq(access("ran", F_OK), 0);
}

Test(guards, the_dashboard_needs_no_token_and_runs_only_its_own_scripts) {
    const Daemon daemon = serve_on_tcp(NULL, NULL);
    const Reply page = call((Request){.method = "GET", .path = "/", .port = daemon.port});
    expect_reply(page, 200, "<script");
    expect_contains(header_of(&page, "Content-Security-Policy"), "default-src 'none'; script-src 'self';");
    for (const char *source = page.body; (source = strstr(source, " src=\""));) {
        source += strlen(" src=\"");
        const char *path = format("/%.*s", (int)strcspn(source, "\""), source);
        const Reply script =
            call((Request){.method = "GET", .path = path + (*source == '/'), .port = daemon.port});
        expect_reply(script, 200, "");
        expect_contains(header_of(&script, "Content-Type"), "text/javascript");
    }
    daemon_stop(daemon);
}
