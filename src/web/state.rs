//! The controller's state, as the `State` record of `scripts/types.js`.

use std::collections::HashMap;

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::engine::Engine;
use crate::alphabet::{SignId, Table, Variant};
use crate::controller::{Choices, Controller, Drill, Phase, Setting};
use crate::lesson::list::{Draft, Source};
use crate::lesson::{Mark, Records};
use crate::render::Colour;
use crate::skin::Tone;
use crate::store::Named;

const CONFUSIONS: usize = 6;
const STRETCHES: usize = 12;

#[wasm_bindgen]
impl Engine {
    /// It holds a drill's word only once that is revealed.
    pub fn state(&self) -> String {
        let (controller, choices, own) = (&self.0, self.0.choices(), self.0.own_words());
        let shown = Choices { tone: choices.shown_tone(), ..choices.clone() };
        let settings = Setting::NAMES.iter().map(|&(name, setting)| (name, shown.get(setting)));
        json!({
            "page": controller.page(),
            "settings": settings.collect::<Value>(),
            "isBackgroundDark": choices.appearance().background.is_dark(),
            "linkFaults": controller.link_faults(),
            "textNotices": controller.text_notices(),
            "alphabet": self.alphabet(),
            "sign": controller.study().sign().map(|sign| controller.table().name_of(sign)),
            "drill": controller.drill().map(|drill| drill_record(drill, controller)),
            "drillRefusal": controller.drill_refusal(),
            "list": own.given.as_ref().map(|given| json!({ "title": given.title, "count": own.count() })),
            "visit": controller.visit(),
            "listRevision": own.revision,
            "linkRefusal": controller.link_refusal(),
            "waitingRound": controller.waiting_round(),
            "listWarning": own.warning(),
            "progress": self.progress(),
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
            let labels = |signs: &[SignId]| signs.iter().map(|&sign| table[sign].label.as_str()).collect::<Value>();
            let mut record = sign_record(sign, table);
            record["mistake"] = table[sign].mistake.as_str().into();
            record["counts"] = table.is_counting(sign).into();
            let variant = |(form, variant): (SignId, &Variant)| json!({ "sign": sign_record(form, table), "name": variant.name, "source": variant.source });
            record["variants"] = table.variants(sign).map(variant).collect();
            record["lookAlikes"] =
                groups.map(|group| json!({ "labels": labels(&group.signs), "hint": group.hint })).collect();
            record
        };
        json!({ "name": table.name, "review": table.review, "signs": self.0.offered_signs().map(describe).collect::<Value>() })
    }

    fn progress(&self) -> Value {
        let (table, learner) = (self.0.table(), self.0.learner());
        let confusions = self.0.confusions().take(CONFUSIONS).map(|([shown, typed], times)| {
            json!({ "shown": table[shown].label, "typed": table[typed].label, "times": times })
        });
        let stretches = learner.history.stretches(STRETCHES).into_iter().rev().take(STRETCHES);
        json!({
            "words": learner.history.attempts.len(),
            "right": learner.history.words_right(),
            "canClaim": self.0.can_claim(),
            "lastMove": self.0.last_transfer(),
            "canHandIn": self.0.can_hand_in(),
            "confusions": confusions.collect::<Value>(),
            "stretches": stretches
                .map(|stretch| json!({ "date": stretch.date, "accuracy": stretch.accuracy, "speed": stretch.speed }))
                .collect::<Value>(),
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

fn drill_record(drill: &Drill, controller: &Controller) -> Value {
    // The next learner may be about to be asked the same words.
    let (table, summary) = (controller.table(), drill.summary().filter(|_| controller.can_hand_in()));
    let label = |sign: Option<SignId>| sign.map(|sign| &table[sign].label);
    let mark = |mark: &Mark| json!({ "right": mark.is_right(), "inWords": mark.in_words(table), "shown": label(mark.shown()), "typed": label(mark.typed()) });
    let pictured = drill.chosen_mark().into_iter().flat_map(|(_, mark)| mark.pictured());
    let revealed = drill.marking().map(|marking| {
        json!({
            "word": drill.word(),
            "right": marking.is_right(),
            "marks": marking.0.iter().map(mark).collect::<Value>(),
            "chosen": drill.chosen_mark().map(|(index, _)| index),
            "pictured": pictured.map(|(sign, role)| json!({ "role": role, "sign": sign_record(sign, table) })).collect::<Value>(),
        })
    });
    json!({
        "owner": drill.owner(),
        "number": drill.place().0,
        "count": drill.place().1,
        "score": drill.score(),
        "prompt": drill.prompt(),
        "answer": drill.answer(),
        "nextStep": drill.next_step(),
        "takesTyping": drill.takes_typing(),
        "canReplay": drill.can_replay(),
        "finished": drill.phase() == Phase::Finished,
        "revealed": revealed,
        "summary": summary.map(|(word, read)| json!({ "word": word, "read": read })).collect::<Value>(),
    })
}
