#include "server/core/session/peer.h"

#include <string.h>

#include "base/memory.h"
#include "protocol/codec.h"

static void on_hello_timeout(void *peer) {
    peer_fail(peer, ERROR_NO_HELLO, "no hello came in time");
}

static void release_address(Peer *peer) {
    peer->table->web_spectators -= peer->usage->remote.kind == PEER_WEB_SPECTATOR;
    peer->table->surplus -= peer->is_surplus;
    peer->is_surplus = false;
    peer->usage->queries_out -= peer->queries_out;
    address_usage_release(peer->usage);
}

void peer_set_remote(Peer *peer, const Remote *remote) {
    Runtime *runtime = peer->runtime;
    if (peer->usage)
        release_address(peer);
    peer->usage = address_usage_hold(runtime, &peer->table->addresses, remote);
    peer->table->web_spectators += remote->kind == PEER_WEB_SPECTATOR;
    peer->is_browser = remote->is_browser;
    peer->used_https = remote->used_https;
    peer->is_ssh = remote->is_ssh;
    peer->ssh_key.is_set = remote->ssh_key != NULL;
    if (remote->ssh_key)
        memcpy(peer->ssh_key.hash, remote->ssh_key, DIGEST_BYTES);
    peer->timeout.expire = on_hello_timeout;
    runtime_set_deadline(runtime, &peer->timeout,
                         (Millis)runtime->config.limits.hello_timeout_s * 1000);
}

Peer *peer_new(PeerTable *peers, uint64_t link, const Remote *remote) {
    Runtime *runtime = peers->runtime;
    Peer *peer = MEM_NEW(Peer);
    *peer = (Peer){
        .runtime = runtime,
        .table = peers,
        .id = slots_add(&peers->all, peer),
        .link = link,
        .handling = MSG_COUNT,
        .heard_at = runtime->now,
        .timeout.owner = peer,
    };
    peer_set_remote(peer, remote);
    return peer;
}

void peer_free(Peer *peer) {
    peer_close(peer);
    slots_remove(&peer->table->all, peer->id);
    release_address(peer);
    reader_reset(&peer->reader);
    delta_writer_free(&peer->deltas);
    buffer_free(&peer->held);
    buffer_free(&peer->output);
    free(peer);
}

void peer_await_flush(Peer *peer) {
    PeerTable *peers = peer->table;
    if (peer->awaits_flush)
        return;
    peer->awaits_flush = true;
    peers->to_flush =
        mem_grow(peers->to_flush, peers->flush_count, &peers->flush_capacity, sizeof(SlotId));
    peers->to_flush[peers->flush_count++] = peer->id;
}

void peer_write(Peer *peer, const uint8_t *bytes, size_t length) {
    if (!peer || peer->closing)
        return;
    buffer_append(&peer->output, bytes, length);
    peer->table->unflushed_bytes += length;
    peer_await_flush(peer);
}

void peer_send_encoded(Peer *peer, Blob message) {
    if (peer && peer->takes_deltas)
        message = delta_shorten(&peer->deltas, &peer->table->deltas, message);
    peer_write(peer, message.bytes, message.length);
}

static void send_renamed(Peer *peer, const Message *message, bool renames) {
    if (!peer || peer->closing)
        return;
    size_t before = peer->output.length;
    message_encode_renamed(message, renames ? &peer->runtime->renames : NULL, &peer->output);
    if (delta_applies_to(message->type) && peer->takes_deltas) {
        Blob whole = {peer->output.bytes + before, peer->output.length - before};
        Blob sent = delta_shorten(&peer->deltas, &peer->table->deltas, whole);
        memmove(peer->output.bytes + before, sent.bytes, sent.length);
        peer->output.length = before + sent.length;
    }
    peer->table->unflushed_bytes += peer->output.length - before;
    peer_await_flush(peer);
}

void peer_send(Peer *peer, const Message *message) {
    send_renamed(peer, message, true);
}

void peer_send_with_former_names(Peer *peer, const Message *message) {
    send_renamed(peer, message, false);
}

void peer_send_error(Peer *peer, ErrorCode code, Error error) {
    if (!peer || peer->closing)
        return;
    peer->runtime->totals.refusals[code]++;
    error.code = ERROR_NAMES[code];
    peer_send(peer, &(Message){MSG_ERROR, .error = error});
}

void peer_refuse_with(Peer *peer, ErrorCode code, Error error) {
    if (peer->handling != MSG_COUNT)
        error.about = MESSAGE_SCHEMAS[peer->handling].name;
    peer_send_error(peer, code, error);
    peer->new_faults++;
}

void peer_refuse(Peer *peer, ErrorCode code, const char *sentence) {
    peer_refuse_with(peer, code, (Error){.message = sentence});
}

bool peer_passes(Peer *peer, Refusal refusal) {
    if (refusal.code)
        peer_refuse(peer, refusal.code, refusal.message);
    return !refusal.code;
}

void peer_fail(Peer *peer, ErrorCode code, const char *sentence) {
    peer_refuse_with(peer, code, (Error){.message = sentence, .fatal = true});
    peer_close(peer);
}

void peer_close(Peer *peer) {
    if (peer->closing)
        return;
    peer->closing = true;
    peer_await_flush(peer);
    runtime_cancel_deadline(peer->runtime, &peer->timeout);
    runtime_cancel_deadline(peer->runtime, &peer->retry);
    if (peer->on_close)
        peer->on_close(peer);
}

void peer_retry_held(Peer *peer) {
    if (peer && !peer->closing && peer->held.length > 0)
        runtime_set_deadline(peer->runtime, &peer->retry, 0);
}

bool peer_is_trusted(const Peer *peer) {
    return peer->fingerprint.text[0] || peer->used_https || peer->is_ssh ||
           peer->usage->remote.is_loopback || peer->runtime->config.trusts_plain;
}
