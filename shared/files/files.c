#include "files/files.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"

Path path_join(const char *directory, const char *name) {
    Path path;
    snprintf(path.text, sizeof path.text, "%.*s/%.255s", PATH_MAX_DIRECTORY, directory, name);
    return path;
}

Path path_beside(const char *file, const char *name) {
    const char *slash = name[0] == '/' ? NULL : strrchr(file, '/');
    Path path;
    snprintf(path.text, sizeof path.text, "%.*s%s", slash ? (int)(slash + 1 - file) : 0, file,
             name);
    return path;
}

static Path path_under(const char *variable, const char *usual, const char *name) {
    const char *chosen = getenv(variable), *home = getenv("HOME");
    Path in_home = path_join(home ? home : "", usual);
    return path_join(path_join(chosen && chosen[0] == '/' ? chosen : in_home.text, "mazerace").text,
                     name);
}

Path path_in_config(const char *name) {
    return path_under("XDG_CONFIG_HOME", ".config", name);
}

Path path_in_data(const char *name) {
    return path_under("XDG_DATA_HOME", ".local/share", name);
}

bool files_make_directory(const char *path, Problem *problem) {
    char *partial = mem_string(path);
    for (char *slash = strchr(partial, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(partial, S_IRWXU); /* If this matters, the last one fails too, and says why. */
        *slash = '/';
    }
    free(partial);

    struct stat status;
    if (mkdir(path, S_IRWXU) != 0 && errno != EEXIST)
        return problem_set(problem, "cannot make the directory %s: %s", path, strerror(errno));
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
        return problem_set(problem, "%s is not a directory: choose another path", path);
    return true;
}

bool files_read_bytes(const char *path, size_t max_bytes, Buffer *bytes, Problem *problem) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return problem_set(problem, "cannot read %s: %s", path, strerror(errno));
    char chunk[4096];
    while (bytes->length <= max_bytes && !feof(file) && !ferror(file))
        buffer_append(bytes, chunk, fread(chunk, 1, sizeof chunk, file));
    int error = ferror(file) ? errno : 0;
    fclose(file);
    if (error)
        return problem_set(problem, "cannot read %s: %s", path, strerror(error));
    if (bytes->length > max_bytes)
        return problem_set(problem, "%s is too large: the limit is %zu KiB", path,
                           max_bytes / 1024);
    return true;
}

bool files_write_private(const char *path, const char *text, bool replace, Problem *problem) {
    char temporary[sizeof(Path) + 8];
    snprintf(temporary, sizeof temporary, "%s.XXXXXX", path);
    int file = mkstemp(temporary);
    if (file < 0)
        return problem_set(problem, "cannot write %s: %s", path, strerror(errno));
    errno = ENOSPC; /* A short write does not set errno. */
    bool written = write(file, text, strlen(text)) == (ssize_t)strlen(text) && fsync(file) == 0;
    if (written && !replace)
        replace = link(temporary, path) != 0 && errno != EEXIST; /* Some disks have no links. */
    written = written && (!replace || rename(temporary, path) == 0);
    int error = errno;
    close(file);
    unlink(temporary);
    return written || problem_set(problem, "cannot write %s: %s", path, strerror(error));
}

/* Returns a string that the caller frees, or NULL if the bytes are not text in this encoding. */
static char *convert(const Buffer *bytes, const char *encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return NULL;
    size_t in_left = bytes->length, out_left = 4 * bytes->length;
    char *text = mem_array(out_left + 1, 1), *in = (char *)bytes->bytes, *out = text;
    bool converted = in_left == 0 || iconv(converter, &in, &in_left, &out, &out_left) != SIZE_MAX;
    iconv(converter, NULL, NULL, &out, &out_left); /* Some encodings hold the last letter back. */
    iconv_close(converter);
    if (converted && strlen(text) == (size_t)(out - text))
        return text;
    free(text);
    return NULL;
}

/* UTF-16 shows in its byte order mark, or in the zero half of a first ASCII character. */
static const char *usual_encoding(const Buffer *bytes) {
    const uint8_t *start = bytes->bytes;
    if (bytes->length >= 2 && ((start[0] == 0xFF && start[1] == 0xFE) || start[1] == 0))
        return "UTF-16LE";
    if (bytes->length >= 2 && ((start[0] == 0xFE && start[1] == 0xFF) || start[0] == 0))
        return "UTF-16BE";
    return "UTF-8";
}

static char *decode(const Buffer *bytes, const char *path, Encoding *encoding, Problem *problem) {
    const char *name = encoding->named ? encoding->named : usual_encoding(bytes);
    char *text = convert(bytes, name), remedy[80];
    if (!text && !encoding->named && strcmp(name, "UTF-8") == 0)
        text = convert(bytes, name = "Windows-1252");
    snprintf(remedy, sizeof remedy, "save it as UTF-8%s%s",
             encoding->option ? ", or name its encoding with " : "",
             encoding->option ? encoding->option : "");
    if (!text && encoding->named)
        problem_set(problem, "%s cannot be read as '%s': %s. 'iconv -l' lists the names", path,
                    name, remedy);
    else if (!text)
        problem_set(problem, "%s is not a text file: %s", path, remedy);
    else if (!encoding->named && strcmp(name, "UTF-8") != 0)
        snprintf(encoding->warning, sizeof encoding->warning,
                 "%.200s is not UTF-8, so it was read as %s. If its letters come out wrong, %s",
                 path, name, remedy);
    text_make_plain(encoding->warning);
    return text;
}

bool files_read_encoded(const char *path, size_t max_bytes, Encoding *encoding, Buffer *text,
                        Problem *problem) {
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    Buffer bytes = {0};
    bool was_read = files_read_bytes(path, max_bytes, &bytes, problem);
    char *decoded = was_read ? decode(&bytes, path, encoding, problem) : NULL;
    buffer_free(&bytes);
    if (!decoded)
        return false;

    const char *at = decoded;
    if (strncmp(at, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        at += strlen(BYTE_ORDER_MARK);
    for (; *at; at++)
        if (at[0] != '\r' || at[1] != '\n')
            buffer_append(text, *at == '\r' ? "\n" : at, 1);
    free(decoded);
    return true;
}

bool files_read_text(const char *path, size_t max_bytes, Buffer *text, Problem *problem) {
    return files_read_encoded(path, max_bytes, &(Encoding){0}, text, problem);
}

static bool read_alone(const char *path, bool is_word, char *word, size_t size, Problem *problem) {
    enum { MAX_BYTES = 4096 };
    Buffer text = {0};
    bool good = files_read_text(path, MAX_BYTES, &text, problem);
    char *copy = mem_string(buffer_text(&text)), *bare = text_trim(copy);
    size_t length = strlen(bare);
    if (good && (length == 0 || length >= size || (is_word && strchr(bare, ' ')) ||
                 !text_is_plain(bare, length)))
        good = problem_set(problem, "%s should hold one %s of up to %zu bytes, and nothing else",
                           path, is_word ? "word" : "line", size - 1);
    text_copy(word, size, bare);
    free(copy);
    buffer_free(&text);
    return good;
}

bool files_read_word(const char *path, char *word, size_t size, Problem *problem) {
    return read_alone(path, true, word, size, problem);
}

bool files_read_line(const char *path, char *line, size_t size, Problem *problem) {
    return read_alone(path, false, line, size, problem);
}
