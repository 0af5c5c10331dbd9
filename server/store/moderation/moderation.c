#include "server/store/moderation/moderation.h"

#include <stdarg.h>
#include <stdio.h>

void moderation_refuse(StoreJob *job, ErrorCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(job->problem.text, sizeof job->problem.text, format, arguments);
    va_end(arguments);
    job->refusal = code;
}

void moderation_answer(StoreJob *job, const char *format, ...) {
    char sentence[2000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    job->reply = (Message){MSG_REPORT, .report = {pool_text(&job->pool, sentence)}};
}

int64_t moderation_need_game(Sql *sql, StoreJob *job, const char *run) {
    int64_t game = sql_number(sql, "SELECT id FROM games WHERE run = ?", "s", run);
    if (!game && sql_number(sql, "SELECT 1 FROM event_facts WHERE run = ?", "s", run))
        moderation_refuse(job, ERROR_NO_SUCH_RUN,
                          "that run was part of an event, so its organiser rules on it");
    else if (!game)
        moderation_refuse(job, ERROR_NO_SUCH_RUN,
                          "there is no run %s here: check the ID, or it may have been dropped for "
                          "its age",
                          run);
    return game;
}

AccountId moderation_need_player(Sql *sql, StoreJob *job, const char **name) {
    AccountId player = accounts_find(sql, job->moderation.name_key, name, &job->pool);
    if (!player)
        moderation_refuse(job, ERROR_NO_SUCH_PLAYER, "nobody has claimed the name '%s' here",
                          job->moderation.name);
    return player;
}
