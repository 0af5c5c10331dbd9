#include "server/core/matchmaking/stand_ins.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "server/core/room/members.h"

bool stand_ins_may_be_ghosts(const Settings *settings) {
    Leaderboard board = leaderboard_of_game(settings, &settings->maze.spec, 0);
    return strcmp(leaderboard_key(&board).text, GHOST_RACE_BOARD) == 0;
}

static Rival ghost_of(const StoredGhost *stored) {
    Rival ghost = {.steps = mem_array(stored->step_count, sizeof(Step)),
                   .step_count = stored->step_count};
    memcpy(ghost.steps, stored->steps, stored->step_count * sizeof(Step));
    text_copy(ghost.name, sizeof ghost.name, stored->name);
    return ghost;
}

/* The first bot is nearest the player's level. The second is slower, and the third is faster. */
void stand_ins_add(Room *room, PlayerTable *players, const GhostSearch *found) {
    static const int OFFSETS[MOST_STAND_INS] = {0, -1, 1};
    int level = (int)(found->level_ms ? level_near(found->level_ms) : LEVEL_EASY);
    if (found->maze)
        text_copy(room->ghost_maze.text, sizeof room->ghost_maze.text, found->maze);
    for (uint32_t i = 0; i < MOST_STAND_INS; i++) {
        Rival rival = {0};
        if (i < found->ghost_count)
            rival = ghost_of(&found->ghosts[i]);
        else
            rival.profile = profile_of_level((BotLevel)clamp_int(
                level + OFFSETS[i - found->ghost_count], LEVEL_EASY, LEVEL_EXPERT));
        rival.for_one_race = true;
        members_add_rival(room, players, rival);
    }
}
