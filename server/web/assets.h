/* The files under assets/, which embed.cmake builds into the program. */
#pragma once

#include "base/common.h"

typedef struct {
    const char *path; /* from its leading slash */
    const char *tag;  /* an ETag, with its quotes */
    const uint8_t *bytes;
    size_t length;
} Asset;

/* Ends with an empty row. */
extern const Asset ASSETS[];
extern const size_t ASSET_COUNT;

/* Returns NULL if there is no such file. "/" is index.html. */
const Asset *asset_at(const char *path);

const char *asset_content_type(const Asset *asset);
