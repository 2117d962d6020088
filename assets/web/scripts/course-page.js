// The course: beginning it, its path, and leaving a lesson.

import { byId, icon, make, onClick, onSubmit, say } from "./dom.js";
import { act } from "./exercise.js";
import { sentence } from "./wording.js";

/** @import { Path } from "./types.js" */

const MASTERY = { mastered: "mastered", learning: "learning", new: "not met yet" };

/** @param {import("./store.js").Store} store */
export function bindCoursePage(store) {
  const [name, family] = [byId("first-name", HTMLInputElement), byId("family", HTMLInputElement)];
  store.watch(
    (state) => state.settings.learner,
    (learner) => {
      [name.value, family.value] = [learner, ""];
    },
  );
  store.watch(
    ({ page, path, exercise, courseRefusal }) => ({ page, path, exercise, courseRefusal }),
    ({ page, path, exercise, courseRefusal }) => {
      const isHome = page === "learn" && !exercise;
      byId("begin").hidden = !isHome || !!path;
      byId("next-step").hidden = byId("course").hidden = !isHome || !path;
      byId("switch").hidden = page === "learn" && !(isHome && path);
      say("begin-refusal", courseRefusal ? sentence(courseRefusal) : "");
      if (page === "learn" && exercise) say("drill-place", exercise.title);
    },
  );
  store.watch(
    (state) => state.path,
    (path) => path && showPath(store, path),
  );
  onSubmit("begin-form", () => {
    act(store, { beginCourse: [name.value, family.value] });
    if (store.state.path) byId("take-step").focus();
  });
  onClick("take-step", () => act(store, "proceed"));
  onClick("placement", () => act(store, "takePlacement"));
  onClick("leave", () => {
    store.send("leaveLesson");
    const tab = /** @type {HTMLElement | null} */ (document.querySelector("#pages [aria-current]"));
    (store.state.path ? byId("take-step") : tab)?.focus();
  });
}

/**
 * @param {import("./store.js").Store} store
 * @param {Path} path
 */
function showPath(store, { greeting, next, done, lessons, signs, offersTest }) {
  say("greeting", greeting);
  say("lessons-done", `${done} of ${lessons.length} lessons done`);
  byId("course-done", HTMLProgressElement).value = done / lessons.length;
  say("step-title", `Next: ${next[0]}`);
  say("step-detail", next[1]);
  byId("placement").hidden = !offersTest;
  const stops = lessons.flatMap(({ unit, title, isDone, isOpen, isNext }, index) => {
    const [picture, said] = isDone ? ["right", ", done"] : isNext ? ["play", ", next"] : [isOpen ? "new" : "lock", ""];
    const onclick = () => act(store, { openLesson: index });
    const button = make("button", { type: "button", disabled: !isOpen, onclick }, icon(picture), title);
    Object.assign(button, { className: isDone ? "done" : isNext ? "next" : "", ariaLabel: title + said });
    return unit ? [make("h3", {}, unit), button] : [button];
  });
  byId("lessons").replaceChildren(...stops);
  const key = Object.entries(MASTERY).map(([stage, name]) =>
    make("span", {}, icon(stage), `${signs.filter(([, own]) => own === stage).length} ${name}`),
  );
  byId("mastery-key").replaceChildren(...key);
  const tiles = signs.map(([label, stage]) =>
    make("li", { className: stage }, label, icon(stage), make("span", { className: "unseen" }, MASTERY[stage])),
  );
  byId("mastery").replaceChildren(...tiles);
}
