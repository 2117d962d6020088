//! What belongs to one tab of a browser, and outlasts a reload: its learner, its choices, its list, and what it is in the middle of.
//!
//! Another link opened in the tab keeps only the learner, and a round unless it asks for a drill of its own. Whoever
//! opens a link must get what it names.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::drill::SavedDrill;
use super::lesson_round::SavedLesson;
use super::own_words::Given;
use super::practice::AskedSpeeds;
use super::{Controller, ListCommand, Page, Setting};
use crate::lesson::list::{Draft, ListOptions, Review};
use crate::store::{self, Named, Storage};

const VERSION: u64 = 1;
/// Each one's name in the storage, and its format. A list is large and seldom changes, so it is kept apart.
const STATE: (&str, &str) = ("tab", "fingerspell-tab");
const LIST: (&str, &str) = ("tab-list", "fingerspell-tab-list");

pub struct Tab {
    storage: Rc<dyn Storage>,
    /// The query and the fragment that each page last had in the address bar.
    addresses: Vec<(Page, String)>,
    opened: Opened,
    list_revision: Option<u64>,
}

/// The last link that came from outside the tab.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Opened {
    /// As the page would write it.
    link: String,
    /// How many have, which tells one's entries in the browser's history from another's.
    visit: u64,
}

#[derive(Serialize, Deserialize)]
struct State {
    opened: Opened,
    addresses: Vec<(Page, String)>,
    settings: BTreeMap<String, String>,
    chosen: Vec<String>,
    sign: Option<String>,
    speeds: AskedSpeeds,
    round: Option<SavedDrill>,
    #[serde(default)]
    lesson: Option<SavedLesson>,
    /// The slide in view. Without it, a reload would show a class the list.
    #[serde(default)]
    quiz: Option<usize>,
    /// Who is doing the assignment.
    #[serde(default)]
    assignee: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct List {
    title: String,
    given: Option<Given>,
    typed: String,
    options: ListOptions,
    review: Option<Review>,
}

impl Tab {
    /// What cannot be read is as good as gone: answers and kept lists are stored elsewhere.
    fn read<T: DeserializeOwned>(&self, (file, format): (&str, &str)) -> Option<T> {
        let document = store::json::parse(&self.storage.read(file).ok()?, file, format, VERSION).ok()?;
        serde_json::from_value(document.into()).ok()
    }

    fn write(&self, (file, format): (&str, &str), contents: &impl Serialize) {
        #[derive(Serialize)]
        struct Versioned<'a, T> {
            format: &'a str,
            version: u64,
            #[serde(flatten)]
            contents: T,
        }
        let text = serde_json::to_string(&Versioned { format, version: VERSION, contents }).unwrap_or_default();
        // Nothing is better than an older state, which would ask an answered word again.
        if self.storage.write(file, &text).is_err() {
            _ = self.storage.remove(file);
        }
    }
}

/// From its query on.
fn tail(link: &str) -> &str {
    &link[link.find(['?', '#']).unwrap_or(link.len())..]
}

impl Controller {
    /// The link for the address bar, at the site's `address`. A reload at it finds the tab as it is.
    pub fn address(&mut self, address: &str) -> String {
        let (link, page) = (self.link(address, false), self.page);
        if let Some(Tab { addresses, .. }) = &mut self.tab {
            addresses.retain(|(other, _)| *other != page);
            addresses.push((page, tail(&link).into()));
        }
        self.save_tab();
        link
    }

    /// It changes when another link is opened in the tab, and not on a reload.
    pub fn visit(&self) -> u64 {
        self.tab.as_ref().map_or(0, |tab| tab.opened.visit)
    }

    /// Call it once the `link`, which opens `page`, has been read.
    pub(super) fn resume_tab(&mut self, storage: Rc<dyn Storage>, link: &str, page: Page) {
        self.page = page;
        let written = self.link("", false);
        let mut tab = Tab {
            storage,
            addresses: Vec::new(),
            opened: Opened { link: written.clone(), visit: 0 },
            list_revision: None,
        };
        if let Some(state) = tab.read::<State>(STATE) {
            let is_own = state.addresses.iter().any(|(_, address)| address == tail(link) || *address == written);
            let settings = state.settings.iter().filter_map(|(name, value)| Some((Setting::named(name).ok()?, value)));
            let kept = settings.filter(|(setting, _)| is_own || *setting == Setting::Learner).collect::<Vec<_>>();
            if is_own {
                tab.read(LIST).into_iter().for_each(|list| self.resume_list(list));
            }
            self.edit(|choices| kept.into_iter().for_each(|(setting, value)| _ = choices.set(setting, value)));
            if is_own {
                self.link.chosen = state.chosen.iter().filter_map(|name| Setting::named(name).ok()).collect();
                _ = self.show_sign(state.sign.and_then(|name| self.table().named(&name)));
                (self.practice.speeds, tab.addresses) = (state.speeds, state.addresses);
            }
            // A frame in a course's page is reloaded at its first link, whatever has been chosen since.
            let is_same_drill = is_own || state.opened.link == written;
            self.practice.waiting = state.round.filter(|_| is_same_drill || page != Page::Practice);
            tab.opened =
                if is_own { state.opened } else { Opened { link: written, visit: state.opened.visit.wrapping_add(1) } };
            self.resume_round();
            self.lesson = state.lesson.map(|saved| saved.resumed(self.speller.table()));
            self.drop_others_lesson();
            if let Some(slide) = state.quiz.filter(|_| is_own && page == Page::Teach) {
                self.begin_quiz(self.class_words());
                self.turn_quiz_to(slide);
            }
            _ = state.assignee.filter(|_| is_same_drill).map(|name| self.sit_down(&name));
        }
        self.tab = Some(tab);
    }

    fn resume_list(&mut self, List { title, given, typed, options, review }: List) {
        self.give_words(given, false);
        // Typed words can be read again, and so keep their columns and their notes.
        if !typed.is_empty() {
            self.type_list(typed);
            _ = self.review_list(ListCommand::ReadAs(options));
        }
        self.change_words(false, |own| {
            own.title = title;
            match (&mut own.draft, review) {
                (Some(draft), Some(review)) if draft.review.items.len() == review.items.len() => {
                    (draft.review.items, draft.review.filters) = (review.items, review.filters);
                }
                (draft, review) => *draft = review.map(Draft::of_review),
            }
        });
    }

    pub(super) fn save_tab(&mut self) {
        let (sign, own) = (self.study.sign().map(|sign| self.table().name_of(sign).to_string()), &self.own_words);
        let Some(tab) = &mut self.tab else { return };
        if tab.list_revision.replace(own.revision) != Some(own.revision) {
            let (title, given, typed) = (own.title.clone(), own.given.clone(), own.typed.clone());
            let (options, review) =
                own.draft.as_ref().map(|draft| (draft.options.clone(), draft.review.clone())).unzip();
            tab.write(LIST, &List { title, given, typed, options: options.unwrap_or_default(), review });
        }
        let round = self.practice.drill.as_ref().map(|drill| drill.saved(&self.choices.alphabet));
        let state = State {
            opened: tab.opened.clone(),
            addresses: tab.addresses.clone(),
            settings: Setting::NAMES.iter().map(|&(name, setting)| (name.into(), self.choices.get(setting))).collect(),
            chosen: self.link.chosen.iter().map(|setting| setting.name().into()).collect(),
            sign,
            speeds: self.practice.speeds,
            round: round.or_else(|| self.practice.waiting.clone()),
            lesson: self.lesson.as_ref().map(SavedLesson::of),
            quiz: self.quiz.as_ref().map(|quiz| quiz.at),
            assignee: self.assigned.as_ref().and_then(|assigned| Some(assigned.work.as_ref()?.learner.clone())),
        };
        tab.write(STATE, &state);
    }
}
