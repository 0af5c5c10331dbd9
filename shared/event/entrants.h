/* The facts that change who takes part. Each has a check and an effect, for apply.c's table. */
#pragma once

#include "event/event.h"

bool entrants_check_known(const Event *event, const char *name, Problem *problem);

bool entrants_may_enter(const Event *event, const Fact *fact, Problem *problem);
void entrants_enter(Event *event, const Fact *fact);

bool entrants_may_add(const Event *event, const Fact *fact, Problem *problem);
void entrants_add(Event *event, const Fact *fact);

bool entrants_may_withdraw(const Event *event, const Fact *fact, Problem *problem);
void entrants_withdraw(Event *event, const Fact *fact);

/* For `excluded` and `readmitted`. */
bool entrants_may_judge(const Event *event, const Fact *fact, Problem *problem);
void entrants_judge(Event *event, const Fact *fact);

/* For `held` and `released`. */
bool entrants_may_hold(const Event *event, const Fact *fact, Problem *problem);
void entrants_hold(Event *event, const Fact *fact);

bool entrants_may_watch(const Event *event, const Fact *fact, Problem *problem);
void entrants_watch(Event *event, const Fact *fact);

/* Whether this organiser was shown a run before the close, and so cannot enter. */
bool entrants_has_watched(const Event *event, const char *name);

/* Draws a bracket that has not begun again, without those who have withdrawn. */
void entrants_redraw(Event *event, Date date);
