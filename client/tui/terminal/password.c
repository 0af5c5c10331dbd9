#include "client/tui/terminal/password.h"

#include <openssl/evp.h>

#include "base/text.h"

bool password_ask(const char *question, char *password, size_t size) {
    char typed[1024];
    if (EVP_read_pw_string(typed, sizeof typed - 1, question, false) != 0)
        return false;
    text_make_plain(typed);
    text_copy(password, size, text_trim(typed));
    return password[0] != '\0';
}
