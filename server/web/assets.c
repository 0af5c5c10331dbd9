#include "server/web/assets.h"

#include <string.h>

static const struct {
    const char *ending, *content_type;
} KINDS[] = {
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".txt", "text/plain; charset=utf-8"},
    {".json", "application/json"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".ico", "image/x-icon"},
};

const Asset *asset_at(const char *path) {
    const char *wanted = strcmp(path, "/") == 0 ? "/index.html" : path;
    for (const Asset *asset = ASSETS; asset->path; asset++)
        if (strcmp(asset->path, wanted) == 0)
            return asset;
    return NULL;
}

const char *asset_content_type(const Asset *asset) {
    const char *ending = strrchr(asset->path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(KINDS); i++)
        if (strcmp(ending, KINDS[i].ending) == 0)
            return KINDS[i].content_type;
    return "application/octet-stream";
}
