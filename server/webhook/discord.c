#include "server/webhook/discord.h"

#include <ctype.h>
#include <jansson.h>
#include <string.h>

enum { SUPPRESS_EMBEDS = 4 };

/* Discord reads Markdown, and makes links of what looks like an address. A full stop or a colon can
 * do no harm before a space or a digit, so sentences and times stay readable elsewhere too. */
static void add_escaped(Buffer *out, const char *text) {
    for (; *text; text++) {
        bool joins_words = text[1] && !isspace((uint8_t)text[1]) && !isdigit((uint8_t)text[1]);
        if (strchr("\\*_~`|<>#[]@/-", *text) || (strchr(".:", *text) && joins_words))
            buffer_add_text(out, "\\");
        buffer_append(out, text, 1);
    }
}

char *discord_message(const News *news, const char *site) {
    Buffer content = {0};
    add_escaped(&content, news->text);
    if (site[0])
        buffer_printf(&content, "\n%s%s", site, news->page);
    json_t *message = json_pack("{ss s{s[]} si}", "content", buffer_text(&content),
                                "allowed_mentions", "parse", "flags", SUPPRESS_EMBEDS);
    char *text = json_dumps(message, JSON_COMPACT);
    json_decref(message);
    buffer_free(&content);
    return text;
}
