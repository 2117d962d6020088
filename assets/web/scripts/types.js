// The records that pass to and from the engine as JSON, and to and from the worker.

/**
 * Each as `Command` in `src/controller/command.rs` has it.
 * @typedef {"proceed" | "replay" | "replaySlower" | "playPause" | "next" | "previous" | "resetCamera" | "newRound"
 *   | "giveUp" | "closeList" | "reloadProgress" | "claimAnswers" | {turnTo: string} | {set: [keyof Settings, string]}
 *   | {followSystem: {isDark: boolean, reducesMotion: boolean}} | {canDraw: boolean} | {drag: Drag} | {nudge: Drag}
 *   | {zoom: number} | {zoomSteps: number} | {seek: number} | {showSign: string} | {typeSign: string}
 *   | {typeAnswer: string} | {chooseMark: number} | {titleList: string}} Command
 */

/** @typedef {{x: number, y: number, pans: boolean}} Drag */

/**
 * Those that a script reads. A form control's `name` may be any that a link has.
 * @typedef {Record<"text" | "caption" | "alphabet" | "numbers" | "hand" | "view" | "camera" | "look" | "tone"
 *   | "learner", string>} Settings
 */

/**
 * @typedef {object} State
 * @property {"spell" | "alphabet" | "practise"} page
 * @property {Settings} settings
 * @property {boolean} isBackgroundDark
 * @property {string[]} linkFaults
 * @property {string[]} textNotices
 * @property {{name: string, review: string, signs: Sign[]}} alphabet
 * @property {string | null} sign The name of the one that the alphabet shows.
 * @property {Drill | null} drill
 * @property {string | null} drillRefusal
 * @property {{title: string, count: number} | null} list
 * @property {string | null} listWarning
 * @property {Progress} progress
 */

/** @typedef {{notes: string[], wasRefused: boolean}} ListReport */

/** @typedef {{name: string, label: string, description: string}} NamedSign */

/**
 * `counts` tells that it is a number's counting form.
 * @typedef {NamedSign & {mistake: string, counts: boolean, lookAlikes: {labels: string[], hint: string}[]}} Sign
 */

/** @typedef {{em: number, letters: {label: string, startsWord: boolean, lit: boolean}[]}} Caption */

/** @typedef {{shaft: number[], head: number[], width: number}} Arrow */

/**
 * Lengths are in pixels of the size that was asked for.
 * @typedef {object} Overlay
 * @property {Caption | null} caption
 * @property {Arrow | null} arrow
 * @property {boolean} playing
 * @property {number} share How far into the text the hand is, from 0 to 1.
 * @property {NamedSign | null} sign The sign of the text that the hand is on.
 */

/**
 * @typedef {object} Revealed
 * @property {string} word
 * @property {boolean} right
 * @property {{right: boolean, inWords: string, shown: string | null, typed: string | null}[]} marks
 * @property {number | null} chosen The mark of a wrong answer whose signs are pictured.
 * @property {{role: string, sign: NamedSign}[]} pictured
 */

/**
 * @typedef {object} Drill
 * @property {number} number
 * @property {number} count
 * @property {number} score
 * @property {string} prompt
 * @property {string} answer
 * @property {string} nextStep
 * @property {boolean} takesTyping
 * @property {boolean} canReplay
 * @property {boolean} finished
 * @property {Revealed | null} revealed
 * @property {{word: string, read: boolean}[]} summary
 */

/**
 * @typedef {object} Progress
 * @property {number} words
 * @property {number} right
 * @property {number} claimable Words answered in this visit before a name was given.
 * @property {boolean} canHandIn
 * @property {string[]} notices
 * @property {{shown: string, typed: string, times: number}[]} confusions
 * @property {{date: string, accuracy: number, speed: number}[]} stretches The latest first.
 */

/** @typedef {{kind: "file", extension: string} | {kind: "portraits", signs: string[], side: number}} Order */

/** @typedef {Order & {settings: string}} Job With the `Settings` as JSON. */

/** @typedef {{share: number} | {index: number, pixels: Uint8Array<ArrayBuffer>}} Report */

/** @typedef {Uint8Array<ArrayBuffer> | null} Product A file's bytes. Portraits come as reports instead. */

export {};
