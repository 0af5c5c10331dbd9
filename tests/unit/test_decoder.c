/* From a terminal's bytes to keys, pastes and actions. */
#include <stdio.h>

#include "base/buffer.h"
#include "base/text.h"
#include "client/tui/terminal/decoder.h"
#include "tests/check.h"

/* In the bytes of a test, this stands for a silence as long as the decoder waits. */
#define WAIT "\xff"
#define PASTE(text) "\033[200~" text "\033[201~"

static void on_key(void *owner, Key key) {
    if (key < ' ' && key != K_ENTER && key != K_ESCAPE)
        buffer_printf(owner, "^%c ", (int)key + '@');
    else
        buffer_printf(owner, "%s ", key_label(key_from_keypad(key, false)).text);
}

static void on_paste(void *owner, const char *text) {
    buffer_printf(owner, "<%s> ", text);
}

static void expect_in_pieces(const char *bytes, size_t piece, const char *expected) {
    static const DecoderEvents EVENTS = {on_key, on_paste};
    static const KeySequence OWN[] = {{"\033[224z", K_F1}, {"\033A", K_UP}, {"\033Ox", K_F1 + 9}};
    Buffer heard = {0};
    Decoder decoder = {&EVENTS, &heard, OWN, COUNT_OF(OWN)};
    while (*bytes) {
        size_t length = min_u32((uint32_t)strcspn(bytes, WAIT), (uint32_t)piece);
        decoder_notice_paste(&decoder, (const uint8_t *)bytes, length);
        decoder_feed(&decoder, (const uint8_t *)bytes, length);
        if (length == 0 && decoder_wait_ms(&decoder))
            decoder_time_out(&decoder);
        bytes += length ? length : 1;
    }
    assert_string_equal(buffer_text(&heard), expected);
    assert_int_equal(decoder_wait_ms(&decoder), 0);
    buffer_free(&heard);
}

static void expect(const char *bytes, const char *expected) {
    for (size_t piece = 1; piece <= strlen(bytes); piece++)
        expect_in_pieces(bytes, piece, expected);
}

TEST(the_keys_of_each_terminal_are_read) {
    expect("wЖ迷😀\b\177\r\n", "w Ж 迷 😀 Backspace Backspace Enter Enter ");
    expect("\033[A\033OB\033[1;5C\033O2D\033[a\033Od", "Up Down Right Left Up Left ");
    expect("\033[H\033OF\033[1~\033[8~\033[2~\033[3~\033[5~\033[6~",
           "Home End Home End Insert Delete PageUp PageDown ");
    expect("\033OP\033[12~\033[[C\033[[E\033[17~\033[21~\033[24~", "F1 F2 F3 F5 F6 F10 F12 ");
    expect("\033[224z\033A", "F1 Up ");
}

TEST(the_keypad_steers_or_types) {
    expect("\033Ox\033Or\033Ot\033Ov\033Oq\033Ok\033On\033OM", "Up Down Left Right 1 + . Enter ");
    assert_int_equal(key_from_keypad(K_KEYPAD_0 + 8, true), '8');
}

TEST(escape_is_a_key_if_no_sequence_follows) {
    expect("\033" WAIT "[", "Esc [ ");
    expect("\033q\033\033[A", "Esc q Esc Up ");
    expect("\033[" WAIT "A", "Up ");
}

TEST(no_reply_or_report_is_a_key) {
    const char *replies[] = {"\033]11;rgb:dddd/dddd/dddd\033\\",
                             "\033]lМой title\a",
                             "\033]" WAIT "11;rgb:dd" WAIT "dd\033" WAIT "\\",
                             "\033P>|was\ad\033\\",
                             "\033_Gi=1;OK\033\\",
                             "\033^dd\033\\",
                             "\033Xdd\033\\",
                             "\23511;dd\234",
                             "\302\233?1;2c",
                             "\033[?64;1;2;6;9;15;16;17;18;21;22;28c",
                             "\033[?2004;1$y",
                             "\033[4;2$y",
                             "\033[1;2R",
                             "\033[M d\xd0",
                             "\033[<0;10;20M",
                             "\033[32;10;20M",
                             "\033[I\033[O",
                             "\033[3$",
                             "\033[201~"};
    for (size_t i = 0; i < COUNT_OF(replies); i++) {
        char bytes[64];
        snprintf(bytes, sizeof bytes, "a%sb", replies[i]);
        expect(bytes, "a b ");
    }
}

TEST(what_never_ends_does_not_hold_the_keyboard) {
    expect("\033]11;dd" WAIT WAIT "w", "w ");
    expect("\033]11;dd\033[A", "Up ");
    expect("\033]" WAIT "w", "w ");
    expect("\033[1;" WAIT WAIT "w", "w ");
    expect("\033[200~ab" WAIT WAIT "w", "<ab> w ");
    expect("\033[200~ab" WAIT "\003", "<ab> ^C ");
    expect("\xd0w\xe8\xbfw", "w w ");
}

TEST(a_paste_is_one_plain_line) {
    expect("t" PASTE("good game\rquite close") "\r", "t <good game quite close> Enter ");
    expect(PASTE("\r\nЖ\r\n\r\nb\tc\n"), "<Ж b c> ");
    expect(PASTE("a\003\032\177\033[20\033[A\302\233201~" WAIT "q\033"), "<a[20[A201~q> ");
    expect(PASTE("") PASTE("\r"), "");
}

TEST(a_long_paste_is_cut_between_characters) {
    Buffer bytes = {0}, expected = {0};
    buffer_printf(&bytes, PASTE("%0*d迷q\rq") "w", PASTE_MAX_BYTES - 2, 0);
    buffer_printf(&expected, "<%0*d> w ", PASTE_MAX_BYTES - 2, 0);
    expect(buffer_text(&bytes), buffer_text(&expected));
    buffer_free(&bytes);
    buffer_free(&expected);
}

TEST(lines_that_arrive_together_are_a_paste_even_without_brackets) {
    expect_in_pieces("good game\rquite close\rqy" WAIT "w", 12, "<good game quite close qy> w ");
    expect_in_pieces("\rqy" WAIT, 12, "<qy> ");
    expect_in_pieces("thi\r", 12, "t h i Enter ");
    expect_in_pieces("\r\rgg ", 12, "Enter Enter g g Space ");
}

static Action action_of(const Keymap *keymap, const char *letter) {
    return keymap_action(keymap, text_next(&letter), 0);
}

TEST(letters_of_other_layouts_act_by_their_place) {
    const char *layouts[] = {"цыфв", "ЦЫФВ", "ціфв", "ςσαδ", "лорд", "ΚΞΗΛ"};
    Keymap keymap = keymap_default();
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        for (Action action = ACTION_UP; action <= ACTION_RIGHT; action++)
            assert_int_equal(keymap_action(&keymap, text_next(&layouts[i]), 0), action);

    Problem problem;
    assert_true(keymap_bind(&keymap, "chat", "ц", &problem));
    assert_true(keymap_bind(&keymap, "down", "n", &problem));
    assert_int_equal(action_of(&keymap, "ц"), ACTION_CHAT);
    assert_int_equal(action_of(&keymap, "т"), ACTION_DOWN);
    assert_int_equal(action_of(&keymap, "ы"), ACTION_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_keys_of_each_terminal_are_read),
        cmocka_unit_test(the_keypad_steers_or_types),
        cmocka_unit_test(escape_is_a_key_if_no_sequence_follows),
        cmocka_unit_test(no_reply_or_report_is_a_key),
        cmocka_unit_test(what_never_ends_does_not_hold_the_keyboard),
        cmocka_unit_test(a_paste_is_one_plain_line),
        cmocka_unit_test(a_long_paste_is_cut_between_characters),
        cmocka_unit_test(lines_that_arrive_together_are_a_paste_even_without_brackets),
        cmocka_unit_test(letters_of_other_layouts_act_by_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
