#include "server/webhook/webhook.h"

#include <curl/curl.h>
#include <stdatomic.h>

#include "base/memory.h"
#include "net/loop.h"
#include "server/webhook/discord.h"

enum {
    MOST_WAITING = 100,
    MOST_TRIES = 5,
    FIRST_PAUSE_MS = 500,
    LONGEST_PAUSE_S = 3600,
    LAST_POSTS_MS = 2000,
};

typedef struct {
    char *url, *body;
    uint32_t timeout_s;
} Post;

struct Webhook {
    void (*log)(LogLevel level, const char *line);
    bool has_thread;
    Rate full_logged;
    uv_thread_t thread;
    _Atomic Millis stops_at; /* NEVER while the server runs */

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t changed;
    Post waiting[MOST_WAITING];
    size_t first, count;
};

typedef struct {
    bool was_taken, may_pass; /* the second is for a failure that a later try may not meet */
    Millis asked_pause;
    Problem problem;
} Outcome;

bool webhook_is_built(Problem *problem) {
    (void)problem;
    return true;
}

static size_t discard(const char *bytes, size_t size, size_t count, void *owner) {
    (void)bytes, (void)owner;
    return size * count;
}

static int has_stopped(void *owner, curl_off_t to_get, curl_off_t got, curl_off_t to_send,
                       curl_off_t sent) {
    (void)to_get, (void)got, (void)to_send, (void)sent;
    return loop_now() >= ((Webhook *)owner)->stops_at;
}

/* libcurl follows no redirect unless it is told to. */
static Outcome try_once(Webhook *webhook, const Post *post) {
    CURL *curl = mem_checked(curl_easy_init());
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/json");
    curl_easy_setopt(curl, CURLOPT_URL, post->url);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, post->body);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "mazerace-server");
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)post->timeout_s);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, discard);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, has_stopped);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, webhook);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    CURLcode result = curl_easy_perform(curl);
    long status = 0;
    curl_off_t pause_s = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &pause_s);
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);

    Outcome outcome = {status / 100 == 2, status == 0 || status == 429 || status >= 500,
                       pause_s > 0 ? earliest((Millis)pause_s, LONGEST_PAUSE_S) * 1000 : 0};
    if (status)
        problem_set(&outcome.problem, "it answered with the status %ld", status);
    else
        problem_set(&outcome.problem, "%s", curl_easy_strerror(result));
    return outcome;
}

static void pause_for(Webhook *webhook, Millis span) {
    Millis ends = loop_now() + span;
    uv_mutex_lock(&webhook->lock);
    for (uint32_t left; (left = millis_since(loop_now(), earliest(ends, webhook->stops_at)));)
        if (uv_cond_timedwait(&webhook->changed, &webhook->lock, (uint64_t)left * 1000000) != 0)
            break;
    uv_mutex_unlock(&webhook->lock);
}

/* A pause that the other side asks for holds back the next post too. */
static void deliver(Webhook *webhook, const Post *post) {
    Outcome outcome = {.may_pass = true, .problem = {"the server stopped"}};
    for (int tries = 0; tries < MOST_TRIES && outcome.may_pass && loop_now() < webhook->stops_at;
         tries++) {
        outcome = try_once(webhook, post);
        Millis usual =
            outcome.may_pass && tries + 1 < MOST_TRIES ? (Millis)FIRST_PAUSE_MS << tries : 0;
        pause_for(webhook, usual > outcome.asked_pause ? usual : outcome.asked_pause);
    }
    if (outcome.was_taken)
        return;
    problem_set(&outcome.problem, "a post to the webhook was given up: %s", outcome.problem.text);
    webhook->log(LOG_WARN, outcome.problem.text);
}

/* Returns false once the server has stopped, and no post is left. */
static bool take_post(Webhook *webhook, Post *post) {
    uv_mutex_lock(&webhook->lock);
    while (webhook->count == 0 && webhook->stops_at == NEVER)
        uv_cond_wait(&webhook->changed, &webhook->lock);
    bool has_one = webhook->count > 0;
    if (has_one) {
        *post = webhook->waiting[webhook->first];
        webhook->first = (webhook->first + 1) % MOST_WAITING;
        webhook->count--;
    }
    uv_mutex_unlock(&webhook->lock);
    return has_one;
}

static void run_thread(void *webhook) {
    worker_lower_priority();
    curl_global_init(CURL_GLOBAL_DEFAULT);
    for (Post post; take_post(webhook, &post);) {
        deliver(webhook, &post);
        free(post.url);
        free(post.body);
    }
    curl_global_cleanup();
}

Webhook *webhook_new(void (*log)(LogLevel level, const char *line)) {
    Webhook *webhook = MEM_NEW(Webhook);
    webhook->log = log;
    webhook->stops_at = NEVER;
    uv_mutex_init(&webhook->lock);
    uv_cond_init(&webhook->changed);
    return webhook;
}

void webhook_post(Webhook *webhook, const WebhookTarget *target, const News *news) {
    static const RateLimit ONCE_A_MINUTE = {.burst = 1, .interval_ms = 60000};
    if (!webhook->has_thread)
        webhook->has_thread = uv_thread_create(&webhook->thread, run_thread, webhook) == 0;
    uv_mutex_lock(&webhook->lock);
    bool has_room = webhook->has_thread && webhook->count < MOST_WAITING;
    if (has_room)
        webhook->waiting[(webhook->first + webhook->count++) % MOST_WAITING] =
            (Post){mem_string(target->url), mem_checked(discord_message(news, target->site)),
                   target->timeout_s};
    uv_cond_signal(&webhook->changed);
    uv_mutex_unlock(&webhook->lock);
    if (!has_room && rate_allows(&webhook->full_logged, ONCE_A_MINUTE, loop_now()))
        webhook->log(LOG_WARN, "the webhook is 100 posts behind, so news is being dropped");
}

void webhook_free(Webhook *webhook) {
    uv_mutex_lock(&webhook->lock);
    webhook->stops_at = loop_now() + LAST_POSTS_MS;
    uv_cond_signal(&webhook->changed);
    uv_mutex_unlock(&webhook->lock);
    if (webhook->has_thread)
        uv_thread_join(&webhook->thread);
    uv_cond_destroy(&webhook->changed);
    uv_mutex_destroy(&webhook->lock);
    free(webhook);
}
