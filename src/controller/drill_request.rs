//! The drill that a command line asks for, over the one that is remembered.

use super::{Controller, DrillMode};
use crate::lesson::list::Draft;
use crate::lesson::{DrillKind, DrillOptions};
use crate::spell::Manner;

/// Each option is there only if it was given.
#[derive(Default)]
pub struct DrillRequest {
    pub kind: Option<DrillKind>,
    pub count: Option<usize>,
    pub longest: Option<usize>,
    pub speed: Option<f32>,
    pub fixes_speed: bool,
    pub seed: Option<u64>,
    pub manner: Option<Manner>,
    pub new_signers: bool,
    pub list: Option<Draft>,
}

impl Controller {
    /// Call it before [`Self::start`], so that none of it is remembered.
    pub fn request_drill(&mut self, request: DrillRequest) {
        // A test must be the same for everyone, so nothing that was remembered goes into it.
        let usual = if request.seed.is_some() { DrillOptions::default() } else { self.choices.drill };
        if request.seed.is_some() {
            (self.choices.style.manner, self.choices.new_signers) = (request.manner.unwrap_or(Manner::Auto), false);
        }
        // A signer who is asked for by number spells every word.
        self.choices.new_signers = request.new_signers || (self.choices.new_signers && self.choices.style.signer == 0);
        let whole_list = request.list.map(|list| {
            self.open_list(Ok(list));
            // Whoever starts a test or a quiz may be about to sit it, or have the class watching.
            self.own_words.is_under_review = request.seed.is_none() && self.choices.drill_mode != DrillMode::Quiz;
            self.own_words.whole_round()
        });
        self.choices.drill = DrillOptions {
            kind: request.kind.unwrap_or(usual.kind),
            count: request.count.or(whole_list).unwrap_or(usual.count),
            longest: request.longest.unwrap_or(usual.longest),
            speed: request.speed.unwrap_or(usual.speed),
            adapts: usual.adapts && !request.fixes_speed,
            seed: request.seed,
        };
        // The remembered speed is then only where the last learner got to.
        self.practice.is_fixed_per_learner = usual.adapts && request.fixes_speed;
        if request.speed.is_some() {
            self.insist_on_drill_speed();
        }
    }
}
