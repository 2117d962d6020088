// Tells a school's learning system how an assignment went, by SCORM 1.2.

/**
 * @typedef {Record<"LMSInitialize" | "LMSFinish" | "LMSCommit" | "LMSGetValue", (name: string) => string>
 *   & {LMSSetValue: (name: string, value: string) => string}} Api
 */

/** The most characters that SCORM keeps as a learner's comments. */
const COMMENTS = 4096;
const STATUS = "cmi.core.lesson_status";

export class LearningSystem {
  #api;

  /** The system is a frame round this one, or round the window that opened it. */
  static find() {
    for (const start of [window, top?.opener]) {
      for (let frame = start; frame; frame = frame === frame.parent ? null : frame.parent) {
        try {
          if (frame.API) return new LearningSystem(frame.API);
        } catch {
          // That frame is another site's.
        }
      }
    }
    return null;
  }

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
    api.LMSInitialize("");
    this.learner = String(api.LMSGetValue("cmi.core.student_name")).replace(/\s+/g, " ");
    if (!this.#isComplete()) api.LMSSetValue(STATUS, "incomplete");
    api.LMSCommit("");
    addEventListener("pagehide", () => api.LMSFinish(""), { once: true });
  }

  #isComplete() {
    return ["completed", "passed", "failed"].includes(String(this.#api.LMSGetValue(STATUS)));
  }

  /**
   * Returns what to tell the learner. A test keeps its first score, and homework takes its latest.
   * @param {import("./types.js").AssignmentResult} result
   * @param {boolean} isTest
   */
  report({ right, count, text }, isTest) {
    if (isTest && this.#isComplete()) return "Your school's system keeps your first score.";
    const values = {
      "cmi.core.score.min": "0",
      "cmi.core.score.max": "100",
      "cmi.core.score.raw": String(Math.round((100 * right) / count)),
      [STATUS]: "completed",
    };
    const answers = Object.entries(values).map(([name, value]) => this.#api.LMSSetValue(name, value));
    // For the teacher's gradebook. Not every system keeps comments, so a refusal is no failure.
    if (text.length <= COMMENTS) this.#api.LMSSetValue("cmi.comments", text.replaceAll("\n", " "));
    const isTaken = [...answers, this.#api.LMSCommit("")].every((answer) => String(answer) === "true");
    return isTaken
      ? "Your score has gone to your school's system."
      : "Your school's system did not take your score, so hand in the file or the code.";
  }
}
