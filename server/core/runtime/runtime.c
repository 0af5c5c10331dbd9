#include "server/core/runtime/runtime.h"

#include <stdarg.h>
#include <stdio.h>

enum { MOST_STORE_JOBS = 50000 };

void runtime_log(const Runtime *runtime, LogLevel level, const char *format, ...) {
    if (!runtime->config.log)
        return;
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    runtime->config.log(level, line);
}

void runtime_set_warning(Runtime *runtime, Warning warning, bool applies) {
    if (runtime->warnings.applies[warning] != applies)
        runtime_log(runtime, applies ? LOG_WARN : LOG_INFO, "%s%s",
                    applies ? "" : "no longer true: ", WARNING_TEXTS[warning].sentence);
    runtime->warnings.applies[warning] = applies;
}

Refusal runtime_check_store(const Runtime *runtime) {
    if (!runtime->config.records)
        return (Refusal){ERROR_NO_RECORDS, "this server keeps no records"};
    if (runtime->store_jobs_out >= MOST_STORE_JOBS)
        return (Refusal){ERROR_STORE_BUSY, "the server's disk cannot keep up"};
    return NO_REFUSAL;
}

StoreJob *runtime_add_store_job(Runtime *runtime, StoreJobKind kind, StoreCallback callback) {
    StoreJob *job = store_job_new(kind, runtime_date(runtime));
    job->callback = callback;
    store_queue_add(&runtime->store_jobs, job);
    runtime->store_jobs_out++;
    return job;
}

void runtime_tell_news(const Runtime *runtime, Buffer *text, const char *page, const char *id) {
    char whole[64];
    snprintf(whole, sizeof whole, "%s%s", page, id);
    if (runtime->config.on_news)
        runtime->config.on_news(runtime->config.news_owner, &(News){buffer_text(text), whole});
    buffer_free(text);
}
