#include "server/ssh/host_key.h"

#include <unistd.h>

#include "base/text.h"
#include "files/files.h"

static bool make(const char *path, Problem *problem) {
    ssh_key key = NULL;
    char *text = NULL;
    bool made = ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, &key) == SSH_OK &&
                        ssh_pki_export_privkey_base64(key, NULL, NULL, NULL, &text) == SSH_OK
                    ? files_write_private(path, text, false, problem)
                    : problem_set(problem, "libssh could not make a host key");
    ssh_string_free_char(text);
    ssh_key_free(key);
    return made;
}

ssh_key host_key_load(const char *path, char *fingerprint, size_t size, Problem *problem) {
    ssh_key key = NULL;
    unsigned char *hash = NULL;
    size_t length;
    if (access(path, F_OK) != 0 && !make(path, problem))
        return NULL;
    /* With no passphrase at all, OpenSSL would ask for one on the server's terminal. */
    if (ssh_pki_import_privkey_file(path, "", NULL, NULL, &key) != SSH_OK ||
        ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &length) != SSH_OK) {
        problem_set(problem,
                    "cannot read %s as a private ssh key with no passphrase. Restore it, or delete "
                    "it to get a new one",
                    path);
        ssh_key_free(key);
        return NULL;
    }
    char *text = ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, length);
    text_copy(fingerprint, size, text);
    ssh_string_free_char(text);
    ssh_clean_pubkey_hash(&hash);
    return key;
}
