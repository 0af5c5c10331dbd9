#include "net/handover.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

typedef union {
    struct cmsghdr header;
    char bytes[64];
} Control;

bool socket_pair(int type, int pair[2]) {
    return socketpair(AF_UNIX, type, 0, pair) == 0 && fcntl(pair[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(pair[1], F_SETFD, FD_CLOEXEC) == 0;
}

bool handover_send(int channel, const void *message, size_t size, int socket) {
    Control control = {.bytes = {0}};
    struct iovec body = {(void *)message, size};
    struct msghdr whole = {.msg_iov = &body, .msg_iovlen = 1};
    if (socket >= 0) {
        control.header.cmsg_level = SOL_SOCKET;
        control.header.cmsg_type = SCM_RIGHTS;
        control.header.cmsg_len = CMSG_LEN(sizeof socket);
        memcpy(CMSG_DATA(&control.header), &socket, sizeof socket);
        whole.msg_control = &control;
        whole.msg_controllen = CMSG_SPACE(sizeof socket);
    }
    return sendmsg(channel, &whole, 0) == (ssize_t)size;
}

bool handover_receive(int channel, void *message, size_t size, int *socket) {
    Control control = {.bytes = {0}};
    struct iovec body = {message, size};
    struct msghdr whole = {.msg_iov = &body,
                           .msg_iovlen = 1,
                           .msg_control = &control,
                           .msg_controllen = CMSG_LEN(sizeof *socket)};
    ssize_t length = recvmsg(channel, &whole, MSG_DONTWAIT);
    bool is_whole = length == (ssize_t)size && !(whole.msg_flags & MSG_TRUNC);
    *socket = -1;
    if (length < 0 || control.header.cmsg_len != CMSG_LEN(sizeof *socket))
        return is_whole;
    memcpy(socket, CMSG_DATA(&control.header), sizeof *socket);
    if (is_whole)
        fcntl(*socket, F_SETFD, FD_CLOEXEC);
    else
        close(*socket);
    return is_whole;
}

int handover_connect(int channel) {
    int pair[2];
    if (!socket_pair(SOCK_STREAM, pair))
        return -1;
    bool sent = handover_send(channel, "", 1, pair[1]);
    int error = errno;
    close(pair[1]);
    if (!sent)
        close(pair[0]);
    errno = error;
    return sent ? pair[0] : -1;
}
