// The records that the engine gives as JSON, and those that pass to and from the worker.

/**
 * @typedef {object} Sign
 * @property {string} label
 * @property {string} description
 * @property {string} mistake
 * @property {boolean} counts Whether it is a number's counting form.
 * @property {{signs: number[], hint: string}[]} lookAlikes
 */

/** @typedef {{name: string, review: string, signs: Sign[]}} Alphabet */

/** @typedef {{em: number, letters: {label: string, startsWord: boolean, lit: boolean}[]}} Caption */

/** @typedef {{shaft: number[], head: number[], width: number}} Arrow */

/**
 * Lengths are in pixels of the size that was asked for.
 * @typedef {object} Overlay
 * @property {Caption | null} caption
 * @property {Arrow | null} arrow
 * @property {boolean} playing
 * @property {number} share How far into the text the hand is, from 0 to 1.
 * @property {number | null} sign The sign of the text that the hand is on.
 */

/** @typedef {{index: number, label: string, description: string}} MarkedSign */

/** @typedef {{right: boolean, inWords: string, shown: MarkedSign | null, typed: MarkedSign | null}} Mark */

/**
 * @typedef {object} Round
 * @property {number} number
 * @property {number} count
 * @property {number} score
 * @property {string} prompt
 * @property {string} speed
 * @property {boolean} finished
 * @property {{word: string, right: boolean, marks: Mark[]} | null} revealed
 * @property {{word: string, read: boolean}[]} done
 */

/**
 * @typedef {object} Progress
 * @property {number} words
 * @property {number} right
 * @property {number} unclaimed Words answered in this visit before a name was given.
 * @property {{shown: string, typed: string, times: number}[]} confusions
 * @property {{date: string, accuracy: number, speed: number}[]} stretches The latest first.
 */

/** @typedef {{kind: "file", extension: string} | {kind: "portraits", signs: number[], side: number}} Order */

/** @typedef {Order & {settings: [string, string][]}} Job */

/** @typedef {{share: number} | {index: number, pixels: Uint8Array<ArrayBuffer>}} Report */

/** @typedef {Uint8Array<ArrayBuffer> | null} Product A file's bytes. Portraits come as reports instead. */

export {};
