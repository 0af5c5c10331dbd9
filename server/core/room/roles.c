#include "server/core/room/roles.h"

static CoopRole other_role(CoopRole role) {
    return role == EXPLORER ? NAVIGATOR : EXPLORER;
}

static Seat *racer_other_than(const Room *room, const Seat *seat) {
    for (size_t i = 0; i < room->seat_count; i++)
        if (room->seats[i] != seat && !room->seats[i]->spectating)
            return room->seats[i];
    return NULL;
}

Refusal roles_check(const Room *room, const char *role, Problem *problem) {
    CoopRole wanted;
    if (!role)
        return NO_REFUSAL;
    if (!room->settings.mode->has_roles)
        return (Refusal){ERROR_BAD_ROLE, "this room is for races, which have no roles"};
    if (!role_named(role, &wanted, problem))
        return (Refusal){ERROR_BAD_ROLE, problem->text};
    const Seat *partner = racer_other_than(room, NULL);
    if (room->racer_count == 1 && partner && partner->chose_role && partner->role == wanted) {
        problem_set(problem, "%s has chosen to be the %s: take the other role",
                    partner->player->name, ROLE_NAMES[wanted]);
        return (Refusal){ERROR_ROLE_TAKEN, problem->text};
    }
    return NO_REFUSAL;
}

void roles_give(Seat *seat, const char *role) {
    Seat *partner = racer_other_than(seat->room, seat);
    Problem unused;
    seat->role = partner ? other_role(partner->role) : EXPLORER;
    seat->chose_role = role && role_named(role, &seat->role, &unused);
    if (partner && partner->role == seat->role) {
        partner->role = other_role(seat->role);
        partner->chose_role = false;
    }
}

void roles_deal(Room *room) {
    Seat *first = racer_other_than(room, NULL), *second = racer_other_than(room, first);
    if (first && second)
        second->role = other_role(first->role);
}

void roles_swap(Room *room) {
    if (!room->settings.mode->has_roles || room->racer_count < ROLE_COUNT)
        return;
    for (size_t i = 0; i < room->seat_count; i++) {
        room->seats[i]->role = other_role(room->seats[i]->role);
        room->seats[i]->chose_role = false;
    }
}
