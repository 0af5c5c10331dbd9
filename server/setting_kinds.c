/* Reading and showing each kind of value. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/duration.h"
#include "base/text.h"
#include "server/settings.h"
#include "server/web/web.h"

static bool read_switch(const Setting *setting, const char *text, void *value, Problem *problem) {
    (void)setting;
    return text_to_flag(text, value, problem);
}

static void show_switch(const void *value, Buffer *out) {
    buffer_add_text(out, *(const bool *)value ? "yes" : "no");
}

static bool read_text(const Setting *setting, const char *text, void *value, Problem *problem) {
    (void)setting;
    Path *path = value;
    text_copy(path->text, sizeof path->text, text);
    return strlen(text) <= PATH_MAX_DIRECTORY ||
           problem_set(problem, "give at most %d bytes", PATH_MAX_DIRECTORY);
}

static bool read_address(const Setting *setting, const char *text, void *value, Problem *problem) {
    Address address;
    return (!*text || address_parse(text, 0, &address, problem)) &&
           read_text(setting, text, value, problem);
}

bool extra_address_parse(const char *text, const char *usual_host, uint16_t usual_port,
                         Address *address, Problem *problem) {
    const char *port = text + (*text == ':');
    bool is_only_port = *port && port[strspn(port, "0123456789")] == '\0';
    Buffer whole = {0};
    if (is_only_port)
        buffer_printf(&whole, "[%s]:%s", usual_host, port);
    bool good =
        address_parse(is_only_port ? buffer_text(&whole) : text, usual_port, address, problem);
    buffer_free(&whole);
    return good;
}

static bool read_extra_address(const Setting *setting, const char *text, void *value,
                               Problem *problem) {
    Address address;
    bool is_on;
    if (isalpha((unsigned char)*text) && text_to_flag(text, &is_on, problem))
        return problem_set(problem,
                           is_on ? "give a port, such as %u, or HOST:PORT"
                                 : "leave it out or empty to have no such port",
                           (unsigned)setting->low);
    return (!*text ||
            extra_address_parse(text, "localhost", (uint16_t)setting->low, &address, problem)) &&
           read_text(setting, text, value, problem);
}

static void show_text(const void *value, Buffer *out) {
    buffer_add_text(out, ((const Path *)value)->text);
}

static bool is_web_url(const char *text) {
    size_t scheme = strncmp(text, "https://", 8) == 0  ? 8
                    : strncmp(text, "http://", 7) == 0 ? 7
                                                       : 0;
    return scheme && text[scheme] && text[scheme] != '/' && !strchr(text, ' ') &&
           text_is_plain(text, strlen(text));
}

/* Whoever has such an address can post to it, so it is never shown, even in a complaint. */
static bool read_secret_url(const Setting *setting, const char *text, void *value,
                            Problem *problem) {
    return (!*text || is_web_url(text) ||
            problem_set(problem, "give an address that starts with https://, and has no spaces")) &&
           read_text(setting, text, value, problem);
}

static bool read_database(const Setting *setting, const char *text, void *value, Problem *problem) {
    return (!*text || store_check_url(text, problem)) && read_text(setting, text, value, problem);
}

static void show_secret(const void *value, Buffer *out) {
    buffer_add_text(out, ((const Path *)value)->text[0] ? "(set, and not shown)" : "");
}

static bool read_url(const Setting *setting, const char *text, void *value, Problem *problem) {
    (void)setting;
    Path *url = value;
    size_t length = strlen(text);
    snprintf(url->text, sizeof url->text, "%s%s", text,
             length && text[length - 1] != '/' ? "/" : "");
    return length == 0 || (is_web_url(text) && length < URL_MAX_BYTES && !strpbrk(text, "?#")) ||
           problem_set(
               problem,
               "give an address like https://maze.example.org/, of under %d bytes, not '%.40s'",
               URL_MAX_BYTES, text);
}

static bool read_address_list(const Setting *setting, const char *text, void *value,
                              Problem *problem) {
    return address_list_check(text, problem) && read_text(setting, text, value, problem);
}

static bool read_number(const Setting *setting, const char *text, void *value, Problem *problem) {
    uint32_t *number = value;
    return (text_to_number(text, number) && *number >= setting->low && *number <= setting->high) ||
           problem_set(problem, "give a whole number from %u to %u, not '%.40s'",
                       (uint32_t)setting->low, (uint32_t)setting->high, text);
}

static void show_number(const void *value, Buffer *out) {
    buffer_printf(out, "%u", *(const uint32_t *)value);
}

static bool read_port(const Setting *setting, const char *text, void *value, Problem *problem) {
    Optional *port = value;
    *port = (Optional){*text != '\0'};
    return !port->set || read_number(setting, text, &port->value, problem);
}

static void show_port(const void *value, Buffer *out) {
    const Optional *port = value;
    if (port->set)
        show_number(&port->value, out);
}

static bool read_span(const Setting *setting, const char *text, void *value, Problem *problem) {
    uint32_t *seconds = value;
    return ((text_to_number(text, seconds) || span_parse(text, seconds)) &&
            *seconds >= setting->low && *seconds <= setting->high) ||
           problem_set(problem, "give seconds from %u to %u, or a span like 2m, not '%.40s'",
                       (uint32_t)setting->low, (uint32_t)setting->high, text);
}

static void show_span(const void *value, Buffer *out) {
    uint32_t seconds = *(const uint32_t *)value;
    if (seconds == 0 || seconds % 60 != 0)
        buffer_printf(out, "%us", seconds);
    else if (seconds % 3600 != 0)
        buffer_printf(out, "%um", seconds / 60);
    else
        buffer_printf(out, "%uh", seconds / 3600);
}

static void show_size(const void *value, Buffer *out) {
    uint64_t size = *(const uint64_t *)value >> 10;
    const char *unit = "KMGT";
    for (; size > 0 && size % 1024 == 0 && unit[1]; unit++)
        size >>= 10;
    buffer_printf(out, "%llu%c", (unsigned long long)size, *unit);
}

static bool read_size(const Setting *setting, const char *text, void *value, Problem *problem) {
    uint64_t *size = value;
    if (!text_to_size(text, size))
        return problem_set(problem, "give a size like 500M or 20G, not '%.40s'", text);
    return (*size >= setting->low && *size <= setting->high) ||
           problem_set(problem, "'%.40s' is too %s; a bare number is of MiB", text,
                       *size < setting->low ? "small" : "large");
}

/* "20/5s" is twenty at once, and twenty more in every five seconds. "4/s" is "4/1s". */
static bool read_rate(const Setting *setting, const char *text, void *value, Problem *problem) {
    (void)setting;
    RateLimit *limit = value;
    const char *rest = text;
    uint32_t seconds = 0;
    Buffer span = {0};
    if (text_read_number(&rest, &limit->burst) && *(rest += strspn(rest, " ")) == '/') {
        rest += 1 + strspn(rest + 1, " ");
        buffer_printf(&span, "%s%s", *rest >= '0' && *rest <= '9' ? "" : "1", rest);
    }
    bool good = span_parse(buffer_text(&span), &seconds) && seconds <= SECONDS_IN_A_DAY &&
                limit->burst > 0 && limit->burst <= seconds * 1000;
    buffer_free(&span);
    if (good)
        limit->interval_ms = (seconds * 1000 + limit->burst / 2) / limit->burst;
    return good || problem_set(problem,
                               "give a count and a span of up to a day, like 20/5s or 100/h, at no "
                               "more than 1000 a second; not '%.40s'",
                               text);
}

static void show_rate(const void *value, Buffer *out) {
    const RateLimit *limit = value;
    buffer_printf(out, "%u/", limit->burst);
    show_span(&(uint32_t){rate_span_s(*limit)}, out);
}

static bool read_level(const Setting *setting, const char *text, void *value, Problem *problem) {
    (void)setting;
    int level = TEXT_CHOOSE("level", text, LOG_LEVEL_NAMES, problem);
    *(uint32_t *)value = (uint32_t)level;
    return level >= 0;
}

static void show_level(const void *value, Buffer *out) {
    buffer_add_text(out, LOG_LEVEL_NAMES[*(const uint32_t *)value]);
}

const SettingKind SWITCH_SETTING = {NULL, sizeof(bool), read_switch, show_switch};
const SettingKind ADDRESS_SETTING = {"HOST", sizeof(Path), read_address, show_text};
const SettingKind EXTRA_ADDRESS_SETTING = {"HOST:PORT", sizeof(Path), read_extra_address,
                                           show_text};
const SettingKind URL_SETTING = {"URL", sizeof(Path), read_url, show_text};
const SettingKind SECRET_URL_SETTING = {"URL", sizeof(Path), read_secret_url, show_secret};
const SettingKind DATABASE_SETTING = {"URL", sizeof(Path), read_database, show_secret};
const SettingKind ADDRESS_LIST_SETTING = {"ADDRESS", sizeof(Path), read_address_list, show_text};
const SettingKind PATH_SETTING = {"FILE", sizeof(Path), read_text, show_text};
const SettingKind PORT_SETTING = {"PORT", sizeof(Optional), read_port, show_port};
const SettingKind NUMBER_SETTING = {"N", sizeof(uint32_t), read_number, show_number};
const SettingKind SPAN_SETTING = {"S", sizeof(uint32_t), read_span, show_span};
const SettingKind SIZE_SETTING = {"SIZE", sizeof(uint64_t), read_size, show_size};
const SettingKind RATE_SETTING = {"RATE", sizeof(RateLimit), read_rate, show_rate};
const SettingKind LEVEL_SETTING = {"LEVEL", sizeof(uint32_t), read_level, show_level};
