/* The fact that gives an event a new plan, and which parts of a plan can still change. */
#pragma once

#include "event/event.h"

/* Appends the parts that a checked plan would change, such as "the title and the mazes". */
void edit_describe(const Event *event, const EventPlan *plan, Buffer *text);

/* Whether a checked plan would change how or whether a game that is waiting to start is played. */
bool edit_affects_games(const Event *event, const EventPlan *plan);

bool edit_check(const Event *event, const Fact *fact, Problem *problem);
void edit_apply(Event *event, const Fact *fact);
