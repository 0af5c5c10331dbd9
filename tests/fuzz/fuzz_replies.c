/* The input is a stream from a server. It goes through the codec, and then to a bot. */
#include "client/bot/bot.h"
#include "protocol/codec.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/wire.h"

enum { TICKS_AFTER_A_MESSAGE = 2, LONGEST_WAIT_MS = 1500 };

typedef struct {
    Bot bot;
    Millis now;
    uint8_t variant; /* chooses the character */
} Listener;

static void begin(Listener *listener) {
    static const char *const STRATEGIES[] = {"optimal", "explorer", "wall-follower"};
    BotConfig config = {
        .seed = "fuzz",
        .entry = {MSG_JOIN, .join = {"ABCDEF"}},
        .ready = true,
        .plays_whole_event = listener->variant & 1,
    };
    Problem problem;
    REQUIRE_OK(profile_named(&config.profile, STRATEGIES[listener->variant % COUNT_OF(STRATEGIES)],
                             "hard", &problem),
               &problem);
    bot_init(&listener->bot, &config);
    listener->bot.client.config.wants_targets = true;
}

static bool check_request(void *count, const uint8_t *bytes, size_t size) {
    Message message;
    Problem problem;
    REQUIRE_OK(message_decode(bytes, size, TO_SERVER, &message, &problem) == DECODED, &problem);
    message_free(&message);
    *(size_t *)count += size;
    return true;
}

/* Whatever it is told, a client says only what a server can read. */
static void take_output(Buffer *output) {
    if (output->length == 0)
        return;
    Reader reader = {0};
    size_t read = 0;
    reader_feed(&reader, output->bytes, output->length, REQUEST_MAX_BYTES, check_request, &read);
    REQUIRE(read == output->length);
    reader_reset(&reader);
    buffer_consume(output, read);
}

static bool on_message(void *context, const uint8_t *bytes, size_t size) {
    Listener *listener = context;
    Client *client = &listener->bot.client;
    if (client->connection != CONNECTION_UP)
        client_connected(client, listener->now);
    client_receive(client, bytes, size, listener->now);
    for (int i = 0; i < TICKS_AFTER_A_MESSAGE; i++) {
        Millis due = client_tick(client, listener->now);
        if (due > listener->now)
            listener->now = earliest(due, listener->now + LONGEST_WAIT_MS);
    }
    take_output(&client->output);
    require_plain(client->failure.text);
    require_plain(client->name);
    /* Another bot hears the rest, or a stream would be wasted after its first mistake. */
    if (client->status == CLIENT_CLOSED) {
        bot_free(&listener->bot);
        begin(listener);
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    check_stream(data, size, TO_CLIENT, REPLY_MAX_BYTES);

    Listener listener = {.now = 1000, .variant = data[size - 1]};
    Reader reader = {0};
    begin(&listener);
    reader_feed(&reader, data, size, REPLY_MAX_BYTES, on_message, &listener);
    reader_reset(&reader);
    bot_free(&listener.bot);
    return 0;
}
