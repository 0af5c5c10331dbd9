#include "render/narration.h"

#include "render/prose.h"
#include "render/ruins_prose.h"

static const struct {
    const char *event, *news;
} CUES[CUE_LAST_TURN] = {
    [CUE_LOOK] = {"look", ""},
    [CUE_REFUSED] = {"refused", ""},
    [CUE_LEVER] = {"lever", "Chains rattle in the walls: the lever has moved."},
    [CUE_FLARE] = {"flare", "A flare bursts overhead, and your partner sees you."},
};

Narration narrate(const Game *game, Cue cue) {
    const Journey *journey = &game->journey;
    Narrator narrator = narrator_for(&game->quest, &game->maze, journey->place.cell);
    Narration narration = {0};
    if (cue == CUE_LAST_TURN) {
        narration.event = TURN_NAMES[journey->last_turn.kind];
        prose_turn(&narrator, journey->last_turn, &narration.news);
    } else {
        narration.event = CUES[cue].event;
        buffer_add_text(&narration.news, CUES[cue].news);
    }
    prose_room(&narrator, &narration.text);
    Senses senses = ruins_sense(&game->quest, &game->maze, journey->place.cell);
    if (journey->place.cell != game->maze.exit)
        ruins_prose_senses(&senses, &narration.now);
    prose_now(&narrator, &journey->place, &narration.now);
    return narration;
}

void narration_free(Narration *narration) {
    buffer_free(&narration->news);
    buffer_free(&narration->text);
    buffer_free(&narration->now);
}
