#include "engine/words.h"

#include "base/array.h"
#include "base/text.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char BLANKS[] = " \t\r\n";

bool words_add(Words *words, const char *word) {
    if (!ARRAY_RESERVE(words->items, words->capacity, words->count + 2))
        return false;
    words->items[words->count] = strdup(word);
    if (!words->items[words->count])
        return false;
    words->items[++words->count] = NULL;
    return true;
}

static bool read_word(Text *word, const char **cursor, Failure *failure) {
    const char *at = *cursor, *home = getenv("HOME");
    if (home && strncmp(at, "~/", 2) == 0) {
        text_add(word, home);
        at++;
    }
    char quote = 0;
    for (; *at && (quote || !strchr(BLANKS, *at)); at++) {
        if (*at == quote) {
            quote = 0;
        } else if (!quote && (*at == '\'' || *at == '"')) {
            quote = *at;
        } else if (!quote && strchr("|;<>&", *at)) {
            return FAIL(failure, CAUSE_INPUT,
                        "the engine's command is run without a shell, so '%c' means nothing: quote it, or "
                        "use sh -c '...'",
                        *at);
        } else {
            at += *at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`", at[1])));
            text_append(word, at, 1);
        }
    }
    *cursor = at;
    return !quote || FAIL(failure, CAUSE_INPUT, "the engine's command has an unclosed %c quote", quote);
}

static bool is_assignment(const char *command) {
    const size_t name = strspn(command, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_");
    return name > 0 && command[name] == '=';
}

bool words_split(Words *out, const char *command, Failure *failure) {
    *out = (Words){0};
    const char *at = command + strspn(command, BLANKS);
    bool fine = !is_assignment(at) || words_add(out, "env") || fail_memory(failure);
    for (; fine && *at; at += strspn(at, BLANKS)) {
        Text word = {0};
        fine = read_word(&word, &at, failure) &&
               ((!word.failed && words_add(out, text_string(&word))) || fail_memory(failure));
        text_free(&word);
    }
    return fine && (out->count > 0 || FAIL(failure, CAUSE_INPUT, "the engine's command is empty"));
}

static bool is_program(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

static bool search_folders(Text *out, const char *folders, const char *name) {
    for (const char *at = folders; at && *at; at += *at == ':') {
        const size_t length = strcspn(at, ":");
        text_clear(out);
        text_format(out, "%.*s/%s", length ? (int)length : 1, length ? at : ".", name);
        if (is_program(text_string(out)))
            return true;
        at += length;
    }
    return false;
}

static bool make_absolute(char **word, const char *path) {
    char here[PATH_MAX];
    Text absolute = {0};
    if (path[0] != '/' && getcwd(here, sizeof here))
        text_format(&absolute, "%s/", here);
    text_add(&absolute, path);
    if (absolute.failed) {
        text_free(&absolute);
        return false;
    }
    free(*word);
    *word = absolute.bytes;
    return true;
}

static bool find_program(Text *out, const char *name, Failure *failure) {
    if (strchr(name, '/')) {
        text_add(out, name);
        if (access(name, F_OK) != 0)
            return FAIL(failure, CAUSE_UNAVAILABLE, "cannot start %.300s: %s", name, strerror(errno));
        return is_program(name) ||
               FAIL(failure, CAUSE_UNAVAILABLE, "cannot start %.300s: it is not an executable file", name);
    }
    if (search_folders(out, getenv("PATH"), name) ||
        search_folders(out, "/usr/games:/usr/local/games:/usr/bin:/bin", name))
        return true;
    if (is_program(name))
        return FAIL(failure, CAUSE_UNAVAILABLE, "cannot start %.200s: not on PATH; did you mean ./%.200s?",
                    name, name);
    return FAIL(failure, CAUSE_UNAVAILABLE, "cannot start %.300s: no such program on PATH", name);
}

bool words_resolve(Words *words, Failure *failure) {
    Text program = {0};
    bool fine = find_program(&program, words->items[0], failure) &&
                (make_absolute(&words->items[0], text_string(&program)) || fail_memory(failure));
    text_free(&program);
    for (size_t i = 1; fine && i < words->count; i++)
        if (strncmp(words->items[i], "../", 3) == 0)
            fine = make_absolute(&words->items[i], words->items[i]) || fail_memory(failure);
    return fine;
}

bool words_mention(const Words *words, const char *part) {
    for (size_t i = 0; i < words->count; i++)
        if (strstr(words->items[i], part))
            return true;
    return false;
}

void words_free(Words *words) {
    for (size_t i = 0; i < words->count; i++)
        free(words->items[i]);
    free(words->items);
    *words = (Words){0};
}
