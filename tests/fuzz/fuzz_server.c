/* The input is a series of things that happen to a server. Each is a letter, the digit of a line,
 * and then its own choices. */
#include "protocol/codec.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/rig.h"

enum { MOST_ACTIONS = 150, MOST_STARTS = 4 };

typedef void Action(Rig *rig, RigLine *line, Script *script);

static void add_client(Rig *rig, RigLine *line, Script *script) {
    static const char *const NAMES[] = {"Ann", "Bob", "Cy", NULL};
    const char *name = SCRIPT_PICK(script, NAMES);
    uint32_t kind = script_choose(script, 4);
    rig_add_client(rig, line, name, kind & 1 ? ADMIN_TOKEN : NULL, kind < 2);
}

static void connect_bare(Rig *rig, RigLine *line, Script *script) {
    static const Remote REMOTES[] = {
        {.address = "127.0.0.1", .is_loopback = true},
        {.address = "192.0.2.1"},
        {.address = "2001:db8::/64"},
    };
    const Remote *remote = &SCRIPT_PICK(script, REMOTES);
    line->is_secure = remote == &REMOTES[1];
    rig_connect(rig, line, remote);
}

static void send_composed(Rig *rig, RigLine *line, Script *script,
                          Message (*compose)(Script *, const Heard *, Pool *)) {
    Pool pool = {0};
    Buffer bytes = {0};
    Message message = compose(script, &rig->heard, &pool);
    message_encode(&message, &bytes);
    server_receive(rig->server, line->peer, bytes.bytes, bytes.length, rig->now);
    buffer_free(&bytes);
    pool_free(&pool);
}

static void send_any(Rig *rig, RigLine *line, Script *script) {
    send_composed(rig, line, script, compose_any);
}

static void send_usual(Rig *rig, RigLine *line, Script *script) {
    send_composed(rig, line, script, compose_usual);
}

static void send_bytes(Rig *rig, RigLine *line, Script *script) {
    size_t length = script_choose(script, 256);
    const uint8_t *bytes = script_take(script, &length);
    server_receive(rig->server, line->peer, bytes, length, rig->now);
}

static void disconnect(Rig *rig, RigLine *line, Script *script) {
    (void)script;
    rig_cut(rig, line);
}

static void pass_time(Rig *rig, RigLine *line, Script *script) {
    static const Millis SPANS[] = {1, 80, 400, 1000, 3000, 10000, 61000};
    (void)line;
    rig_run(rig, SCRIPT_PICK(script, SPANS));
}

/* As when the machine sleeps, or its calendar is set. */
static void leap(Rig *rig, RigLine *line, Script *script) {
    static const Millis SPANS[] = {5000, 61000, 601000, 3601000, 86401000};
    (void)line;
    Millis span = SCRIPT_PICK(script, SPANS);
    uint32_t kind = script_choose(script, 3);
    if (kind == 0)
        rig->now += span;
    else
        rig->date_offset_ms += kind == 1 ? span : -span;
}

static void work(Rig *rig, RigLine *line, Script *script) {
    (void)line;
    uint32_t choice = script_choose(script, 4);
    rig->worker_is_slow = choice & 1;
    if (choice & 2)
        rig_work(rig);
}

static void work_disk(Rig *rig, RigLine *line, Script *script) {
    (void)line;
    uint32_t choice = script_choose(script, 8);
    rig->disk_is_slow = choice & 1;
    rig_protect_disk(rig, choice & 4);
    if (choice & 2)
        rig_work_disk(rig);
}

static void restart(Rig *rig, RigLine *line, Script *script) {
    (void)line;
    bool crash = script_choose(script, 2);
    if (rig->starts < MOST_STARTS)
        rig_restart(rig, crash);
}

static Action *action_of(uint8_t letter) {
    static const char LETTERS[] = "cnmubxtlwdr";
    static Action *const ACTIONS[] = {add_client, connect_bare, send_any,  send_usual,
                                      send_bytes, disconnect,   pass_time, leap,
                                      work,       work_disk,    restart};
    const char *found = memchr(LETTERS, letter, COUNT_OF(ACTIONS));
    return found ? ACTIONS[found - LETTERS] : send_any;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Script script = {data, size};
    Rig *rig = rig_new();
    for (int actions = 0; script.left > 0 && actions < MOST_ACTIONS;) {
        uint8_t letter = *script_take(&script, &(size_t){1});
        if (letter == ' ' || letter == '\n')
            continue;
        RigLine *line = &SCRIPT_PICK(&script, rig->lines);
        action_of(letter)(rig, line, &script);
        rig_run(rig, 0);
        actions++;
    }
    rig_free(rig);
    return 0;
}
