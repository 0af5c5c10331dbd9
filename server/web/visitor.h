/* A connection's life: its stages, their time limits, and its share of the budget for output. */
#pragma once

#include "server/web/state.h"

/* It awaits its first request. */
Visitor *visitor_new(Web *web, const Address *address);

/* Nothing more is done for it. Its socket is closing. */
void visitor_give_up(Visitor *visitor);

/* Once its socket has gone. */
void visitor_free(Visitor *visitor);

/* Starts the stage's time limit afresh. One that is dropped stays so. */
void visitor_enter(Visitor *visitor, VisitStage stage);

/* Call after adding to its outbox. It may drop this visitor or others, but frees none, and does not
 * call the pump. */
void visitor_send(Visitor *visitor);

/* Call after taking from its outbox. */
void visitor_note_progress(Visitor *visitor);

/* Closes it in a later turn, once the kernel has sent what it holds. */
void visitor_dismiss(Visitor *visitor);

/* Cuts it off. One at the door is freed at once, any other in a later turn. */
void visitor_drop(Visitor *visitor, DropReason reason);
