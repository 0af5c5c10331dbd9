#include "client/tui/terminal/decoder.h"

#include <string.h>

#include "base/text.h"

/* A network may split a sequence. The short wait keeps the Escape key quick. The others free the
 * keyboard if the end of a sequence or a paste never comes. */
enum { SHORT_WAIT_MS = 75, SEQUENCE_WAIT_MS = 1000, PASTE_WAIT_MS = 3000 };

enum { CTRL_C = 3, FIRST_C1 = 0x80, LAST_C1 = 0x9F, C1_TO_LETTER = 0x40, MOUSE_BYTES = 3 };

/* These are the forms of xterm, screen, rxvt and the Linux console, without their Escape. */
static const struct {
    Key key;
    const char *forms[4];
} COMMON_KEYS[] = {
    {K_UP, {"[a", "Oa"}},
    {K_DOWN, {"[b", "Ob"}},
    {K_RIGHT, {"[c", "Oc"}},
    {K_LEFT, {"[d", "Od"}},
    {K_HOME, {"[H", "OH", "[1~", "[7~"}},
    {K_END, {"[F", "OF", "[4~", "[8~"}},
    {K_INSERT, {"[2~"}},
    {K_DELETE, {"[3~"}},
    {K_PAGE_UP, {"[5~"}},
    {K_PAGE_DOWN, {"[6~"}},
    {K_ENTER, {"OM"}},
    {K_F1, {"OP", "[11~", "[[A"}},
    {K_F1 + 1, {"OQ", "[12~", "[[B"}},
    {K_F1 + 2, {"OR", "[13~", "[[C"}},
    {K_F1 + 3, {"OS", "[14~", "[[D"}},
    {K_F1 + 4, {"[15~", "[[E"}},
    {K_F1 + 5, {"[17~"}},
    {K_F1 + 6, {"[18~"}},
    {K_F1 + 7, {"[19~"}},
    {K_F1 + 8, {"[20~"}},
    {K_F1 + 9, {"[21~"}},
    {K_F1 + 10, {"[23~"}},
    {K_F1 + 11, {"[24~"}},
};

static bool is_one_of(uint32_t character, const char *set) {
    return character > 0 && character < FIRST_C1 && strchr(set, (int)character);
}

static bool begins_sequence(uint32_t character) {
    return is_one_of(character, "[O");
}

static bool begins_string(uint32_t character) {
    return is_one_of(character, "]P_^X");
}

static void enter(Decoder *decoder, DecoderState state) {
    decoder->state = state;
    decoder->length = 0;
    memset(decoder->sequence, 0, sizeof decoder->sequence);
}

static void press(Decoder *decoder, Key key) {
    enter(decoder, DECODER_IDLE);
    if (key)
        decoder->events->on_key(decoder->owner, key);
}

static bool is_plain(uint32_t character) {
    char bytes[4];
    return text_is_plain(bytes, text_encode(character, bytes));
}

/* Line breaks and tabs become one space between words, and other controls are dropped. */
static void add_to_paste(Decoder *decoder, uint32_t character) {
    if (is_one_of(character, "\r\n\t\v\f") || character == 0x2028 || character == 0x2029)
        decoder->paste.owes_space = decoder->paste.length > 0;
    if (!is_plain(character))
        return;
    char bytes[5] = " ";
    size_t size = decoder->paste.owes_space;
    size += text_encode(character, bytes + size);
    decoder->paste.owes_space = false;
    decoder->paste.is_full |= decoder->paste.length + size > PASTE_MAX_BYTES;
    if (decoder->paste.is_full)
        return;
    memcpy(decoder->paste.text + decoder->paste.length, bytes, size);
    decoder->paste.length += size;
}

/* Ends whatever has begun. Only a paste has anything to hand on. */
static void finish(Decoder *decoder) {
    enter(decoder, DECODER_IDLE);
    if (decoder->paste.length > 0)
        decoder->events->on_paste(decoder->owner, decoder->paste.text);
    memset(&decoder->paste, 0, sizeof decoder->paste);
}

static void take_in_paste(Decoder *decoder, uint32_t character) {
    static const uint8_t END[] = "\033[201~";
    if (character != END[decoder->length]) {
        for (size_t i = 0; i < decoder->length; i++)
            add_to_paste(decoder, END[i]);
        decoder->length = character == K_ESCAPE;
        add_to_paste(decoder, character);
    } else if (!END[++decoder->length]) {
        finish(decoder);
    }
}

static Key keypad_key(const char *sequence) {
    if (sequence[0] != 'O' || sequence[1] < 'j' || sequence[1] > 'y')
        return 0;
    Key character = (Key)(sequence[1] - 'j' + '*');
    return character >= '0' ? K_KEYPAD_0 + character - '0' : character;
}

/* The keypad comes first, because terminfo lists a VT100's keypad as function keys. */
static Key own_key(const Decoder *decoder) {
    Key key = keypad_key(decoder->sequence);
    for (size_t i = 0; i < decoder->own_key_count && !key; i++)
        if (strcmp(decoder->own_keys[i].bytes + 1, decoder->sequence) == 0)
            key = decoder->own_keys[i].key;
    return key;
}

static Key common_key(const char *sequence) {
    /* An arrow is the same with Shift, Ctrl or Alt, which add numbers. */
    static const Key ARROWS[] = {K_UP, K_DOWN, K_RIGHT, K_LEFT};
    char after_numbers = sequence[1 + strspn(sequence + 1, "0123456789;")];
    if (after_numbers >= 'A' && after_numbers <= 'D')
        return ARROWS[after_numbers - 'A'];
    for (size_t i = 0; i < COUNT_OF(COMMON_KEYS); i++)
        for (size_t j = 0; j < COUNT_OF(COMMON_KEYS[i].forms) && COMMON_KEYS[i].forms[j]; j++)
            if (strcmp(COMMON_KEYS[i].forms[j], sequence) == 0)
                return COMMON_KEYS[i].key;
    return 0;
}

/* Two terminals break the standard. The Linux console goes on after "[[", and rxvt ends a shifted
 * key with '$'. */
static bool ends_sequence(const char *sequence, uint32_t last) {
    if (last == '$')
        return sequence[1 + strspn(sequence + 1, "0123456789")] == '$';
    return last >= '@' && strcmp(sequence, "[[") != 0;
}

/* Returns whether the character completed one of the terminal's own keys. */
static bool extend_sequence(Decoder *decoder, uint32_t character) {
    if (decoder->length < sizeof decoder->sequence - 1)
        decoder->sequence[decoder->length++] = (char)character;
    Key key = own_key(decoder);
    if (key)
        press(decoder, key);
    return key != 0;
}

static void take_key(Decoder *decoder, uint32_t character) {
    if (character == K_ESCAPE)
        enter(decoder, DECODER_ESCAPE);
    else if (character == '\r' || character == '\b')
        press(decoder, character == '\r' ? K_ENTER : K_BACKSPACE);
    else
        press(decoder, character < FIRST_C1 || is_plain(character) ? character : 0);
}

static void take_in_sequence(Decoder *decoder, uint32_t character) {
    if (character < ' ' || character > '~') {
        take_key(decoder, character);
    } else if (extend_sequence(decoder, character) ||
               !ends_sequence(decoder->sequence, character)) {
        return;
    } else if (strcmp(decoder->sequence, "[200~") == 0) {
        enter(decoder, DECODER_PASTE);
    } else if (strcmp(decoder->sequence, "[M") == 0) {
        enter(decoder, DECODER_MOUSE);
    } else {
        press(decoder, common_key(decoder->sequence));
    }
}

static void take_after_escape(Decoder *decoder, uint32_t character) {
    if (character >= ' ' && character <= '~' && extend_sequence(decoder, character))
        return;
    if (begins_sequence(character)) {
        decoder->state = DECODER_SEQUENCE;
    } else if (begins_string(character)) {
        decoder->state = DECODER_STRING;
    } else if (character == '\\') { /* This is the late end of a string. */
        enter(decoder, DECODER_IDLE);
    } else {
        press(decoder, K_ESCAPE);
        take_key(decoder, character);
    }
}

static void take_in_string(Decoder *decoder, uint32_t character) {
    bool escaped = decoder->state == DECODER_STRING_ESCAPE;
    decoder->state = character == K_ESCAPE ? DECODER_STRING_ESCAPE : DECODER_STRING;
    decoder->length++;
    if (escaped && begins_sequence(character)) { /* The string was cut short. */
        enter(decoder, DECODER_ESCAPE);
        take_after_escape(decoder, character);
    } else if (escaped ? character == '\\' : character == '\a' && decoder->sequence[0] == ']') {
        enter(decoder, DECODER_IDLE);
    }
}

static void take_character(Decoder *decoder, uint32_t character) {
    if (decoder->state == DECODER_IDLE)
        take_key(decoder, character);
    else if (decoder->state == DECODER_ESCAPE)
        take_after_escape(decoder, character);
    else if (decoder->state == DECODER_SEQUENCE)
        take_in_sequence(decoder, character);
    else if (decoder->state == DECODER_PASTE)
        take_in_paste(decoder, character);
    else if (decoder->state == DECODER_BARE_PASTE)
        add_to_paste(decoder, character);
    else
        take_in_string(decoder, character);
}

/* A C1 control is short for Escape and a letter. Pasted text may hold one, so it ends no paste. */
static void take_c1(Decoder *decoder, uint32_t control) {
    uint32_t letter = control - C1_TO_LETTER;
    if (decoder->state != DECODER_PASTE && decoder->state != DECODER_BARE_PASTE &&
        (begins_sequence(letter) || begins_string(letter) || letter == '\\')) {
        take_character(decoder, K_ESCAPE);
        take_character(decoder, letter);
    }
}

/* UTF-8 is decoded here, so that typing works in any locale. Bytes that are not UTF-8 are dropped,
 * except for the C1 controls. */
static void take_byte(Decoder *decoder, uint8_t byte) {
    enum { NOT_WHOLE = 0xFFFD };
    size_t length = (byte & 0xC0) == 0x80 ? strlen(decoder->partial) % 4 : 0;
    uint32_t character = byte;
    if (length > 0 || byte > LAST_C1) {
        const char *cursor = decoder->partial;
        decoder->partial[length] = (char)byte;
        decoder->partial[length + 1] = '\0';
        character = text_next(&cursor);
        if (character == NOT_WHOLE)
            return;
    }
    decoder->partial[0] = '\0';
    if (character >= FIRST_C1 && character <= LAST_C1)
        take_c1(decoder, character);
    else
        take_character(decoder, character);
}

/* After a silence, Ctrl-C comes from a person. So does a letter after what only looked like the
 * start of a string, such as Alt with ']'. */
static bool is_typed(const Decoder *decoder, uint8_t byte) {
    bool string_is_empty = decoder->state == DECODER_STRING && decoder->length == 1;
    return decoder->stalled && (byte == CTRL_C || (string_is_empty && byte >= 'A'));
}

void decoder_feed(Decoder *decoder, const uint8_t *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (is_typed(decoder, bytes[i]))
            finish(decoder);
        decoder->stalled = false;
        if (decoder->state != DECODER_MOUSE)
            take_byte(decoder, bytes[i]);
        else if (++decoder->length == MOUSE_BYTES)
            enter(decoder, DECODER_IDLE);
    }
}

/* A slow link also delivers keys together. So one line still counts as typed, and so do Enter and
 * one other key, however often they repeat. */
void decoder_notice_paste(Decoder *decoder, const uint8_t *bytes, size_t length) {
    bool has_break = false, has_later_line = false, is_varied = false;
    uint8_t previous = 0;
    for (size_t i = 0; i < length && bytes[i] != K_ESCAPE; i++) {
        has_break |= bytes[i] == '\r' || bytes[i] == '\n';
        if (bytes[i] <= ' ')
            continue;
        has_later_line |= has_break;
        is_varied |= previous && bytes[i] != previous;
        previous = bytes[i];
    }
    if (decoder->state == DECODER_IDLE && has_later_line && is_varied)
        enter(decoder, DECODER_BARE_PASTE);
}

uint32_t decoder_wait_ms(const Decoder *decoder) {
    if (decoder->state == DECODER_IDLE)
        return 0;
    if (!decoder->stalled)
        return SHORT_WAIT_MS;
    return decoder->state == DECODER_PASTE ? PASTE_WAIT_MS : SEQUENCE_WAIT_MS;
}

void decoder_time_out(Decoder *decoder) {
    if (decoder->state == DECODER_ESCAPE)
        press(decoder, K_ESCAPE);
    else if (decoder->stalled || decoder->state == DECODER_BARE_PASTE)
        finish(decoder);
    decoder->stalled = decoder->state != DECODER_IDLE;
}
