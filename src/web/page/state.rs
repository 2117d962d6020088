//! The controller's state, as the `State` record of `scripts/types.js`.

use std::collections::HashMap;

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::engine::Engine;
use crate::alphabet::{SignId, Table, Variant};
use crate::controller::{Choices, Drill, Keypad, Page, Phase, Setting};
use crate::lesson::list::{Draft, Source};
use crate::lesson::{DrillKind, Records};
use crate::marker::draft;
use crate::render::Colour;
use crate::skin::Tone;
use crate::store::Named;

const STRETCHES: usize = 12;

#[wasm_bindgen]
impl Engine {
    /// It holds a drill's word only once that is revealed.
    pub fn state(&self) -> String {
        let (controller, choices, own) = (&self.0, self.0.choices(), self.0.own_words());
        let exercise = controller.exercise();
        let shown = Choices { tone: choices.shown_tone(), ..choices.clone() };
        let settings = Setting::NAMES.iter().map(|&(name, setting)| (name, shown.get(setting)));
        json!({
            "page": controller.page(),
            "settings": settings.collect::<Value>(),
            "isBackgroundDark": choices.appearance().background.is_dark(),
            "hasTone": controller.has_tone(),
            "character": controller.character(),
            "hasFigure": controller.has_figure(),
            "hasLength": controller.has_length(),
            "viewName": controller.view_name(),
            "offers": controller.offers(),
            "exercise": exercise,
            "path": (controller.page() == Page::Course && exercise.is_none()).then(|| controller.path()),
            "courseRefusal": controller.course_refusal(),
            "report": (controller.page() == Page::Progress).then(|| controller.report(STRETCHES)),
            "linkFaults": controller.link_faults(),
            "textNotices": controller.text_notices(),
            "alphabet": self.alphabet(),
            "alphabets": controller.alphabets(),
            "standing": controller.standing(),
            "suggestedAlphabet": controller.suggested_alphabet(),
            "comparison": self.comparison(),
            "keypad": controller.keypad(),
            "sign": controller.study().sign().map(|sign| controller.table().name_of(sign)),
            "drill": controller.drill().map(drill_record),
            "drillRefusal": controller.drill_refusal(),
            "list": own.given.as_ref().map(|given| json!({ "title": given.title, "count": own.count() })),
            "visit": controller.visit(),
            "listRevision": own.revision,
            "linkRefusal": controller.link_refusal(),
            "waitingRound": controller.waiting_round(),
            "listWarning": own.warning(),
            "progress": self.progress(),
            "make": controller.make_view(),
            "signsToMake": (controller.page() == Page::Course && exercise.is_none()).then(|| controller.signs_to_make()),
            "canMakeLesson": controller.can_make_lesson(),
            "makingReport": (controller.page() == Page::Progress).then(|| controller.making_report()),
            "showing": controller.showing_view(),
            "holdsSpeed": choices.holds_speed(),
            "quiz": controller.quiz_view(),
            "assignment": controller.assignment_view(),
            "signs": controller.packed_signs(&choices.alphabet),
            "ownSigns": self.own_signs(),
        })
        .to_string()
    }

    /// A `ListReview` record. It has the list's words, so it is no part of the state.
    #[wasm_bindgen(js_name = listReview)]
    pub fn list_review(&self) -> String {
        let own = self.0.own_words();
        let draft = own.draft.as_ref().map(|draft| draft_record(draft, &own.problems));
        json!({ "title": own.title, "typed": own.typed, "refusal": own.refusal, "draft": draft }).to_string()
    }

    /// `PastRound` records, of the rounds that can be moved to another name.
    pub fn rounds(&self) -> String {
        let record = |(owner, result): (String, _)| json!({ "owner": Records::shown(&owner), "result": result });
        self.0.rounds().into_iter().map(record).collect::<Value>().to_string()
    }
}

/// The stops of a speed slider, in letters a second.
#[wasm_bindgen(js_name = speedStops)]
pub fn speed_stops() -> Vec<f32> {
    Choices::SPEEDS.into()
}

/// What the text `before` a field's caret becomes when a `key` of the keypad is tapped.
#[wasm_bindgen]
pub fn tap(before: &str, selected: &str, key: char) -> String {
    Keypad::tap(before, selected, key)
}

/// Each kind of drill's name and title, as JSON.
#[wasm_bindgen(js_name = drillKinds)]
pub fn drill_kinds() -> String {
    DrillKind::NAMES.iter().map(|(name, kind)| json!([name, kind.title()])).collect::<Value>().to_string()
}

/// A skin tone as a CSS colour.
#[wasm_bindgen]
pub fn swatch(tone: &str) -> Result<String, JsError> {
    let back = Tone::named(tone)?.complexion().back.powf(1.0 / 2.2).extend(1.0);
    Ok(Colour(back.to_array().map(|share| (255.0 * share) as u8)).css())
}

impl Engine {
    fn alphabet(&self) -> Value {
        let table = self.0.table();
        let describe = |sign: SignId| {
            let groups = table.teaching.look_alikes.iter().filter(|group| group.signs.contains(&sign));
            let names = |signs: &[SignId]| signs.iter().map(|&sign| table.name_of(sign)).collect::<Value>();
            let mut record = sign_record(sign, table);
            record["mistake"] = table[sign].mistake.as_str().into();
            let own = table.is_own(sign).then(|| format!("* {}, and not the built-in sign.", table.whose_way()));
            record["isOwn"] = own.is_some().into();
            record["source"] = own.unwrap_or_else(|| table[sign].source.clone()).into();
            record["section"] = table.section(sign).into();
            let variant = |(form, variant): (SignId, &Variant)| json!({ "sign": sign_record(form, table), "name": variant.name, "source": variant.source });
            record["variants"] = table.variants(sign).map(variant).collect();
            record["lookAlikes"] =
                groups.map(|group| json!({ "names": names(&group.signs), "hint": group.hint })).collect();
            record
        };
        json!({ "name": table.name, "signs": self.0.offered_signs().map(describe).collect::<Value>() })
    }

    fn comparison(&self) -> Option<Value> {
        let comparison = self.0.comparison()?;
        Some(json!({
            "standings": comparison.standings(),
            "signs": comparison.spellers.each_ref().map(|speller| self.0.packed_signs(&speller.table().id)),
            "summary": comparison.summary,
            "pairs": self.0.compared_pairs().collect::<Vec<_>>(),
        }))
    }

    fn own_signs(&self) -> Value {
        let (controller, table) = (&self.0, self.0.table());
        json!({
            "note": table.own_note(),
            "teacher": table.teacher,
            "areFromLink": controller.are_signs_from_link(),
            "hasDrafts": table.ids().any(|sign| table[sign].source == draft::SOURCE),
            "ways": (controller.page() == Page::Teach).then(|| controller.ways()),
        })
    }

    fn progress(&self) -> Value {
        let learner = self.0.learner();
        json!({
            "answers": learner.history.attempts.len(),
            "canClaim": self.0.can_claim(),
            "lastMove": self.0.last_transfer(),
            "canHandIn": self.0.can_hand_in(),
            "notices": learner.notices().map(String::as_str).collect::<Value>(),
        })
    }
}

pub fn sign_record(sign: SignId, table: &Table) -> Value {
    json!({ "name": table.name_of(sign), "label": table[sign].label, "description": table[sign].description })
}

fn draft_record(Draft { file, source, options, review, .. }: &Draft, problems: &[(usize, String)]) -> Value {
    let problems: HashMap<_, _> = problems.iter().map(|(index, why)| (*index, why)).collect();
    let shown = review.items.iter().enumerate().filter(|(_, item)| review.passes_filters(item));
    let items = shown.map(|(index, item)| {
        json!({ "index": index, "text": item.text, "ticked": item.ticked, "remark": item.remark(), "problem": problems.get(&index) })
    });
    let groups = review.groups.iter().enumerate().map(|(group, name)| {
        json!({ "name": name, "values": review.values(group), "chosen": review.filters.get(group).map_or("", String::as_str) })
    });
    json!({
        "file": file,
        "options": source.as_ref().map(|_| options),
        "isText": matches!(source, Some(Source::Text { .. })),
        "layout": review.layout,
        "notes": review.notes.iter().map(|note| note.sentence()).collect::<Value>(),
        "groups": groups.collect::<Value>(),
        "items": items.collect::<Value>(),
    })
}

fn drill_record(drill: &Drill) -> Value {
    json!({ "owner": drill.owner(), "number": drill.place().0, "finished": drill.phase() == Phase::Finished })
}
