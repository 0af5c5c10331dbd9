// What the pages need to know about a mode. modes/table.js has a row for each.

/** @import { Leaf } from "../lib/dom.js" */
/** @import { Goal, Overlay } from "../canvas/maze_view.js" */
/** @import { Sign } from "../canvas/icons.js" */
/** @import { Game } from "./game.js" */
/** @import { Entry } from "./ranking.js" */
/** @import { Recording } from "./recording.js" */
/** @import { Badge, RoomInfo, Start } from "./wire.js" */

/**
 * @typedef {object} Mode
 * @property {string} title
 * @property {string} [team] what a leaderboard calls an entry that is not one player
 * @property {boolean} allowsFog
 * @property {boolean} [hasLevels] whether its presets are the levels of the ruins
 * @property {string} layout the style sheet's `data-game`
 * @property {string} startMessage the type of the message that starts a live game
 * @property {new (start: Start, mode: Mode) => Game} Game follows a live game's messages
 * @property {new (racers: Badge[], onChoose?: (racer: number) => void) => Panel} Panel
 * @property {Goal} goal
 * @property {[title: string, detail: string]} hidden what to say while the maze is secret
 * @property {{live: [Sign, string][], replay: [Sign, string][]}} legends
 * @property {number} mostWalkers only this many of the first players move through the maze
 * @property {boolean} hasShortestRoute whether a replay draws the shortest route
 * @property {{colour?: string, tailCells: number, replayWidth: number,
 *   replayOpacity: number}} trail
 * @property {(game: any) => Headline} headline is given its own mode's Game, as is the next
 * @property {(game: any) => Overlay} [liveOverlay]
 * @property {(recording: Recording, ms: number) => Overlay} [replayOverlay]
 * @property {(recording: Recording, racer: number) =>
 *   {who: Leaf[], effort: string[]}} summarise one racer's whole run
 */

/** @typedef {{label: string, words: Leaf[], detail?: string}} Headline */

/**
 * The panel beside the maze.
 * @typedef {object} Panel
 * @property {HTMLElement} element
 * @property {string} title
 * @property {string} [hint] follows the title in a replay
 * @property {(game: any, info: RoomInfo) => void} showLive is given its own mode's Game
 * @property {(recording: Recording, ms: number, ranking: Entry[], chosen: number) =>
 *   void} showReplay
 */

export {};
