//! What someone is offered who arrives with nothing to spell.

use serde::Serialize;

use super::{Controller, Page};

/// What the hand spells meanwhile, by its alphabet's language.
const GREETINGS: [(&str, &str); 14] = [
    ("en", "Hello"),
    ("de", "Hallo"),
    ("fr", "Salut"),
    ("es", "Hola"),
    ("it", "Ciao"),
    ("pt", "Oi"),
    ("sv", "Hej"),
    ("pl", "Cześć"),
    ("el", "Γεια"),
    ("ru", "Привет"),
    ("uk", "Привіт"),
    ("ar", "مرحبا"),
    ("ja", "こんにちは"),
    ("ko", "안녕"),
];

#[derive(Serialize)]
pub struct Offer {
    pub page: Page,
    pub title: &'static str,
    pub detail: String,
}

impl Controller {
    pub(super) fn shows_welcome(&self) -> bool {
        self.is_welcoming && self.page == Page::Spell
    }

    /// To spell, to learn and to teach. Someone who has begun the course is offered its next step.
    pub fn offers(&self) -> Option<[Offer; 3]> {
        self.shows_welcome().then(|| {
            let course = self.course();
            let (title, detail) = match course.is_begun() {
                true => ("Keep learning", format!("Next: {}", course.next_step().title)),
                false => ("Start learning", format!("The {}, beginning with your name", self.table().name)),
            };
            [
                Offer {
                    page: Page::Spell,
                    title: "Spell something",
                    detail: "Type any word, and watch the hand".into(),
                },
                Offer { page: Page::Course, title, detail },
                Offer {
                    page: self.conventions.teaching_page,
                    title: "Teach",
                    detail: "Give a class your own words to read".into(),
                },
            ]
        })
    }

    pub(super) fn text_to_spell(&self) -> &str {
        let language = self.table().teaching.language.split('-').next();
        let greeting = || GREETINGS.iter().find(|(known, _)| Some(*known) == language).unwrap_or(&GREETINGS[0]).1;
        if self.is_welcoming { greeting() } else { &self.choices.text }
    }

    pub(super) fn end_welcome(&mut self) {
        if std::mem::take(&mut self.is_welcoming) && self.page == Page::Spell {
            self.spell_from_start();
        }
    }
}
