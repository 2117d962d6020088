//! Over the view: what `check` would say of the work as it stands, and how the last command went.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use egui::{Color32, Frame, Label, Rect, RichText, Ui, UiBuilder};

use super::dialogs::{Answer, DescriptionDialog};
use super::{Mode, Works};
use crate::alphabet::SignId;
use crate::diagnostic::{Fault, Result};
use crate::editor::{Poser, SignWork};
use crate::motion::{Collider, HandPose, MAX_OVERLAP};
use crate::spell::Speller;

const MAX_SHOWN: usize = 5;

/// The routes to and from a sign take a moment to plan, so they are checked on another thread.
#[derive(Default)]
pub struct FaultList {
    /// The table and the sign that `routes` are of, or are being found for.
    checked: Option<(Arc<str>, Option<SignId>)>,
    checking: Option<JoinHandle<Vec<Fault>>>,
    routes: Vec<Fault>,
    describing: Option<DescriptionDialog>,
}

impl FaultList {
    pub fn show<'a>(
        &mut self,
        ui: &mut Ui,
        view: Rect,
        works: &mut Works,
        outcomes: impl Iterator<Item = &'a Result<String>>,
    ) {
        let (visuals, mut lines) = (ui.visuals().clone(), Vec::<(String, Color32)>::new());
        outcomes.for_each(|outcome| match outcome {
            Ok(message) => lines.push((message.clone(), visuals.text_color())),
            Err(error) => lines.extend(error.faults().iter().map(|fault| (fault.to_string(), visuals.error_fg_color))),
        });
        lines.extend(works.shown().hindrance().map(|why| (why.into(), visuals.warn_fg_color)));
        let faults = match works.mode {
            Mode::Signs => self.of_sign(ui, &works.signs),
            Mode::Clips => Some(of_clip(works)),
        };
        if works.mode == Mode::Signs && faults.as_ref().is_some_and(Vec::is_empty) {
            lines.push(("No faults in this sign".into(), visuals.weak_text_color()));
        }
        lines.extend(faults.into_iter().flatten().map(|fault| (fault, visuals.warn_fg_color)));
        if lines.len() > MAX_SHOWN + 1 {
            let more = lines.split_off(MAX_SHOWN).len();
            lines.push((format!("and {more} more"), visuals.warn_fg_color));
        }
        let mut corner = ui.new_child(UiBuilder::new().max_rect(view.shrink(8.0)));
        corner.set_clip_rect(view);
        corner.spacing_mut().item_spacing.y = 1.0;
        for (line, colour) in lines {
            let plate = Frame::NONE
                .fill(visuals.panel_fill.gamma_multiply(0.85))
                .corner_radius(3)
                .inner_margin(egui::Margin::symmetric(4, 1));
            plate.show(&mut corner, |ui| ui.add(Label::new(RichText::new(line).color(colour)).wrap()));
        }
        if works.mode == Mode::Signs {
            self.offer_to_mean_it(&mut corner, &mut works.signs);
        }
    }

    pub fn is_asking(&self) -> bool {
        self.describing.is_some()
    }

    /// Neither change can be refused: one takes fields out, and the other is a text.
    fn offer_to_mean_it(&mut self, ui: &mut Ui, signs: &mut SignWork) {
        let help = "Keeps the sign as you have made it, and no longer asks that these parts touch";
        if !signs.broken_contacts().is_empty() && ui.button("I meant that").on_hover_text(help).clicked() {
            self.describing = Some(DescriptionDialog::new(signs.sign()));
            _ = signs.mean_it();
        }
        let answer = self.describing.as_mut().and_then(|dialog| dialog.show(ui.ctx()));
        if let Some(dialog) = self.describing.take_if(|_| answer.is_some()).filter(|_| answer == Some(Answer::Yes)) {
            _ = signs.set("description", dialog.text.trim().into());
        }
    }

    /// `None` if there is none so far, but the routes are not yet checked.
    fn of_sign(&mut self, ui: &Ui, signs: &SignWork) -> Option<Vec<String>> {
        let now = Some((Arc::clone(signs.text()), signs.focus.0));
        if let Some(checked) = self.checking.take_if(|checking| checking.is_finished()) {
            self.routes = checked.join().unwrap_or_default();
        }
        if self.checked != now && self.checking.is_none() && !ui.input(|input| input.pointer.any_down()) {
            let (alphabet, sign) = (signs.alphabet.clone(), signs.focus.0);
            self.checking =
                Some(std::thread::spawn(move || Speller::new(alphabet).faults_of_route(|pair| pair.contains(&sign))));
            self.checked = now.clone();
        }
        self.checking.as_ref().inspect(|_| ui.ctx().request_repaint_after(Duration::from_millis(150)));
        let (sign, are_known) = (signs.sign(), self.checked == now && self.checking.is_none());
        let own = signs.alphabet.faults_of(signs.focus.0);
        let all = signs.faults.iter().chain(&own).chain(self.routes.iter().filter(|_| are_known));
        // Which file and which sign goes without saying.
        let briefly = |fault: &Fault| {
            let within =
                fault.place().strip_prefix(&sign.place).filter(|rest| rest.is_empty() || rest.starts_with('.'));
            let place = within.map(|rest| {
                rest.trim_start_matches(".joints.").trim_start_matches(".contacts").trim_start_matches(".between")
            });
            let place = place.or(fault.place().strip_prefix(&signs.alphabet.table.source)).unwrap_or(fault.place());
            Fault::new(place.trim_start_matches([':', ' ', '.']), fault.cause()).to_string()
        };
        Some(all.map(briefly).collect::<Vec<_>>()).filter(|faults| are_known || !faults.is_empty())
    }
}

fn of_clip(works: &Works) -> Vec<String> {
    let (clips, mut faults) = (&works.clips, Vec::new());
    if clips.shows_control {
        faults.push("This is the control pose of the move at the playhead.".into());
    }
    if let Some(rig) = clips.figure().rig() {
        let mut collider = Collider::new(rig);
        let deepest = collider
            .place(&HandPose::of(clips.pose()))
            .within(-MAX_OVERLAP)
            .min_by(|a, b| a.approach.gap.total_cmp(&b.approach.gap));
        faults.extend(deepest.map(|encounter| encounter.described(rig)));
    }
    faults.extend(clips.sampler.notices().map(String::from));
    faults
}
