/* The input is what a terminal sends. It is also tried as the inside of a paste and of a reply. */
#include "base/text.h"
#include "client/tui/terminal/decoder.h"
#include "tests/fuzz/fuzz.h"

typedef struct {
    Decoder decoder;
    Buffer heard; /* every key and paste, in order */
    size_t keys, pastes;
    Key last_key;
} Listener;

static void on_key(void *owner, Key key) {
    Listener *listener = owner;
    REQUIRE(key > 0 && key < K_F1 + 12);
    if (key_is_text(key)) {
        char text[5];
        key_to_text(key, text);
        require_plain(text);
    }
    buffer_append(&listener->heard, &key, sizeof key);
    listener->keys++;
    listener->last_key = key;
}

static void on_paste(void *owner, const char *text) {
    Listener *listener = owner;
    REQUIRE(*text && strlen(text) <= PASTE_MAX_BYTES);
    require_plain(text);
    buffer_append(&listener->heard, text, strlen(text) + 1);
    listener->pastes++;
}

static void start(Listener *listener) {
    static const DecoderEvents EVENTS = {on_key, on_paste};
    static const KeySequence OWN[] = {{"\033A", K_UP}, {"\033[9", K_DELETE}, {"\033[224z", K_F1}};
    *listener = (Listener){.decoder = {&EVENTS, listener, OWN, COUNT_OF(OWN)}};
}

static void feed(Listener *listener, const char *text) {
    decoder_feed(&listener->decoder, (const uint8_t *)text, strlen(text));
}

/* Whatever came before, two silences free the keyboard. */
static void require_recovery(Listener *listener) {
    for (int i = 0; i < 2 && decoder_wait_ms(&listener->decoder); i++)
        decoder_time_out(&listener->decoder);
    REQUIRE(decoder_wait_ms(&listener->decoder) == 0);
    size_t keys = listener->keys;
    feed(listener, "w");
    REQUIRE(listener->keys == keys + 1 && listener->last_key == 'w');
}

static size_t piece_at(const uint8_t *data, size_t size, size_t at) {
    return min_u32(1U + data[size - 1 - at] % 13U, (uint32_t)(size - at));
}

static void check_splits(const uint8_t *data, size_t size) {
    Listener whole, split;
    start(&whole);
    start(&split);
    decoder_feed(&whole.decoder, data, size);
    for (size_t at = 0; at < size; at += piece_at(data, size, at))
        decoder_feed(&split.decoder, data + at, piece_at(data, size, at));
    require_recovery(&whole);
    require_recovery(&split);
    REQUIRE(same_bytes(&whole.heard, &split.heard));
    buffer_free(&whole.heard);
    buffer_free(&split.heard);
}

/* The bytes come in bursts, with silences between some. A burst that is a paste gives no key. */
static void check_bursts(const uint8_t *data, size_t size) {
    Listener listener;
    start(&listener);
    for (size_t at = 0; at < size; at += piece_at(data, size, at)) {
        decoder_notice_paste(&listener.decoder, data + at, piece_at(data, size, at));
        bool is_pasted = listener.decoder.state == DECODER_BARE_PASTE;
        size_t keys = listener.keys;
        decoder_feed(&listener.decoder, data + at, piece_at(data, size, at));
        REQUIRE(!is_pasted || listener.keys == keys);
        for (int i = data[at] % 4; i > 1 && decoder_wait_ms(&listener.decoder); i--)
            decoder_time_out(&listener.decoder);
    }
    require_recovery(&listener);
    buffer_free(&listener.heard);
}

/* The bytes in `unfit` could end the wrapping early, so they are left out. */
static void check_inside(const char *before, const uint8_t *data, size_t size, const char *unfit,
                         const char *after, size_t most_pastes) {
    Listener listener;
    start(&listener);
    feed(&listener, before);
    for (size_t i = 0; i < size; i++)
        if (data[i] == 0 || !strchr(unfit, data[i]))
            decoder_feed(&listener.decoder, data + i, 1);
    feed(&listener, after);
    REQUIRE(listener.keys == 0 && listener.pastes <= most_pastes);
    REQUIRE(decoder_wait_ms(&listener.decoder) == 0);
    buffer_free(&listener.heard);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const STRINGS[] = {"\033]", "\033P", "\033_", "\033^", "\033X"};
    check_splits(data, size);
    check_bursts(data, size);
    check_inside("\033[200~", data, size, "~", "\033[201~", 1);
    check_inside(STRINGS[size % COUNT_OF(STRINGS)], data, size, "\033\a\x8f\x9b\x9c", "\033\\", 0);
    return 0;
}
