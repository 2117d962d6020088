// The records that pass to and from the engine as JSON, and to and from the worker.

/**
 * Each as `Command` in `src/controller/command.rs` has it.
 * @typedef {"proceed" | "replay" | "replaySlower" | "playPause" | "next" | "previous" | "resetCamera" | "newRound"
 *   | "giveUp" | "keepList" | "reloadProgress" | "claimRound" | "undoMove" | "nextSigner" | "endWelcome"
 *   | "takePlacement" | "leaveLesson" | "hint" | "repeatMissed" | "removeLearner" | {renameLearner: string}
 *   | {beginCourse: [string, string]} | {openLesson: number} | {pick: number} | {practiceSigns: string[]}
 *   | {turnTo: string} | {set: [keyof Settings, string]}
 *   | {followSystem: {isDark: boolean, reducesMotion: boolean}} | {canDraw: boolean} | {drag: Drag} | {nudge: Drag}
 *   | {zoom: number} | {zoomSteps: number} | {seek: number} | {showSign: string} | {typeSign: string}
 *   | {typeAnswer: string} | {chooseMark: number} | {list: ListCommand} | {typeList: string} | {openKeptList: string}
 *   | {removeKeptList: string} | {moveRound: [string, string]} | "beginQuiz" | "leaveQuiz" | "dropSigns"
 *   | {chooseWay: [string, string | null]} | {nameTeacher: string} | {beginAssignment: string} | "tryAgain"
 *   | {showAnswers: boolean} | "nextLearner" | "toggleKeypad"
 *   | {make: {begin: MakeSubject} | {fromMemory: boolean}}
 *   | {show: {watch: {label: string, alphabet: string}} | "fit" | "keep" | "discard"}} Command
 */

/** @typedef {"letters" | "alphabet" | "words" | "lesson" | {text: string} | {signs: string[]}} MakeSubject */

/**
 * @typedef {"show" | "close" | {readAs: Partial<ListOptions>} | {tick: [number, boolean]} | {tickAll: boolean}
 *   | {edit: [number, string]} | {filter: [string, string]} | {title: string}} ListCommand
 */

/** @typedef {{x: number, y: number, pans: boolean}} Drag */

/**
 * Those that a script reads. A form control's `name` may be any that a link has.
 * @typedef {Record<"text" | "caption" | "alphabet" | "numbers" | "hand" | "view" | "camera" | "look" | "tone"
 *   | "learner" | "class-order" | "compare", string>} Settings
 */

/**
 * @typedef {object} State
 * @property {"spell" | "learn" | "alphabet" | "practise" | "make" | "progress" | "teach" | "assignment"} page
 * @property {number} visit It changes when another link is opened in the tab, and not on a reload.
 * @property {Settings} settings
 * @property {boolean} isBackgroundDark
 * @property {boolean} hasTone Whether the look has a skin.
 * @property {string | null} character The name of the file that spells in place of the usual hand.
 * @property {boolean} hasFigure Whether that is a whole figure.
 * @property {boolean} hasLength Whether the drill's words can be kept short.
 * @property {[long: string, short: string]} viewName Each has the hand, the view and whose own signs, a line each.
 * @property {{page: string, title: string, detail: string}[] | null} offers
 * @property {Exercise | null} exercise
 * @property {Path | null} path Only on the course's page, outside a lesson.
 * @property {string | null} courseRefusal
 * @property {ProgressReport | null} report Only on its own page.
 * @property {string[]} linkFaults
 * @property {string[]} textNotices
 * @property {{name: string, signs: Sign[]}} alphabet
 * @property {AlphabetName[]} alphabets
 * @property {Standing} standing Of the alphabet in use.
 * @property {AlphabetName | null} suggestedAlphabet One that has the letters of the text.
 * @property {Comparison | null} comparison Only on the alphabet's page.
 * @property {Keypad} keypad
 * @property {string | null} sign The name of the one that the alphabet shows.
 * @property {{owner: string, number: number, finished: boolean} | null} drill Its owner is empty for no name.
 * @property {string | null} drillRefusal
 * @property {{title: string, count: number} | null} list
 * @property {string | null} listWarning
 * @property {number} listRevision It goes up whenever the `ListReview` changes.
 * @property {string | null} linkRefusal Why no link would open what is on the page.
 * @property {string | null} waitingRound The alphabet that a round waits for.
 * @property {Progress} progress
 * @property {MakeView | null} make
 * @property {string[] | null} signsToMake Only on the course's page, outside a lesson.
 * @property {boolean} canMakeLesson
 * @property {{figure: [string, string], weak: string[]} | null} makingReport Only on the page of progress.
 * @property {{stage: "watching", message: string} | {stage: "held"} | {stage: "drafted", labels: string[], signs: string,
 *   note: string | null} | null} showing Only on Teach.
 * @property {boolean} holdsSpeed Whether the drill is a test.
 * @property {Quiz | null} quiz
 * @property {Assignment | null} assignment
 * @property {string} signs A teacher's own, as a link carries them. Empty for none.
 * @property {OwnSigns} ownSigns
 */

/** @typedef {{id: string, ownName: string, language: string, name: string}} AlphabetName */

/** @typedef {AlphabetName & {review: string, sources: string[]}} Standing */

/**
 * @typedef {object} Comparison
 * @property {[Standing, Standing]} standings
 * @property {[string, string]} signs Each alphabet's own signs, as a link carries them.
 * @property {string} summary
 * @property {{sides: (NamedSign | null)[], likeness: "same" | "different" | "alone", verdict: string}[]} pairs
 */

/**
 * As `src/controller/keypad.rs` has it.
 * @typedef {{keys: ({label: string, action: string | null} | null)[], columns: number, isWhole: boolean,
 *   language: string, isRightToLeft: boolean, isComposed: boolean}} Keypad
 */

/**
 * As `QuizView` in `src/controller/quiz.rs` has it.
 * @typedef {{number: number | null, heading: string, detail: string, isAnswer: boolean, answers: string[],
 *   canGoBack: boolean, nextStep: string | null}} Quiz
 */

/**
 * As `AssignmentView` in `src/controller/assigned.rs` has it.
 * @typedef {{title: string, isTest: boolean, terms: string, learner: string | null, attempt: number,
 *   result: AssignmentResult | null, refusal: string | null}} Assignment
 */

/**
 * @typedef {{right: number, count: number, hasJustEnded: boolean, canShowAnswers: boolean, text: string,
 *   hidesAnswersAfter: number | null, answers: [word: string, typed: string, isRight: boolean][]}} AssignmentResult
 */

/** @typedef {"right" | "unsure" | "corrected" | "wrong"} Made */

/**
 * As `src/controller/making_view.rs` has it.
 * @typedef {{subject: MakeSubject, status: string, share: number, headline: string, message: string, tone: Made | null,
 *   letters: {label: string, outcome: Made | null, isAsked: boolean}[], last: {outcome: Made, text: string} | null,
 *   description: string, faultyDigits: number[], isOver: boolean, needsTracker: boolean, isFromMemory: boolean,
 *   canShow: boolean, nextStep: string}} MakeView
 */

/**
 * What the tracker found: x, y and z of 21 landmarks, or no points if there was no hand.
 * @typedef {{points: Float32Array, isLeft: boolean}} Sighting
 */

/** @typedef {{id: string, title: string, link: string}} NewAssignment */

/**
 * @typedef {object} OwnSigns
 * @property {string | null} note Whose they are, and which.
 * @property {string} teacher
 * @property {boolean} areFromLink
 * @property {boolean} hasDrafts Whether any was shown to the camera.
 * @property {{label: string, forms: Way[]}[] | null} ways Only on Teach.
 */

/** @typedef {{name: string, variant: string | null, description: string, isChosen: boolean}} Way */

/** @typedef {{headings: string[], rows: (string | number)[][]}} Table */

/** @typedef {{handout: string, title: string, words: string[], paper: string, players: number}} HandoutOrder */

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
 * @typedef {NamedSign & {mistake: string, source: string, isOwn: boolean, section: string | null,
 *   lookAlikes: {names: string[], hint: string}[], variants: {sign: NamedSign, name: string, source: string}[]}} Sign
 */

/**
 * @typedef {object} Caption
 * @property {number} em
 * @property {[before: string, lit: string, after: string]} parts
 * @property {string} letter The one that is being signed, if what is lit has several.
 * @property {string | null} language
 */

/** @typedef {{shaft: number[], head: number[], width: number}} Arrow */

/**
 * Lengths are in pixels of the size that was asked for.
 * @typedef {object} Overlay
 * @property {Caption | null} caption
 * @property {Arrow | null} arrow
 * @property {string | null} cue
 * @property {boolean} playing
 * @property {number} share How far into the text the hand is, from 0 to 1.
 * @property {NamedSign | null} sign The sign of the text that the hand is on.
 */

/**
 * As `src/controller/exercise.rs` has it.
 * @typedef {object} Exercise
 * @property {string} title
 * @property {string} status
 * @property {number} share
 * @property {string} prompt
 * @property {{title: string, text: string, caution: string} | null} card
 * @property {{name: string, title: string, text: string, isOwnView: boolean}[]} pictured
 * @property {{text: string, isRight: boolean | null}[]} choices
 * @property {boolean} takesTyping
 * @property {string} answer
 * @property {string | null} hint
 * @property {{tone: "right" | "wrong" | "again", text: string, advice: string} | null} verdict
 * @property {{labels: [string, string], isRight: boolean, inWords: string}[]} marks
 * @property {number | null} chosen
 * @property {{words: [word: string, tone: "right" | "again" | "wrong"][], canRepeat: boolean} | null} summary
 * @property {string | null} nextStep
 * @property {boolean} canReplay
 * @property {boolean} canSlow
 * @property {boolean} canHint
 * @property {boolean} canGiveUp
 * @property {boolean} canScrub
 */

/**
 * As `src/controller/course.rs` has it.
 * @typedef {object} Path
 * @property {string} greeting
 * @property {[title: string, detail: string]} next
 * @property {number} done
 * @property {{unit: string | null, title: string, isDone: boolean, isOpen: boolean, isNext: boolean}[]} lessons
 * @property {[label: string, stage: "new" | "learning" | "mastered"][]} signs
 * @property {boolean} offersTest
 */

/**
 * As `Report` in `src/controller/progress.rs` has it.
 * @typedef {object} ProgressReport
 * @property {string} title
 * @property {[figure: string, meaning: string][]} figures
 * @property {[drill: string, speed: number][]} speeds
 * @property {{names: [string, string], inWords: string}[]} confusions
 * @property {string[]} givenUp
 * @property {{date: string, accuracy: number, firstSight: number | null, speed: number | null}[]} stretches
 */

/**
 * @typedef {object} Progress
 * @property {number} answers
 * @property {boolean} canClaim Whether the round that is over has no name, and one has been given since.
 * @property {[string, string] | null} lastMove Whom the last round that was moved came from, and went to.
 * @property {boolean} canHandIn
 * @property {string[]} notices
 */

/**
 * @typedef {{kind: "file", extension: string} | {kind: "handout", order: HandoutOrder}
 *   | {kind: "portraits", signs: string[], side: number, instead: Instead}} Order
 */

/** @typedef {{view?: string, alphabet?: string, signs?: string}} Instead What to picture in place of what is chosen. */

/**
 * With the `Settings` as JSON, and the tables and word lists that have been fetched.
 * @typedef {{id: number, name: string, bytes: Uint8Array}} Character
 * @typedef {Order & {settings: string, files: Record<string, string>, character: Character | null}} Job
 */

/** @typedef {{share: number} | {index: number, pixels: Uint8Array<ArrayBuffer>, arrow: Arrow}} Report */

/** @typedef {Uint8Array<ArrayBuffer> | null} Product A file's bytes. Portraits come as reports instead. */

export {};
