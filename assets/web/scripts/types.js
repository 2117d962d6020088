// The records that pass to and from the engine as JSON, and to and from the worker.

/**
 * Each as `Command` in `src/controller/command.rs` has it.
 * @typedef {"proceed" | "replay" | "replaySlower" | "playPause" | "next" | "previous" | "resetCamera" | "newRound"
 *   | "giveUp" | "keepList" | "reloadProgress" | "claimRound" | "undoMove" | "nextSigner"
 *   | {turnTo: string} | {set: [keyof Settings, string]}
 *   | {followSystem: {isDark: boolean, reducesMotion: boolean}} | {canDraw: boolean} | {drag: Drag} | {nudge: Drag}
 *   | {zoom: number} | {zoomSteps: number} | {seek: number} | {showSign: string} | {typeSign: string}
 *   | {typeAnswer: string} | {chooseMark: number} | {list: ListCommand} | {typeList: string} | {openKeptList: string}
 *   | {removeKeptList: string} | {moveRound: [string, string]}} Command
 */

/**
 * @typedef {"show" | "close" | {readAs: Partial<ListOptions>} | {tick: [number, boolean]} | {tickAll: boolean}
 *   | {edit: [number, string]} | {filter: [string, string]} | {title: string}} ListCommand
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
 * @property {number} visit It changes when another link is opened in the tab, and not on a reload.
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
 * @property {number} listRevision It goes up whenever the `ListReview` changes.
 * @property {string | null} linkRefusal Why no link would open what is on the page.
 * @property {string | null} waitingRound The alphabet that a round waits for.
 * @property {Progress} progress
 */

/** @typedef {{title: string, typed: string, refusal: string | null, draft: Draft | null}} ListReview */

/** @typedef {{sheet: string | null, columns: string[], separator: string | null, asWritten: boolean}} ListOptions */

/**
 * @typedef {object} Draft
 * @property {string} file
 * @property {ListOptions | null} options A kept list has none.
 * @property {boolean} isText
 * @property {{sheets: string[], sheet: string, columns: {number: number, name: string, isRead: boolean}[]}} layout
 * @property {string[]} notes
 * @property {{name: string, values: string[], chosen: string}[]} groups
 * @property {DraftItem[]} items Those that pass the filters.
 */

/** @typedef {{index: number, text: string, ticked: boolean, remark: string, problem: string | null}} DraftItem */

/**
 * `time` is in Unix seconds.
 * @typedef {{owner: string, result: {id: string, time: number, drill: string, words: number, right: number}}} PastRound
 */

/** @typedef {{name: string, label: string, description: string}} NamedSign */

/**
 * `counts` tells that it is a number's counting form.
 * @typedef {NamedSign & {mistake: string, counts: boolean, lookAlikes: {labels: string[], hint: string}[],
 *   variants: {sign: NamedSign, name: string, source: string}[]}} Sign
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
 * @property {string} owner Empty for no name.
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
 * @property {boolean} canClaim Whether the round that is over has no name, and one has been given since.
 * @property {[string, string] | null} lastMove Whom the last round that was moved came from, and went to.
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
