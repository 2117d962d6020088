//! The alphabet, its look-alikes, and a short course.

use egui::{Button, Event, Panel, Rect, RichText, ScrollArea, Ui, UiBuilder, vec2};

use super::actions::Action;
use super::desk::{CARD_LABEL, Desk};
use super::playback::Playback;
use super::stage::Staged;
use super::theme;
use super::thumbnails::Thumbnail;
use crate::lesson::course::{self, Lesson};
use crate::lesson::{Entry, WordList};
use crate::render::View;
use crate::spell::Numbers;

const THUMBNAIL: egui::Vec2 = vec2(57.0, 70.0);
const WORDS_OFFERED: usize = 24;

#[derive(Clone, Copy, PartialEq)]
enum Topic {
    Alphabet,
    LookAlikes,
    Course,
}

/// What the hand is showing.
#[derive(Clone, PartialEq)]
enum Subject {
    Sign(usize),
    Word(String),
}

pub struct Learn {
    topic: Topic,
    subject: Subject,
    group: usize,
    lesson: usize,
    lessons: Vec<Lesson>,
    playback: Playback,
    /// A lesson's words, once the learner has asked to practise them.
    pub to_practise: Option<WordList>,
}

impl Learn {
    pub fn new(desk: &Desk) -> Self {
        let mut playback = Playback::new(desk.speller.gallery(&[], desk.settings.style.hand));
        playback.player.begin(desk.speller.gallery(&[0], desk.settings.style.hand), true);
        let lessons = course::lessons(desk.speller.alphabet());
        Self {
            topic: Topic::Alphabet,
            subject: Subject::Sign(0),
            group: 0,
            lesson: 0,
            lessons,
            playback,
            to_practise: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, taken: &mut Vec<Action>) -> Option<Staged> {
        self.playback.catch_up(ui);
        let topics = [(Topic::Alphabet, "Alphabet"), (Topic::LookAlikes, "Look-alikes"), (Topic::Course, "Course")];
        let before = self.topic;
        if taken.contains(&Action::NextTopic) {
            self.topic = topics[(self.topic as usize + 1) % topics.len()].0;
        }
        let step = taken
            .iter()
            .map(|action| isize::from(*action == Action::Next) - isize::from(*action == Action::Previous))
            .sum();
        let mut wanted = None;
        let width = if self.topic == Topic::LookAlikes { 0.0 } else { (0.45 * ui.available_width()).min(470.0) };
        Panel::top("topics").frame(theme::bar()).show(ui, |ui| {
            ui.horizontal(|ui| {
                topics.into_iter().for_each(|(topic, name)| {
                    _ = Action::NextTopic.explain(ui.selectable_value(&mut self.topic, topic, name))
                })
            });
        });
        if self.topic == Topic::LookAlikes {
            theme::panel().show(ui, |ui| self.look_alikes(ui, desk, step));
            return None;
        }
        Panel::left("signs").frame(theme::panel()).exact_size(width).resizable(false).show(ui, |ui| {
            wanted = ScrollArea::vertical()
                .show(ui, |ui| {
                    if self.topic == Topic::Course {
                        self.course(ui, desk, step)
                    } else {
                        self.alphabet(ui, desk, step)
                    }
                })
                .inner;
        });
        Panel::bottom("description")
            .frame(theme::panel())
            .exact_size(132.0)
            .resizable(false)
            .show(ui, |ui| self.describe(ui, desk, taken));
        let opens_course = self.topic == Topic::Course && before != Topic::Course;
        let wanted =
            wanted.or_else(|| Some(Subject::Sign(self.lessons.get(self.lesson).filter(|_| opens_course)?.signs[0])));
        if let Some(subject) = wanted
            .or_else(|| typed_sign(ui, desk))
            .or_else(|| taken.contains(&Action::Enter).then(|| self.subject.clone()))
        {
            self.begin(subject, desk);
        }
        Some(self.stage(ui, desk))
    }

    fn begin(&mut self, subject: Subject, desk: &Desk) {
        match &subject {
            Subject::Sign(sign) => {
                self.playback.player.begin(desk.speller.gallery(&[*sign], desk.settings.style.hand), true)
            }
            Subject::Word(word) => {
                _ = desk.speller.spell(word, &desk.settings.style).map(|clip| self.playback.player.begin(clip, false))
            }
        }
        self.subject = subject;
    }

    fn stage(&mut self, ui: &mut Ui, desk: &mut Desk) -> Staged {
        let player = &self.playback.player;
        let placed = desk.stage.place(ui, &mut desk.settings, matches!(self.subject, Subject::Word(_)));
        match self.subject {
            Subject::Word(_) => desk.stage.caption(ui, &placed, player.clip(), player.time()),
            Subject::Sign(sign) => {
                if player.time() >= player.clip().entry_span(0)[1] {
                    placed.arrow(ui, player.clip(), 0);
                }
                // Learners read the front view and copy the signer's, so both are on show.
                let (view, name) = if desk.settings.view == View::Signer {
                    (View::Front, "Front")
                } else {
                    (View::Signer, "Signer's")
                };
                let size = egui::Vec2::splat((0.28 * placed.rect.width()).min(0.4 * placed.rect.height()).round());
                let corner = Rect::from_min_max(placed.rect.max - size - vec2(6.0, CARD_LABEL + 6.0), placed.rect.max);
                desk.card(
                    &mut ui.new_child(UiBuilder::new().max_rect(corner)),
                    size,
                    Thumbnail { group: vec![sign], index: 0, view, lit: Vec::new() },
                    name,
                    None,
                );
            }
        }
        let pose = player.pose();
        placed.staged(pose, self.playback.schedule(ui))
    }

    fn describe(&self, ui: &mut Ui, desk: &Desk, taken: &mut Vec<Action>) {
        let sign = if let Subject::Sign(sign) = self.subject { Some(desk.speller.sign(Some(sign))) } else { None };
        ui.horizontal(|ui| {
            let title =
                if let Subject::Word(word) = &self.subject { word } else { sign.map_or("", |sign| &sign.label) };
            ui.label(RichText::new(title).size(30.0).strong());
            Action::Enter.button(ui, Button::new("Again"), taken);
        });
        if let Some(sign) = sign {
            ui.label(&sign.description);
            (!sign.mistake.is_empty())
                .then(|| ui.colored_label(ui.visuals().warn_fg_color, format!("Take care: {}", sign.mistake)));
        }
    }

    fn thumbnails(&self, ui: &mut Ui, desk: &mut Desk, signs: &[usize], size: egui::Vec2) -> Option<Subject> {
        let mut wanted = None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
            for (index, &sign) in signs.iter().enumerate() {
                let (picture, label) = (
                    Thumbnail { group: signs.into(), index, view: View::Front, lit: Vec::new() },
                    desk.label(sign).to_owned(),
                );
                if desk.card(ui, size, picture, &label, Some(self.subject == Subject::Sign(sign))).clicked() {
                    wanted = Some(Subject::Sign(sign));
                }
            }
        });
        wanted
    }

    fn alphabet(&self, ui: &mut Ui, desk: &mut Desk, step: isize) -> Option<Subject> {
        let alphabet = desk.speller.alphabet();
        let (spelling, count) = (
            alphabet.counting_from,
            if desk.settings.style.numbers == Numbers::Count { alphabet.signs.len() } else { alphabet.counting_from },
        );
        let mut wanted = self.thumbnails(ui, desk, &Vec::from_iter(0..spelling), THUMBNAIL);
        if count > spelling {
            ui.weak("Counting");
            wanted = self.thumbnails(ui, desk, &Vec::from_iter(spelling..count), THUMBNAIL).or(wanted);
        }
        let current = if let Subject::Sign(sign) = self.subject { sign } else { 0 };
        wanted.or((step != 0).then(|| Subject::Sign(stepped(current, step, count))))
    }

    fn course(&mut self, ui: &mut Ui, desk: &mut Desk, step: isize) -> Option<Subject> {
        let before = self.lesson;
        self.lesson = stepped(self.lesson, step, self.lessons.len());
        ui.horizontal_wrapped(|ui| {
            ui.label("Lesson");
            for number in 0..self.lessons.len() {
                ui.selectable_value(&mut self.lesson, number, (number + 1).to_string())
                    .accessible_name(format!("Lesson {}", number + 1));
            }
        });
        let lesson = self.lessons.get(self.lesson)?;
        let mut wanted = self
            .thumbnails(ui, desk, &lesson.signs, THUMBNAIL * 1.4)
            .or((self.lesson != before).then(|| Subject::Sign(lesson.signs[0])));
        if !lesson.words.is_empty() {
            ui.weak("Watch words made of the letters so far");
            ui.horizontal_wrapped(|ui| {
                for Entry { text, .. } in lesson.words.iter().take(WORDS_OFFERED) {
                    wanted = ui
                        .add(Button::new(text).selected(self.subject == Subject::Word(text.clone())))
                        .clicked()
                        .then(|| Subject::Word(text.clone()))
                        .or(wanted.take());
                }
            });
            ui.add_space(6.0);
            if ui.button("Practise reading this lesson's words").clicked() {
                let entries = lesson
                    .words
                    .iter()
                    .filter(|word| word.signs.len() <= lesson.words[0].signs.len() + 3)
                    .cloned()
                    .collect();
                self.to_practise =
                    Some(WordList { name: format!("Lesson {}", self.lesson + 1), entries, notices: Vec::new() });
            }
        }
        wanted
    }

    fn look_alikes(&mut self, ui: &mut Ui, desk: &mut Desk, step: isize) {
        let groups = desk.speller.alphabet().teaching.look_alikes.clone();
        self.group = stepped(self.group, step, groups.len());
        ui.horizontal_wrapped(|ui| {
            for (index, group) in groups.iter().enumerate() {
                ui.selectable_value(
                    &mut self.group,
                    index,
                    group.signs.iter().map(|&sign| desk.label(sign)).collect::<Vec<_>>().join(" "),
                );
            }
        });
        let Some(group) = groups.get(self.group) else { return drop(ui.label("This alphabet names no look-alikes.")) };
        ui.label(RichText::new(&group.hint).size(19.0));
        let tall = ((ui.available_height() - 24.0) / 2.0 - CARD_LABEL - 36.0).max(40.0);
        let wide =
            (ui.available_width() / group.signs.len() as f32 - ui.spacing().item_spacing.x).clamp(30.0, 1.1 * tall);
        for (view, name) in [(View::Front, "Facing the signer"), (View::Signer, "As the signer sees it")] {
            ui.weak(name);
            ui.horizontal(|ui| {
                for (index, &sign) in group.signs.iter().enumerate() {
                    let (picture, label) = (
                        Thumbnail { group: group.signs.clone(), index, view, lit: group.watch.clone() },
                        desk.label(sign).to_owned(),
                    );
                    desk.card(ui, vec2(wide, tall.min(1.5 * wide)).floor(), picture, &label, None);
                }
            });
        }
    }
}

fn stepped(index: usize, step: isize, count: usize) -> usize {
    (index as isize + step).rem_euclid(count.max(1) as isize) as usize
}

/// The sign of a key that has just been typed.
fn typed_sign(ui: &Ui, desk: &Desk) -> Option<Subject> {
    let typed = ui.input(|input| {
        input
            .events
            .iter()
            .rev()
            .find_map(|event| if let Event::Text(text) = event { Some(text.clone()) } else { None })
    });
    let entry =
        Entry::new(&typed.filter(|_| !ui.ctx().text_edit_focused())?, desk.speller.alphabet(), Numbers::Digits).ok()?;
    entry.signs.first().copied().map(Subject::Sign)
}
