#include "client/io/identities.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "files/files.h"

enum { FORMAT_VERSION = 1, MAX_FILE_BYTES = 4096 };

static const char SUFFIX[] = ".identity";
static const char UNACCEPTED[] = "-";

static Path folder(void) {
    return path_in_data("identities");
}

/* Both halves are tokens, so neither a server nor a name can steer the path. */
static Path path_of(const Identity *identity) {
    char *key = name_key(identity->name), file[2 * sizeof(Token) + sizeof SUFFIX];
    snprintf(file, sizeof file, "%s-%s%s", identity->server.text, token_from_text(key).text,
             SUFFIX);
    free(key);
    return path_join(folder().text, file);
}

static bool is_accepted(const Identity *identity) {
    return strcmp(identity->address.text, UNACCEPTED) != 0;
}

void identity_format(const Identity *identity, Buffer *out) {
    buffer_printf(out, "%s %d %s %s %s %s\n", IDENTITY_MARK, FORMAT_VERSION, identity->server.text,
                  identity->token.text, identity->address.text, identity->name);
}

/* Copies the next word, and moves to the one after it. */
static const char *next_word(const char **cursor, AddressText *word) {
    *cursor += strspn(*cursor, " \t");
    size_t length = strcspn(*cursor, " \t");
    text_copy(word->text, earliest(length + 1, sizeof word->text), *cursor);
    *cursor += length + strspn(*cursor + length, " \t");
    return word->text;
}

bool identity_parse(const char *line, Identity *identity, Problem *problem) {
    AddressText word;
    uint32_t version;
    if (strcasecmp(next_word(&line, &word), IDENTITY_MARK) != 0 ||
        !text_to_number(next_word(&line, &word), &version))
        return problem_set(problem, "an identity starts with '%s %d'", IDENTITY_MARK,
                           FORMAT_VERSION);
    if (version != FORMAT_VERSION)
        return problem_set(problem, "this mazerace reads identities of version %d, not %u: upgrade",
                           FORMAT_VERSION, version);
    if (!token_parse(next_word(&line, &word), &identity->server) ||
        !token_parse(next_word(&line, &word), &identity->token) ||
        !*next_word(&line, &identity->address) || !*line)
        return problem_set(problem, "the identity is mistyped or cut short: copy its line whole");
    text_make_plain(identity->address.text);

    char *name = mem_string(line);
    name[strcspn(name, "\t")] = '\0';
    bool named = name_clean(name, identity->name, problem);
    free(name);
    return named;
}

static bool load(const char *path, Identity *identity, Problem *problem) {
    Buffer text = {0};
    bool loaded = files_read_text(path, MAX_FILE_BYTES, &text, problem);
    text.length = strcspn(buffer_text(&text), "\n");
    if (loaded && !identity_parse(buffer_text(&text), identity, problem))
        loaded = problem_set(problem, "%s: %s", path, problem->text);
    buffer_free(&text);
    return loaded;
}

static bool save(const Identity *identity, bool replace, Problem *problem) {
    Buffer line = {0};
    identity_format(identity, &line);
    bool saved = files_make_directory(folder().text, problem) &&
                 files_write_private(path_of(identity).text, buffer_text(&line), replace, problem);
    buffer_free(&line);
    return saved;
}

static Identity blank_identity(const Token *server, const char *name) {
    Identity identity = {.server = *server};
    text_copy(identity.address.text, sizeof identity.address.text, UNACCEPTED);
    text_copy(identity.name, sizeof identity.name, name);
    return identity;
}

/* The token is on the disk before any server hears of it, so no crash can lose a claimed name. It
 * is read back, because another game may have drawn one at the same moment. */
static bool find_token(const Keyring *keyring, const Token *server, const char *name, Token *token,
                       Problem *problem) {
    Identity identity = blank_identity(server, name);
    Path path = path_of(&identity);
    if (access(path.text, F_OK) != 0) {
        identity.token = token_secret();
        if (!keyring->claims || !save(&identity, false, problem))
            return false;
    }
    if (!load(path.text, &identity, problem) || !(keyring->claims || is_accepted(&identity)))
        return false;
    *token = identity.token;
    return true;
}

static void note_accepted(const Keyring *keyring, const Token *server, const char *name) {
    Identity identity = blank_identity(server, name);
    Problem unimportant;
    if (!load(path_of(&identity).text, &identity, &unimportant) || is_accepted(&identity))
        return;
    identity.address = address_format(keyring->self);
    save(&identity, true, &unimportant);
}

/* The old file stays, as a script or a settings file may still give the old name. */
static void note_renamed(const Token *server, const char *old_name, const char *new_name) {
    Identity identity = blank_identity(server, old_name);
    Problem unimportant;
    if (!load(path_of(&identity).text, &identity, &unimportant))
        return;
    text_copy(identity.name, sizeof identity.name, new_name);
    identity_import(&identity, false, &unimportant);
}

Keyring identities_keyring(const Address *address, bool claims) {
    return (Keyring){find_token, note_accepted, note_renamed, address, claims};
}

bool identity_import(const Identity *identity, bool replace, Problem *problem) {
    Identity held;
    Problem absent;
    if (!replace && load(path_of(identity).text, &held, &absent) && is_accepted(&held) &&
        strcmp(held.token.text, identity->token.text) != 0)
        return problem_set(problem,
                           "this machine has another token for %s on %s. To lose that one, add "
                           "--replace",
                           held.name, held.address.text);
    return save(identity, true, problem);
}

static int is_identity_file(const struct dirent *entry) {
    const char *dot = strrchr(entry->d_name, '.');
    return dot && strcmp(dot, SUFFIX) == 0;
}

bool identities_each(void (*visit)(void *context, const Identity *identity), void *context,
                     Problem *problem) {
    struct dirent **entries;
    int count = scandir(folder().text, &entries, is_identity_file, alphasort);
    if (count < 0)
        return errno == ENOENT ||
               problem_set(problem, "cannot read %s: %s", folder().text, strerror(errno));
    bool all_read = true;
    for (int i = 0; i < count; i++) {
        Identity identity;
        if (!load(path_join(folder().text, entries[i]->d_name).text, &identity, problem))
            all_read = false;
        else if (is_accepted(&identity))
            visit(context, &identity);
        free(entries[i]);
    }
    free(entries);
    return all_read;
}
