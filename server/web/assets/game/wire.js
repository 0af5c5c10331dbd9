// The types of what the server sends, as these pages read it. See docs/reference/protocol.md.

/**
 * @typedef {[string, ...any[]]} Message
 * @typedef {{code: string, message: string}} Notice
 * @typedef {{player: number, name: string, letter: string, colour: number, bot?: boolean,
 *   ghost?: boolean, over_ssh?: boolean}} Badge
 * @typedef {Badge & {ready?: boolean, away?: boolean, role?: string, wins?: number,
 *   score?: number, briefing?: string, wants_rivals?: boolean}} Seat
 * @typedef {Badge & {place: number, wins: number, score: number}} ScoreRow
 * @typedef {{step_ms: number, fog: number, lag_allowance_ms: number, time_limit_ms: number}} Rules
 * @typedef {{status: string, place?: number, time_ms?: number}} Standing
 * @typedef {[racer: number, cell: number | null]} Sighting
 * @typedef {{width: number, height: number, start?: number, exit: number}} Outline
 */

/**
 * @typedef {object} RoomInfo
 * @property {string} code
 * @property {"lobby" | "preparing" | "countdown" | "racing" | "results"} phase
 * @property {number} phase_left_ms
 * @property {number} round
 * @property {number} host a player's number, or 0
 * @property {{mode: string, players?: number, step_ms: number, fog?: number,
 *   first_to?: number, finish_window_s?: number, auto_window?: boolean, countdown_s?: number,
 *   daily?: boolean, average?: boolean, private?: boolean, open_fog?: boolean,
 *   show_explorer?: boolean, time_limit_s?: number,
 *   maze?: {preset?: string, width?: number, height?: number, algorithm?: string, loops?: number,
 *   ends?: string}}} settings
 * @property {(Seat & {rating?: number})[]} seats
 * @property {boolean} [rated]
 * @property {boolean} [ranked]
 * @property {boolean} [locked]
 * @property {boolean} [seed_chosen]
 * @property {number} spectators
 * @property {{race: number, over?: boolean, continues?: boolean}} [match]
 * @property {{id: string, name: string, format: string, title: string, stage: number, due?: number,
 *   spectator_delay_s?: number}} [event]
 */

/**
 * @typedef {{round: number, rules: Rules, racers: Badge[]}} Start what `go` and `quest` share
 * @typedef {Start & Outline & {elapsed_ms: number, walls?: Uint8Array, par_ms?: number,
 *   standings: Standing[], others: Sighting[], you?: number}} Go
 * @typedef {{index: number, of: number, time_ms: number}} Split
 * @typedef {{is_record?: boolean, name: string, time_ms: number, inputs: Uint8Array}} Ghost
 * @typedef {{splits: {best_ms: number, segment_ms: number}[], record_ms?: number,
 *   ghosts: Ghost[]}} Targets
 * @typedef {{runs: {time_ms?: number, dropped?: boolean}[], over?: boolean, time_ms?: number,
 *   rank?: number, personal_best?: boolean}} Average
 * @typedef {Badge & Standing & {steps: number, cell: number, score: number, guest?: boolean,
 *   rank?: number, personal_best?: boolean, held?: boolean,
 *   rating?: {before: number, rating: number, tier: string, provisional?: boolean}}} Result
 * @typedef {{par_ms: number, cancelled?: boolean, walls?: Uint8Array, racers: Result[],
 *   run?: string, unsaved?: string, ranked?: boolean, why_unranked?: string, elapsed_ms: number,
 *   why_unrated?: string, match?: {over?: boolean, rows: ScoreRow[]}, maze?: string,
 *   board?: import("../lib/types.js").Board, secret_until?: number, was_paused?: boolean,
 *   average?: Average, outage_ms?: number}} Results
 */

/**
 * @typedef {{kind: string, name: string, cell: number, direction?: number, beat?: number}} Feature
 * @typedef {{rune: string, one: string, two: string, three: string}} RuneRow
 * @typedef {Outline & {walls: Uint8Array, features: Feature[], trail?: Uint8Array,
 *   runes?: RuneRow[]}} Chart the old map of the ruins has no `start`
 * @typedef {{elapsed_ms: number, paused?: boolean, penalty_ms: number, turns: number,
 *   flares: number, open?: string, explorer?: number, strikes?: number,
 *   cleared?: number}} Journey
 * @typedef {{rubble: number, holes: number, seal: number, snores: number, pick?: boolean,
 *   bone?: boolean, report: string}} RuinsScene
 * @typedef {{event: string, news?: string, text?: string, now?: string, keys?: number,
 *   seq?: number, exits?: number, report?: string, ruins?: RuinsScene,
 *   barriers?: {direction: number, colour: string, passable?: boolean}[]}} Scene
 */

/**
 * @typedef {Scene & {at_ms: number, open?: string, turns: number, penalty_ms: number,
 *   strikes?: number, cleared?: number}} Moment
 * @typedef {Standing & {name: string, bot?: boolean, ghost?: boolean, guest?: boolean,
 *   over_ssh?: boolean, steps: number,
 *   letter: string, colour: number, disqualified?: string, struck?: string,
 *   why_flagged?: string}} Player
 * @typedef {{wrong_turns: number, wrong_turns_ms: number, hesitations: number,
 *   hesitations_ms: number, late_ms: number, worst?: {kind: string, cell: number}[]}} Review
 * @typedef {{cells: number[], at_ms: number[], ended_ms?: number, wrong_steps: number[],
 *   review?: Review}} Track
 * @typedef {Outline & {run: string, date: number, mode: string, rules: Rules, counted: boolean,
 *   event?: {id: string, name: string, title: string},
 *   maze: string, players: Player[], walls: number[], par_ms: number, length_ms: number,
 *   route: number[], tracks: Track[], outage_ms?: number,
 *   features?: Feature[], story?: Moment[], level?: number, runes?: RuneRow[]}} Playback
 */

export {};
