/**
 * The wire protocol's types. The server leaves out any key that holds its default, so a missing
 * list is empty and a missing flag is false.
 */

// Sentences

/**
 * @typedef {{type: "text", key: string, args?: Record<string, Arg>}} Text
 * @typedef {{type: "name", id: string, name: string}} Name
 * @typedef {{reason: Text, value: number, sets?: boolean}} Term
 * @typedef {{type: "figure", value?: number, dice?: string, faces?: number[], terms?: Term[],
 *   odds?: number}} Figure
 * @typedef {string | number | Text | Name | Figure} Arg
 * @typedef {Text | string} Label
 * @typedef {Record<string, string | Record<string, string>>} Catalogue
 * @typedef {{id: string, seq: number, exchange: string, at: number, kind: string,
 *   args?: Record<string, Arg>, passed?: boolean, private?: boolean, undoes?: number[]}} Event
 */

// Forms

/**
 * @typedef {string | boolean | number | (string | number)[]} Value
 * @typedef {Record<string, Value>} Values
 * @typedef {Record<string, (string | boolean | number)[]>} When
 * @typedef {{value: string, label: Label, note?: Text, odds?: number, refusal?: Text,
 *   when?: When}} Option
 * @typedef {{name: string, label: Label, note?: Text, when?: When, advanced?: boolean}} AnyField
 * @typedef {AnyField & {type: "choice", options: Option[], default?: string}} Choice
 * @typedef {AnyField & {type: "choices", options: Option[], default?: string[],
 *   min?: number}} Choices
 * @typedef {AnyField & {type: "number", min: number, max: number, default: number}} NumberField
 * @typedef {AnyField & {type: "flag", default?: boolean}} Flag
 * @typedef {AnyField & {type: "line", default?: string}} Line
 * @typedef {AnyField & {type: "faces", count: number, sides: number}} Faces
 * @typedef {Choice | Choices | NumberField | Flag | Line | Faces} Field
 * @typedef {"turn" | "any" | "interrupt" | "gm"} Timing
 * @typedef {{id: string, kind: string, label: Text, timing: Timing, rank: number, actor?: string,
 *   fields?: Field[], note?: Text, refusal?: Text, suggested?: boolean}} Offer
 * @typedef {{id: string, title: Text, combatant?: string, fields?: Field[],
 *   deadline?: number}} Prompt
 */

// Views

/**
 * @typedef {Record<string, any>} Json
 * @typedef {"host" | "gm" | "player" | "spectator"} Role
 * @typedef {"tap" | "auto" | "typed"} Rolling
 * @typedef {{label: Label, value: number, max: number, path: string[]}} Gauge
 * @typedef {{label: Label, value: Arg}} Detail
 * @typedef {{value: number, reason?: string, lasting?: boolean}} Modifier
 * @typedef {{name: string, side: string, status: "up" | "out" | "dead",
 *   band: "unhurt" | "hurt" | "wounded" | "critical", conditions?: Label[], pc?: boolean,
 *   seat?: string, ref?: string, portrait?: string, revealed?: boolean,
 *   gauges?: Gauge[], modifiers?: Modifier[],
 *   controlled?: boolean, hidden?: boolean, details?: Detail[],
 *   bot?: boolean, notes?: string, labels?: string[], state?: Json, data?: Json}} Combatant
 * @typedef {{name: string, role: Role, rolling: Rolling, away?: string, links?: string[],
 *   delay?: number, ref?: string}} Seat
 * @typedef {{gauges?: Gauge[], details?: Detail[], warnings?: Text[]}} Summary
 * @typedef {Summary & {seat: string, name: string, portrait?: string, sheet?: Json}} Proposal
 * @typedef {{start: number, at: number, end?: number, published?: boolean}} FightListing
 * @typedef {{id: string, name: string, system: string, modules: string[],
 *   options: Record<string, Json>, clock: number}} Table
 * @typedef {{round: number, order: string[], turn?: string, decided?: boolean}} Fight
 * @typedef {{table: Table, seat: string, seats: Record<string, Seat>,
 *   combatants: Record<string, Combatant>, sheets: Record<string, Json>,
 *   offers: Record<string, Offer>, fight?: Fight, waiting?: {combatant?: string},
 *   proposals: Record<string, Proposal>, fights: Record<string, FightListing>,
 *   prompt?: Prompt, undo?: {id: string, label: Text, edits?: Text[]}, problems?: Text[]}} View
 * @typedef {{name: string, system: string, created: number, deleted?: number}} Listing
 * @typedef {{tables: Record<string, Listing>, deleted?: Record<string, Listing>,
 *   address?: string, lan?: string[]}} HostView
 * @typedef {{name: string, side?: string, sheet?: Json, state?: Json, count?: number,
 *   pc?: boolean, seat?: string, hidden?: boolean, notes?: string, ref?: string,
 *   portrait?: string}} Entry
 * @typedef {{version: string, system?: boolean, needs?: string[], presets?: string[],
 *   schemas?: Record<string, Json>, roster?: Entry[], parts?: Record<string, Json[]>}} PluginInfo
 */

// Actions

/**
 * @typedef {{values?: Values, modifier?: Modifier, force?: boolean}} Filling
 * @typedef {({type: "move", offer: string} & Filling)
 *   | ({type: "answer", prompt: string} & Filling)
 *   | {type: "chat", text: string, to?: string}
 *   | {type: "roll", dice: string, secret?: boolean}
 *   | {type: "set_seat", seat?: string, name?: string, rolling?: Rolling, away?: string | null}
 *   | {type: "start_fight" | "end_fight" | "clear_stack"}
 *   | {type: "next_turn", turn?: string}
 *   | {type: "give_turn" | "remove_combatant", combatant: string}
 *   | {type: "reorder", combatant: string, before?: string}
 *   | {type: "pass_time", seconds: number}
 *   | {type: "undo", undo: string}
 *   | {type: "add_combatants", entries?: Entry[], toml?: string}
 *   | {type: "edit_combatant", combatant: string, name?: string, side?: string, notes?: string,
 *       ref?: string | null, labels?: string[], modifiers?: Modifier[], sheet?: Json,
 *       state?: Json, data?: Json, portrait?: string | null}
 *   | {type: "reimport", combatant: string, entry: Entry}
 *   | {type: "propose", entry: Entry, warnings?: Text[]}
 *   | {type: "accept", proposal: string, combatant?: string}
 *   | {type: "dismiss", proposal: string}
 *   | {type: "publish", fight: string, published?: boolean}
 *   | {type: "show", combatant: string, hidden?: boolean, revealed?: boolean}
 *   | {type: "assign", combatant: string, seat?: string | null, pc?: boolean, bot?: boolean}
 *   | {type: "add_seat", name: string, role?: Exclude<Role, "host">, delay?: number,
 *       ref?: string}
 *   | {type: "invite" | "remove_seat", seat: string}
 *   | {type: "revoke", seat: string, link?: string}
 *   | {type: "configure", name?: string, modules?: string[], preset?: string, options?: Json}
 *   | {type: "create_table", name: string, system: string, preset?: string, language?: string}
 *   | {type: "open_table" | "delete_table" | "restore_table", table: string}
 *   | {type: "set_network", lan?: boolean, address?: string | null}} Action
 */

// From the server

/**
 * @typedef {{type: "welcome", role: Role, seq: number, view: any, events: Event[],
 *   older?: number}} Welcome
 * @typedef {{type: "delta", seq: number, patch: Json, events: Event[]}} Delta
 * @typedef {{type: "ack", id: string, seq: number, table?: string, seat?: string,
 *   token?: string}} Ack
 * @typedef {{type: "reject", code: string, message: string, text: Text, id?: string}} Reject
 * @typedef {{type: "presence", online: Record<string, number>}} Presence
 * @typedef {{type: "addresses", bases: string[]}} Addresses
 * @typedef {{type: "notice", message: string, text: Text}} Notice
 * @typedef {{type: "preview", id: string, odds?: number, lines?: Text[], hints?: Text[]}} Preview
 * @typedef {{type: "history", id: string, events: Event[], older?: number}} History
 * @typedef {Summary & {entry: Entry}} SheetPreview
 * @typedef {{value: number, low: number, high: number}} Estimate
 * @typedef {{sides: {side: string, wins: Estimate}[], draws: Estimate,
 *   combatants: {id: string, name: string, side: string, down: Estimate, out: Estimate,
 *     dead: Estimate}[],
 *   rounds: {mean: Estimate, median: number, histogram: number[]}}} Outlook
 * @typedef {{type: "forecast", id: string, done: number, total: number, finished: boolean,
 *   notes: Text[], outlook?: Outlook, problem?: Text}} Forecast
 * @typedef {Ack | Preview | History | Forecast
 *   | {type: "sheets", id: string, sheets: SheetPreview[]}
 *   | {type: "portrait", id: string, media_type: string, content: string}
 *   | {type: "replay", id: string, deltas: Delta[], more?: number}
 *   | {type: "code", id: string, code: string}
 *   | {type: "lease", id: string, held: boolean}
 *   | {type: "offers", id: string, offers: Record<string, Offer>}
 *   | {type: "texts", id: string, language: string, texts: Catalogue}
 *   | {type: "plugins", id: string, plugins: Record<string, PluginInfo>}
 *   | {type: "pong", id: string, time: number}} Reply
 * @typedef {Welcome | Delta | Reject | Presence | Addresses | Notice | Reply} ServerMessage
 */

export {};
