// A spectator of a quest: the pair's journey, and the map if the room shows it.
import { framesFor } from "../../canvas/frames.js";
import { legend } from "../../canvas/legend.js";
import { MazeView } from "../../canvas/maze_view.js";
import { el } from "../../lib/dom.js";
import { pictureOf } from "../../watch/live_picture.js";
import { session } from "../session.js";

/**
 * @param {import("../../modes/coop.js").CoopGame} game
 * @param {AbortSignal} signal
 * @returns {import("./deck.js").Role}
 */
export function spectator(game, signal) {
  const [glider] = game.gliders;
  const panel = new game.mode.Panel(game.racers);
  const draw = framesFor((elapsedMs) => {
    glider.advance(elapsedMs);
    return (
      (game.maze !== null && view.draw(pictureOf(game, game.maze), elapsedMs)) || glider.isMoving
    );
  }, signal);
  const view = new MazeView(draw, signal, "watch");
  const [title, why] = game.mode.hidden;
  const cover = el("div.quest-cover", el("h2", title), el("p.muted", why));

  function update() {
    cover.hidden = game.maze !== null;
    view.element.hidden = !cover.hidden;
    if (session.room.info) panel.showLive(game, session.room.info);
    draw();
  }

  return {
    parts: [
      el("div.quest-map.panel", view.element, cover),
      el("div.quest-controls", panel.element),
    ],
    update,
    help: [legend(game.mode.legends.live, signal)],
  };
}
