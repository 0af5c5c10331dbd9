// The shapes of the JSON routes' answers, for the type check. See docs/reference/web-api.md.
// A flag that is false, and a list that is empty, may be missing.

/** @typedef {{parts: string[], query: URLSearchParams}} Route */

/**
 * Each file in pages/ exports one, as `show`. The signal aborts when the visitor leaves the page.
 * @typedef {(root: HTMLElement, route: Route, signal: AbortSignal) => Promise<void>} Show
 */

/**
 * @template Item
 * @typedef {{items: Item[], total?: number, hasMore: boolean}} List
 */

/**
 * @typedef {{date: number, join: string, ssh?: string, records: boolean,
 *   play?: boolean}} ServerInfo
 */

/**
 * @typedef {object} MazeOptions
 * @property {string} [preset]
 * @property {string} [algorithm]
 * @property {number} [width]
 * @property {number} [height]
 * @property {number} [loops]
 * @property {string} [ends]
 * @property {number} [route_min]
 * @property {number} [route_max]
 */

/**
 * @typedef {object} Settings
 * @property {string} [mode]
 * @property {boolean} [daily]
 * @property {MazeOptions} [maze]
 * @property {number} step_ms
 * @property {number} [fog]
 * @property {number} lag_allowance_ms
 * @property {number} [time_limit_s]
 */

/**
 * @typedef {object} RoomSummary
 * @property {string} code
 * @property {string} [host_name]
 * @property {boolean} [host_bot]
 * @property {string} phase
 * @property {number} racers
 * @property {number} spectators
 * @property {boolean} [locked]
 * @property {boolean} [rated]
 * @property {Settings} settings
 */

/**
 * It has one of `preset`, `id` and `day`.
 * @typedef {object} Board
 * @property {string} [preset]
 * @property {string} [id]
 * @property {string} [day]
 * @property {string} mode
 * @property {number} step_ms
 * @property {number} fog
 * @property {number} lag_allowance_ms
 * @property {boolean} [bots]
 * @property {boolean} [average] with `preset`: its rows are averages of five
 */

/** @typedef {{board: Board, total: number, leader: string, time_ms: number}} BoardSummary */

/**
 * @typedef {{run: string, date: number, board: Board, racers: number, winner: string,
 *   bot?: boolean, ghost?: boolean, time_ms: number}} RecentGame
 */

/**
 * @typedef {object} BoardRow
 * @property {number} place
 * @property {string} name
 * @property {string} [partner]
 * @property {number} time_ms
 * @property {string} run
 * @property {number} date
 * @property {boolean} [was_paused]
 * @property {string} [why_flagged]
 * @property {boolean} [over_ssh]
 * @property {{time_ms?: number, dropped: boolean, run?: string}[]} [runs] the five of an average
 */

/**
 * @typedef {object} BoardPage
 * @property {Board} board
 * @property {number} total
 * @property {BoardRow[]} rows
 * @property {BoardRow[]} own the row of the player who was named, if they have one
 * @property {number} [closes_at]
 * @property {string} [maze]
 */

/**
 * @typedef {object} HistoryRow
 * @property {boolean} [held]
 * @property {boolean} [struck]
 * @property {boolean} [over_ssh]
 * @property {string} run
 * @property {number} date
 * @property {Board} board
 * @property {boolean} [ranked]
 * @property {string} [maze] missing while it is secret
 * @property {string} status
 * @property {number} [time_ms]
 * @property {number} par_ms
 * @property {number} [place]
 * @property {number} out_of
 * @property {{id: string, name: string, title: string, disqualified: object[]}} [event]
 * @property {number} [folded] how many restarts the row stands for, if several
 */

/** @typedef {{name: string, total: number, games?: number, rows: HistoryRow[]}} History */

/**
 * @typedef {object} EventSummary
 * @property {string} id
 * @property {string} name
 * @property {string} format a key of FORMATS
 * @property {"upcoming" | "open" | "closing" | "closed"} state
 * @property {number} opens
 * @property {number} [closes]
 * @property {number} entrants
 * @property {{name: string}[]} [leaders]
 * @property {number} [leaders_total]
 * @property {string} [season]
 * @property {number} [due]
 */

/**
 * @typedef {object} Plan
 * @property {EventSummary["format"]} format
 * @property {boolean} [bots]
 * @property {boolean} [has_roster]
 * @property {boolean} [invitations]
 * @property {string} [description]
 * @property {boolean} [unlisted]
 * @property {boolean} [sign_up]
 * @property {Settings} settings
 * @property {number} [mazes]
 * @property {number} [attempts]
 * @property {boolean} [same_maze]
 * @property {boolean} [hide_times]
 * @property {number[]} [heats]
 * @property {number[]} [points]
 * @property {number} [check_in_s]
 * @property {number} [best_of]
 * @property {number} [no_show_s]
 * @property {boolean} [third_place]
 * @property {boolean} [final_reset]
 * @property {number} [rounds]
 * @property {string} [qualifier]
 * @property {number} [qualify]
 * @property {number} [spectator_delay_s]
 */

/** @typedef {{date: number, text: string, by: string}} EventChange */

/** @typedef {{time_ms?: number, run?: string, place?: number}} StageResult */

/**
 * @typedef {object} Standing
 * @property {number} [place]
 * @property {string} name
 * @property {number} attempts
 * @property {number} [finishes]
 * @property {number} [total_ms]
 * @property {number} [points]
 * @property {string} [note]
 * @property {number} [buchholz]
 * @property {StageResult[]} [stages]
 * @property {boolean} [over_ssh]
 */

/** @typedef {{starts: number, over?: boolean, live?: boolean}} Heat */
/** @typedef {{title: string, first: number, count: number}} Round */

/**
 * @typedef {object} Side
 * @property {string} [name]
 * @property {number} [seed]
 * @property {number} [wins]
 * @property {boolean} [checked_in]
 * @property {boolean} [bye]
 * @property {string} [awaits]
 */

/**
 * @typedef {object} Section
 * @property {string} title
 * @property {Round[]} rounds
 * @property {string} [prize]
 * @property {number} [place]
 * @property {string} [winner]
 */

/**
 * @typedef {object} Match
 * @property {string} title
 * @property {number} round
 * @property {Side[]} sides
 * @property {number} [winner]
 * @property {boolean} [walkover]
 * @property {string} [note]
 * @property {boolean} [live]
 * @property {number} [due]
 */

/**
 * @typedef {object} EventPage
 * @property {EventSummary} summary
 * @property {Plan} plan
 * @property {string} commitment
 * @property {string} [secret]
 * @property {boolean} [hidden]
 * @property {Standing[]} standings
 * @property {EventChange[]} [changes]
 * @property {Heat[]} [heats]
 * @property {Match[]} [matches]
 * @property {Section[]} [sections]
 */

/**
 * @typedef {object} EventRun
 * @property {string} run
 * @property {string} name
 * @property {string} title
 * @property {number} date
 * @property {"running" | "finished" | "unfinished" | "interrupted" | "disqualified"} status
 * @property {number} [time_ms]
 * @property {string} [reason]
 * @property {boolean} [over_ssh]
 */

export {};
