/* Turns the bytes from a terminal into keys and pasted text. Replies, reports and unknown escape
 * sequences are dropped whole. It does no I/O and reads no clock. */
#pragma once

#include "client/tui/terminal/keys.h"

enum { PASTE_MAX_BYTES = 1024 };

typedef struct {
    void (*on_key)(void *owner, Key key);
    void (*on_paste)(void *owner, const char *text); /* The text is one plain line. */
} DecoderEvents;

/* What one kind of terminal sends for a key, starting with Escape. */
typedef struct {
    const char *bytes;
    Key key;
} KeySequence;

typedef enum {
    DECODER_IDLE,
    DECODER_ESCAPE,
    DECODER_SEQUENCE, /* CSI or SS3 */
    DECODER_MOUSE,    /* the three raw bytes of an X10 mouse report */
    DECODER_STRING,   /* OSC, DCS, APC, PM or SOS */
    DECODER_STRING_ESCAPE,
    DECODER_PASTE,
    DECODER_BARE_PASTE, /* a paste with no brackets, which a silence ends */
} DecoderState;

/* Set the first four members, and zero the rest. */
typedef struct {
    const DecoderEvents *events;
    void *owner;
    const KeySequence *own_keys; /* These add to the sequences of the common terminals. */
    size_t own_key_count;

    DecoderState state;
    bool stalled;      /* A short silence has followed the last byte. */
    char partial[5];   /* the bytes so far of a UTF-8 character */
    char sequence[16]; /* what has followed Escape, as far as it fits */
    size_t length;     /* how much has followed Escape; in a paste, how much of the end has come */
    struct {
        char text[PASTE_MAX_BYTES + 1];
        size_t length;
        bool owes_space, is_full;
    } paste;
} Decoder;

/* The result is the same however the bytes are split between calls. */
void decoder_feed(Decoder *decoder, const uint8_t *bytes, size_t length);

/* Some terminals do not bracket a paste. Show this function the bytes that arrived together, before
 * feeding them. If they are several lines of text, they begin a paste. */
void decoder_notice_paste(Decoder *decoder, const uint8_t *bytes, size_t length);

/* Returns how long to wait for more bytes before calling decoder_time_out, or 0 for no limit. */
uint32_t decoder_wait_ms(const Decoder *decoder);
void decoder_time_out(Decoder *decoder);
