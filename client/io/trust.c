#include "client/io/trust.h"

#include <string.h>
#include <strings.h>

#include "client/io/known_servers.h"

bool trust_parse_address(const char *text, uint16_t default_port, Address *address) {
    static const char SAFE[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.:_-";
    Problem unused;
    return address_parse(text, default_port, address, &unused) &&
           !address->host[strspn(address->host, SAFE)] && address->host[0] != '-';
}

bool trust_is_first(const Trust *trust, const Address *address) {
    return address->port == trust->first.port && strcasecmp(address->host, trust->first.host) == 0;
}

bool trust_find_address(const Trust *trust, const Destination *destination, Address *address,
                        Problem *problem) {
    const Address *first = &trust->first;
    const char *fingerprint = destination->fingerprint.text;
    *address = *first;
    if (!destination->address[0] || first->transport == TRANSPORT_KIOSK)
        return true;
    Address named;
    Problem unused;
    if (!trust_parse_address(destination->address, DEFAULT_PORT, &named) ||
        (fingerprint[0] && !fingerprint_parse(fingerprint, &named.fingerprint, &unused)))
        return problem_set(problem,
                           "the server named another, '%.80s', with a bad address or fingerprint",
                           destination->address);
    if (trust_is_first(trust, &named))
        return true;
    if (trust->has_left_machine && address_is_loopback(&named))
        return problem_set(problem,
                           "the server named another at %.80s, which is this machine. Its host "
                           "must give each server a --server-address that players can reach",
                           destination->address);
    /* Plain TCP leaves this machine only if the user's own connection did. */
    bool leaves_machine = address_is_loopback(first) && !address_is_loopback(&named);
    named.transport = trust->has_used_tls || leaves_machine ? TRANSPORT_TLS : TRANSPORT_PLAIN;
    named.must_be_remote = trust->has_left_machine;
    *address = named;
    return true;
}

/* A reconnection is held to the first certificate, even if that could not be pinned on the disk. */
static bool check_first(Trust *trust, const Fingerprint *shown, bool is_signed, Problem *problem) {
    Fingerprint *before = &trust->first_fingerprint;
    if (shown->text[0] && strcmp(shown->text, before->text) == 0)
        return true;
    if (!shown->text[0] || (before->text[0] && !is_signed))
        return problem_set(
            problem,
            "the certificate of %s has changed during the game, so someone may be posing as it",
            address_format(&trust->first).text);
    *before = *shown;
    return known_servers_trust(&trust->first, shown, is_signed, problem);
}

const Fingerprint *trust_wanted(const Trust *trust, const Address *address) {
    return address->fingerprint.text[0] && !trust_is_first(trust, address)
               ? &address->fingerprint
               : &trust->first_fingerprint;
}

static bool check_other(const Trust *trust, const Address *address, const Fingerprint *shown,
                        bool is_signed, Problem *problem) {
    const Fingerprint *wanted = trust_wanted(trust, address);
    return (shown->text[0] && strcmp(shown->text, wanted->text) == 0) ||
           (is_signed && !address->fingerprint.text[0]) ||
           problem_set(problem,
                       "the certificate of %.80s is not the one that the server which named it "
                       "gave, so someone may be posing as it. Nothing was sent",
                       address_format(address).text);
}

bool trust_check(Trust *trust, const Address *address, const Conn *conn, Problem *problem) {
    Fingerprint shown = conn_fingerprint(conn);
    bool is_signed = conn_is_signed(conn);
    if (address_wants_tls(address) &&
        !(trust_is_first(trust, address) ? check_first(trust, &shown, is_signed, problem)
                                         : check_other(trust, address, &shown, is_signed, problem)))
        return false;
    Address remote = conn_remote_address(conn);
    trust->has_left_machine |= !address_is_loopback(&remote);
    trust->has_used_tls |= address_wants_tls(address);
    return true;
}
