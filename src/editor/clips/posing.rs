//! Posing sets keys in the chosen clip, at the playhead.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{ClipWork, keying};
use crate::alphabet::SignId;
use crate::animation::{Content, Track};
use crate::diagnostic::{Error, Result};
use crate::editor::Poser;
use crate::figure::{Anchor, Figure, Hold, Local};
use crate::rig::{Hands, Role};

impl ClipWork {
    /// Keys every part that has a track, as it is now. With none, it keys `joint`.
    pub fn set_key(&mut self, joint: usize) {
        let (at, before) = (self.share(), self.sampler.unkeyed(self.strip, joint));
        self.change_tracks(|tracks| {
            if tracks.is_empty() {
                keying::track(tracks, joint, None, before, &[at]);
            }
            tracks.iter_mut().for_each(|track| track.set(at, track.sample(at)));
        });
    }

    /// Removes the key at the playhead from one track, or from all.
    pub fn remove_key(&mut self, track: Option<usize>) {
        let at = self.share();
        self.change_tracks(|tracks| keying::remove(tracks, track, at));
    }

    /// Moves the key at the playhead, of one track or of all, to a frame. If it `stretches`, every other key makes way.
    pub fn move_key(&mut self, track: Option<usize>, frame: f64, stretches: bool) {
        let (mut times, gap) =
            ([self.share(), self.span().share(frame.round())], 1.0 / (self.span().end - self.span().start));
        self.change_tracks(|tracks| {
            times[1] =
                if stretches { keying::retime(tracks, times, gap) } else { keying::shift(tracks, track, times, gap) };
        });
        self.choose(self.strip, times[1]);
    }

    /// Keys a sign's handshape at the playhead, and `with_arm` the arm that presents it too.
    pub fn key_sign(&mut self, sign: SignId, with_arm: bool) -> Result<()> {
        if let Some(hindrance) = self.hindrance() {
            return Err(Error::new(hindrance));
        }
        let (assets, figure) = (Arc::clone(&self.sampler.assets), Arc::clone(self.figure()));
        let spelling = assets.speller()?.isolated(&[sign], assets.names.hand, assets.names.signer);
        let (rig, pose) = (spelling.rig(), spelling.without_idle_hand(spelling.held(0, 0.0), 0));
        let shown = figure.showing(rig, &if with_arm { pose } else { Hands::one(pose.active) });
        let driven = rig.character.as_ref().filter(|_| figure.scene().is_some()).map(|character| &character.driven);
        let of_hand = Role::all().filter(|role| with_arm || !matches!(role, Role::Elbow | Role::Forearm | Role::Wrist));
        let joint = |role| driven.map_or(Some(rig.joint(role)), |nodes| figure.joint_at(nodes[rig.joint(role)]?));
        let of_arms = (0..shown.len()).filter(|&joint| with_arm && !shown[joint].is_at_rest());
        let (joints, mut wanted): (BTreeSet<usize>, _) =
            (of_hand.filter_map(joint).chain(of_arms).collect(), self.pose.clone());
        joints.iter().for_each(|&joint| wanted[joint] = shown[joint]);
        self.put(&wanted, &[]);
        // A finger that is already right needs a key too, or it would set off early for the next sign.
        let (at, is_key) = (self.share(), !self.shows_control);
        self.change_tracks(|tracks| {
            let own =
                tracks.iter_mut().filter(|track| is_key && track.anchor.is_none() && joints.contains(&track.joint));
            own.for_each(|track| track.set(at, track.sample(at)));
        });
        Ok(())
    }

    /// Words have no keys, so posing them begins a layer.
    fn make_keyable(&mut self) {
        if matches!(self.chosen().content, Content::Spelled(_)) {
            _ = self.add_keyed(true);
        }
    }
}

impl Poser for ClipWork {
    fn figure(&self) -> &Arc<Figure> {
        &self.sampler.assets.figure
    }

    fn pose(&self) -> &[Local] {
        &self.pose
    }

    fn holds(&self) -> Vec<Hold> {
        let control = self.shows_control.then_some(self.strip);
        self.sampler.holds(self.sampler.span_of(self.strip), self.share(), control)
    }

    fn hindrance(&self) -> Option<&'static str> {
        if !self.is_within() {
            return Some("The playhead is in the blend between two clips. Move it into one to pose.");
        }
        (self.shows_control && self.share() >= 1.0)
            .then_some("No move begins at a clip's end, so it has no control pose.")
    }

    fn put(&mut self, wanted: &[Local], holds: &[Hold]) {
        let (shown, held) = (self.pose.clone(), self.holds());
        self.make_keyable();
        let (at, figure, sampler) = (self.share(), Arc::clone(self.figure()), Arc::clone(&self.sampler));
        let (strip, is_layer, shows_control, times) =
            (self.strip, self.chosen().is_layer, self.shows_control, self.chosen().key_times());
        // A part that is keyed for the first time stays as it was in the key poses on each side.
        let [earlier, later] = keying::around(&times, at);
        let start = if shows_control && times.contains(&at) { at } else { earlier.unwrap_or(0.0) };
        let kept: Vec<f64> = [start].into_iter().chain(later).collect();
        let set = |track: &mut Track, value: Local| match shows_control {
            true => track.set_control(at, value, [start, later.unwrap_or(1.0)]),
            false => track.set(at, value),
        };
        self.change_tracks(|tracks| {
            for joint in (0..wanted.len()).filter(|&joint| wanted[joint] != shown[joint]) {
                let track = keying::track(tracks, joint, None, sampler.unkeyed(strip, joint), &kept);
                let mut value = track.shown(at, shows_control) + (wanted[joint] - shown[joint]);
                value.angles = if is_layer { value.angles } else { figure.joints[joint].limited(value.angles) };
                set(track, value);
            }
            for hold in holds {
                let before = held.iter().find(|before| before.joint == hold.joint).unwrap_or(hold);
                set(keying::track(tracks, hold.joint, Some(hold.anchor), before.place, &kept), hold.place);
            }
        });
    }

    /// A track that changes its anchor keeps the places that its keys had in the world.
    fn anchor(&mut self, joint: usize, anchor: Option<Anchor>) {
        if self.hindrance().is_some() || anchor.is_some_and(|anchor| !self.figure().can_hold(joint, anchor)) {
            return;
        }
        let (shown, is_its) = (self.pose.clone(), |track: &Track| track.joint == joint && track.anchor.is_some());
        // The hold may be a lower clip's.
        let strips = &self.animation().strips;
        self.strip =
            self.span().strips.clone().rfind(|&strip| strips[strip].tracks().iter().any(is_its)).unwrap_or(self.strip);
        self.make_keyable();
        let (now, sampler) = (self.share(), Arc::clone(&self.sampler));
        let Some(anchor) = anchor else {
            self.change_tracks(|tracks| tracks.retain(|track| !is_its(track)));
            // It is let go where it is.
            return self.take(shown, None);
        };
        let (span, strip) = (sampler.span_of(self.strip), self.strip);
        let place =
            |at: f64, control| sampler.assets.figure.hold_here(&sampler.within(span, at, control), joint, anchor).place;
        self.change_tracks(|tracks| {
            let track = keying::track(tracks, joint, Some(anchor), Local::REST, &[now]);
            track.anchor = Some(anchor);
            for key in &mut track.keys {
                (key.value, key.control) = (place(key.at, None), key.control.map(|_| place(key.at, Some(strip))));
            }
        });
    }

    fn hidden(&self) -> &BTreeSet<usize> {
        &self.history.present.hidden
    }

    fn hide(&mut self, nodes: BTreeSet<usize>) {
        self.history.present.hidden = nodes;
        self.revision += 1;
    }
}
