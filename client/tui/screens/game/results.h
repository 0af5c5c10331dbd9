/* What the results screens of all modes have in common. */
#pragma once

#include "client/tui/screens/common/ui.h"

/* Says whether the game was saved and ranked, or why not, on rows cut off the top of `area`. */
void results_draw_saving(Rect *area, const Client *client);

/* Says what the label "ssh" means for a time, if any racer has it, and tells of an outage. */
void results_draw_timing_notes(Rect *area, const Results *results);

/* Returns a sentence, for settings that are unranked. */
const char *settings_why_unranked(const SettingsPatch *settings);

/* The shortest route is hidden in fog, and while an event's maze can still be played. */
bool results_show_route(const Ui *ui);

/* Draws the maze with our path against the shortest, scrolled so that `cell` shows. With NO_CELL it
 * stays where the player left it. */
MazeLayout results_draw_maze(Ui *ui, Rect area, Cell cell);

/* Handles scrolling, the rematch, leaving, the leaderboards and the replay. */
void results_act(Ui *ui, Action action);

/* Notes how to race this maze again, and how to watch its replay. */
void results_write_exit_note(Ui *ui);
