#include "client/tui/screens/game/losses.h"

#include "client/tui/widgets/splits.h"

enum { WORDY_FROM = 50 };

static Attr attr_of_loss(const Loss *loss) {
    return attr(loss->kind == LOSS_WRONG_TURN ? STYLE_RED : STYLE_AMBER);
}

static void draw_loss(Pen pen, const Loss *loss, uint32_t index) {
    const char *name = splits_loss_name(loss->kind, pen.width);
    bool wordy = pen.width >= WORDY_FROM, is_turn = loss->kind == LOSS_WRONG_TURN;
    pen_write_right(&pen, attr(STYLE_PLAIN), split_span_text(loss->lost_ms).text);
    pen_printf(&pen, attr_of_loss(loss), " %u ", index + 1);
    pen_printf(&pen, attr(STYLE_PLAIN), " %s", name);
    if (wordy)
        pen_printf(&pen, attr(STYLE_FAINT), " at %s", duration_exact(loss->at_ms).text);
    if (wordy && is_turn)
        pen_printf(&pen, attr(STYLE_FAINT), ", %u steps wasted", loss->steps);
}

void losses_draw(Rect *area, const Review *review) {
    if (!review)
        return;
    if (review->wrong_turns + review->hesitations + review->late_ms == 0) {
        draw_paragraph(area, attr(STYLE_GOOD), "A perfect run!");
        return;
    }
    splits_draw_losses(area, review);
    uint32_t listed = min_u32(review->worst_count, (uint32_t)area->height);
    for (uint32_t i = 0; i < listed; i++)
        draw_loss(pen_next_row(area), &review->worst[i], i);
}

void losses_mark(const Ui *ui, const MazeLayout *layout, const Review *review) {
    /* If two losses share a cell, the larger is drawn last and so shows. */
    for (uint32_t i = review ? review->worst_count : 0; i-- > 0;)
        maze_view_mark(layout, ui->camera, &ui->client.race.maze, review->worst[i].cell,
                       attr_of_loss(&review->worst[i]), formatted(" %u ", i + 1).text);
}

Cell losses_cell_of_key(const Ui *ui, const Review *review, Key key) {
    if (!review || key < '1' || key >= '1' + review->worst_count ||
        keymap_action(ui->keymap, key, ui->role->results->claims) != ACTION_NONE)
        return NO_CELL;
    return review->worst[key - '1'].cell;
}
