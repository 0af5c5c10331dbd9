#include "client/tui/screens/common/view.h"

enum { LEAST_SCROLL = 3, SCROLLS_IN_A_VIEW = 6 };

/* These describe the last frame. Of its maze, only the size is kept. */
static Maze shape;
static Rect place;
static MazeLayout shown;

MazeLayout view_frame(Zoom zoom, Camera *camera, const Maze *maze, Rect area, Cell cell) {
    shape = (Maze){.width = maze->width, .height = maze->height};
    place = area;
    shown = maze_view_layout_with_map(maze, area, zoom);
    camera_follow(camera, &shown, maze, camera->looks_around ? NO_CELL : cell);
    if (camera->looks_around)
        draw_line(&shown.panel, attr(STYLE_SELECTED), " Looking around ");
    return shown;
}

bool view_scrolls(void) {
    return shown.scrolls;
}

void view_scroll(Camera *camera, Action action) {
    int cells = clamp_int(camera->across / SCROLLS_IN_A_VIEW, LEAST_SCROLL, camera->across);
    camera->x += cells * ((action == ACTION_RIGHT) - (action == ACTION_LEFT));
    camera->y += cells * ((action == ACTION_DOWN) - (action == ACTION_UP));
}

/* Going back to the drawing that auto chooses is going back to auto, for the mazes to come. */
static void switch_zoom(Ui *ui) {
    Zoom other = shown.zoom == ZOOM_LARGE ? ZOOM_COMPACT : ZOOM_LARGE;
    ui->zoom = other == maze_view_layout(&shape, place, ZOOM_AUTO).zoom ? ZOOM_AUTO : other;
    shown = maze_view_layout(&shape, place, other); /* The next key may come before a frame. */
}

/* Only a key ends looking around, so a direction that is meant for the camera never steers. */
bool view_act(Ui *ui, Camera *camera, Action action) {
    if (action == ACTION_ZOOM)
        switch_zoom(ui);
    else if (camera->looks_around && action <= ACTION_RIGHT)
        view_scroll(camera, action);
    else if (camera->looks_around && (action == ACTION_LOOK || action == ACTION_BACK))
        camera->looks_around = false;
    else if (action == ACTION_LOOK && shown.scrolls)
        camera->looks_around = true;
    else if (action == ACTION_LOOK)
        ui_toast(ui, "the whole maze is in view, so there is no need to look around");
    else
        return false;
    return true;
}

void view_add_hints(const Camera *camera, Hints *hints) {
    if (camera->looks_around) {
        *hints = (Hints){0};
        hints_add(hints, ACTION_LOOK, "stop looking");
        hints_add(hints, ACTION_DOWN, "scroll");
    } else if (shown.scrolls) {
        hints_add(hints, ACTION_LOOK, "look around");
    }
    if (shown.scrolls || shown.zoom == ZOOM_COMPACT)
        hints_add(hints, ACTION_ZOOM, "zoom");
}
