/* Directories, and text files as people really save them. */
#pragma once

#include "base/buffer.h"
#include "base/problem.h"

enum { PATH_MAX_DIRECTORY = 3800 };

typedef struct {
    char text[4096];
} Path;

Path path_join(const char *directory, const char *name);

/* Resolves `name` against the folder that holds `file`, unless the name is absolute. */
Path path_beside(const char *file, const char *name);

/* These give a path in mazerace's own folder under the XDG base directories. */
Path path_in_config(const char *name);
Path path_in_data(const char *name);

/* Makes the directory and any missing parents, for this user only. One that exists is fine. */
bool files_make_directory(const char *path, Problem *problem);

bool files_read_bytes(const char *path, size_t max_bytes, Buffer *bytes, Problem *problem);

/* Writes a file that only this user can read, whole or not at all. Without `replace`, a file that
 * is there already stays as it is, and that is no failure. */
bool files_write_private(const char *path, const char *text, bool replace, Problem *problem);

/* Reads the one word in a file, such as a token. */
bool files_read_word(const char *path, char *word, size_t size, Problem *problem);

/* The same for one line, which may have spaces inside it, such as a password. */
bool files_read_line(const char *path, char *line, size_t size, Problem *problem);

typedef struct {
    const char *named;  /* any name that iconv knows; or NULL for UTF-8, UTF-16 or Windows-1252 */
    const char *option; /* the setting that gives `named`, if the user has one */
    char warning[400];  /* says how a file was read that is neither named nor UTF-8; or is empty */
} Encoding;

/* Appends the file as UTF-8, with "\n" line ends and no byte order mark. */
bool files_read_encoded(const char *path, size_t max_bytes, Encoding *encoding, Buffer *text,
                        Problem *problem);

/* The same with no warning, for a file that a program wrote. */
bool files_read_text(const char *path, size_t max_bytes, Buffer *text, Problem *problem);
