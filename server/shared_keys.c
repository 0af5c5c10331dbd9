#include "server/shared_keys.h"

#include <unistd.h>

#include "net/certificate.h"

enum { MOST_BYTES = 1 << 20 };

static const char *const NAMES[SHARED_KEYS] = {"certificate.pem", "key.pem", "ssh_host_key"};

static Path folder_of(const Config *config) {
    const Path *data = &config->data_directory;
    return config->database.text[0] ? path_join(data->text, "from-database") : *data;
}

Path shared_keys_path(const Config *config, int which) {
    return path_join(folder_of(config).text, NAMES[which]);
}

static bool read_one(const char *directory, SharedFile *file, Problem *problem) {
    return files_read_bytes(path_join(directory, file->name).text, MOST_BYTES, &file->text,
                            problem);
}

/* A certificate that does not load must not reach the other servers. */
static bool read_certificate(const char *directory, SharedFile *files, Problem *problem) {
    Path path = path_join(directory, NAMES[SHARED_CERTIFICATE]);
    Certificate certificate;
    if (access(path.text, F_OK) != 0)
        return true;
    if (!certificate_load(&certificate, path.text, path_join(directory, NAMES[SHARED_KEY]).text,
                          problem))
        return false;
    certificate_free(&certificate);
    return read_one(directory, &files[SHARED_CERTIFICATE], problem) &&
           read_one(directory, &files[SHARED_KEY], problem);
}

static bool read_host_key(const char *directory, SharedFile *files, Problem *problem) {
    return access(path_join(directory, NAMES[SHARED_HOST_KEY]).text, F_OK) != 0 ||
           read_one(directory, &files[SHARED_HOST_KEY], problem);
}

static void name_files(SharedFile files[SHARED_KEYS]) {
    for (int i = 0; i < SHARED_KEYS; i++)
        files[i] = (SharedFile){NAMES[i]};
}

bool shared_keys_read(const char *directory, SharedFile files[SHARED_KEYS], Problem *problem) {
    name_files(files);
    return read_certificate(directory, files, problem) && read_host_key(directory, files, problem);
}

void shared_keys_free(SharedFile files[SHARED_KEYS]) {
    for (int i = 0; i < SHARED_KEYS; i++)
        buffer_free(&files[i].text);
}

static bool offer_certificate(const Config *config, SharedFile *files, Problem *problem) {
    Certificate made;
    if (!read_certificate(config->data_directory.text, files, problem))
        return false;
    if (files[SHARED_CERTIFICATE].text.length > 0)
        return true;
    if (!certificate_make(&made, shared_keys_path(config, SHARED_CERTIFICATE).text,
                          shared_keys_path(config, SHARED_KEY).text, problem))
        return false;
    certificate_free(&made);
    return read_certificate(folder_of(config).text, files, problem);
}

static bool offer_host_key(const Config *config, SharedFile *files, Problem *problem) {
    return read_host_key(config->data_directory.text, files, problem) &&
           (files[SHARED_HOST_KEY].text.length > 0 ||
            (certificate_make_host_key(shared_keys_path(config, SHARED_HOST_KEY).text, problem) &&
             read_host_key(folder_of(config).text, files, problem)));
}

bool shared_keys_fetch(const Config *config, Store *store, Problem *problem) {
    SharedFile files[SHARED_KEYS];
    name_files(files);
    bool good = files_make_directory(folder_of(config).text, problem) &&
                store_share_files(store, files, SHARED_KEYS, problem);
    if (good && files[SHARED_CERTIFICATE].text.length == 0) {
        files[SHARED_KEY].text.length = 0;
        good = offer_certificate(config, files, problem);
    }
    if (good && files[SHARED_HOST_KEY].text.length == 0 && config->ssh.text[0])
        good = offer_host_key(config, files, problem);
    good = good && store_share_files(store, files, SHARED_KEYS, problem);
    for (int i = 0; good && i < SHARED_KEYS; i++)
        good = files[i].text.length == 0 ||
               files_write_private(shared_keys_path(config, i).text, buffer_text(&files[i].text),
                                   true, problem);
    shared_keys_free(files);
    return good;
}
