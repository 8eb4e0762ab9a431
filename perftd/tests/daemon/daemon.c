#include "contract.h"

#include "base/text.h"

#include <arpa/inet.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

json_t *keep(json_t *value) {
    static json_t *kept;
    kept = kept ? kept : json_array();
    return json_array_append_new(kept, value) == 0 ? value : NULL;
}

static const char *keep_text(Text *text) {
    const json_t *string = keep(json_stringn_nocheck(text_string(text), text->length));
    text_free(text);
    return json_string_value(string);
}

const char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    Text text = {0};
    const int length = vasprintf(&text.bytes, pattern, arguments);
    va_end(arguments);
    cr_assert_geq(length, 0);
    text.length = length;
    return keep_text(&text);
}

json_t *at(const json_t *object, const char *key) {
    return json_object_get(object, key);
}

double number_at(const json_t *object, const char *key) {
    cr_assert(json_is_number(at(object, key)), "no number at \"%s\"", key);
    return json_number_value(at(object, key));
}

void expect_member(const json_t *object, const char *key, const char *value) {
    const char *found = json_string_value(at(object, key));
    if (!found || strcmp(found, value) != 0)
        cr_assert_fail("\"%s\" is not \"%s\" in %.3000s", key, value, json_dumps(object, 0));
}

static bool has_ended(Child child) {
    siginfo_t ending = {0};
    return waitid(P_PID, child.pid, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 || ending.si_pid;
}

Daemon daemon_start(const char *const *words) {
    Daemon daemon = {.child = child_start(words, NULL)};
    const char *output = format(".%d.out", daemon.child.number);
    const json_t *ready = NULL;
    EVENTUALLY((ready = keep(json_load_file(output, 0, NULL))) || has_ended(daemon.child));
    if (!at(ready, "socket"))
        cr_assert_fail("the daemon did not start: %s", child_wait(daemon.child).err);
    if (json_is_string(at(ready, "url")))
        daemon.port = strtoul(strrchr(string_at(ready, "url"), ':') + 1, NULL, 10);
    return daemon;
}

Daemon serve_on_tcp(const char *option, const char *value) {
    setenv("PERFTD_TOKEN", TOKEN, 1);
    return SERVE("--listen", "127.0.0.1:0", option, value);
}

Outcome daemon_stop(Daemon daemon) {
    kill(daemon.child.pid, SIGTERM);
    const Outcome outcome = child_wait(daemon.child);
    expect_exit(outcome, 0);
    return outcome;
}

void daemon_kill(Daemon daemon) {
    kill(daemon.child.pid, SIGKILL);
    expect_exit(child_wait(daemon.child), 128 + SIGKILL);
}

int connect_to(unsigned port) {
    const struct sockaddr_un local = {.sun_family = AF_UNIX, .sun_path = "perftd.sock"};
    const struct sockaddr_in loopback = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const int connection = socket(port ? AF_INET : AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connect(connection, port ? (const struct sockaddr *)&loopback : (const struct sockaddr *)&local,
                port ? sizeof loopback : sizeof local) == 0)
        return connection;
    close(connection);
    return -1;
}

void send_text(int connection, const char *text) {
    for (ssize_t sent; *text && (sent = send(connection, text, strlen(text), MSG_NOSIGNAL)) > 0;)
        text += sent;
}

int request_send(const Request *request) {
    const int connection = connect_to(request->port);
    send_text(connection,
              format("%s %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n%s%s\r\n%s", request->method,
                     request->path, request->host ? request->host : "localhost",
                     request->headers ? request->headers : "",
                     request->body ? format("Content-Length: %zu\r\n", strlen(request->body)) : "",
                     request->body ? request->body : ""));
    return connection;
}

const char *receive_until(int connection, const char *mark) {
    Text text = {0};
    char block[1 << 16];
    for (ssize_t got;
         !(mark && strstr(text_string(&text), mark)) && (got = read(connection, block, sizeof block)) > 0;)
        text_append(&text, block, got);
    return keep_text(&text);
}

const char *header_of(const Reply *reply, const char *name) {
    const char *line = strcasestr(reply->head, format("\r\n%s: ", name));
    const char *value = line ? line + strlen(name) + 4 : "";
    return format("%.*s", (int)strcspn(value, "\r"), value);
}

Reply reply_receive(int connection, const Request *request) {
    const char *text = receive_until(connection, strstr(request->path, "/v1/events") ? "\n\n" : NULL);
    close(connection);
    const char *gap = strstr(text, "\r\n\r\n");
    Reply reply = {.head = format("%.*s", gap ? (int)(gap - text) : 0, text), .body = gap ? gap + 4 : ""};
    if (!gap || strlen(reply.body) < strtoul(header_of(&reply, "Content-Length"), NULL, 10))
        return reply;
    reply.status = (int)strtol(text + strlen("HTTP/1.1"), NULL, 10);
    reply.json = keep(json_loads(reply.body, 0, NULL));
    contract_check(request, &reply);
    return reply;
}

Reply call(Request request) {
    return reply_receive(request_send(&request), &request);
}

json_t *expect_reply(Reply reply, int status, const char *detail) {
    cr_assert_eq(reply.status, status, "status %d, not %d: %.2000s", reply.status, status, reply.body);
    expect_contains(reply.body, detail);
    if (status == 503)
        cr_assert_str_eq(header_of(&reply, "Retry-After"), "1");
    return reply.json;
}

long submit(const char *body) {
    return (long)number_at(expect_reply(POST(body), 202, ""), "id");
}

const char *batch_of(const char *job, size_t count) {
    Text text = {0};
    for (size_t i = 0; i < count; i++)
        text_format(&text, "%c%s", i ? ',' : '[', job);
    text_add(&text, "]");
    return keep_text(&text);
}

json_t *ended_job(long id) {
    json_t *job = expect_reply(GET("/v1/jobs/%ld?wait=100", id), 200, "");
    cr_assert(json_is_string(at(job, "finished_at")), "job %ld is still %s", id, string_at(job, "state"));
    return job;
}

json_t *running_job(long id) {
    json_t *job;
    EVENTUALLY(strcmp(string_at(job = GET("/v1/jobs/%ld", id).json, "state"), "queued") != 0);
    expect_member(job, "state", "running");
    return job;
}

json_t *run_job(const char *body) {
    return ended_job(submit(body));
}

const char *query_store(const char *sql) {
    sqlite3 *store;
    sqlite3_stmt *statement;
    cr_assert_eq(sqlite3_open_v2("store.db", &store, SQLITE_OPEN_READWRITE, NULL), SQLITE_OK);
    sqlite3_busy_timeout(store, 30000);
    cr_assert_eq(sqlite3_prepare_v2(store, sql, -1, &statement, NULL), SQLITE_OK, "%s",
                 sqlite3_errmsg(store));
    cr_assert_eq(sqlite3_step(statement), SQLITE_ROW, "%s", sqlite3_errmsg(store));
    const char *value = format("%s", (const char *)sqlite3_column_text(statement, 0));
    sqlite3_finalize(statement);
    sqlite3_close(store);
    return value;
}

void expect_sound_store(void) {
    cr_assert_str_eq(query_store("PRAGMA integrity_check"), "ok");
    cr_assert_str_eq(query_store("SELECT count(*) FROM pragma_foreign_key_check"), "0");
}
