//! An animation that is being edited: its clips, and the playhead.

mod keying;
mod posing;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::Document;
use super::history::History;
use super::location::Location;
use crate::animation::{self, Animation, AssetOverrides, Assets, Content, Sampler, Span, Strip, Track, Words};
use crate::diagnostic::{Error, Result};
use crate::figure::FigurePose;
use crate::store::{self, json::laid_out};

const USUAL_FRAMES: u32 = 50;

#[derive(Clone, PartialEq)]
struct State {
    animation: Animation,
    hidden: BTreeSet<usize>,
}

/// A strip, and a share of it.
type Focus = (usize, f64);

pub struct ClipWork {
    pub sampler: Arc<Sampler>,
    /// The chosen clip.
    pub strip: usize,
    /// The playhead.
    pub frame: f64,
    /// Whether the control pose of the move under way is shown and posed.
    pub shows_control: bool,
    pose: FigurePose,
    history: History<State, Focus>,
    saved: Option<Animation>,
    location: Location,
    revision: u64,
}

impl ClipWork {
    pub fn blank(assets: Arc<Assets>) -> Result<Self> {
        let strips = vec![Strip::new("Clip", USUAL_FRAMES, Content::Keys(Vec::new()))];
        Self::new(assets, Animation { fps: 25.0, strips }, Location::default())
    }

    /// Several files make a new animation, which is saved over none of them.
    pub fn open(files: &[PathBuf], overrides: &AssetOverrides) -> Result<Self> {
        let (assets, animation) = animation::open(files, None, overrides)?;
        Self::new(assets, animation, if let [file] = files { Location::of(file) } else { Location::default() })
    }

    /// Unsaved work, as [`Document::whole`] gave it.
    pub fn recovered(document: &Value, path: Option<PathBuf>) -> Result<Self> {
        let name = Path::new("the recovered clip");
        let (assets, animation) =
            animation::read(document.to_string().as_bytes(), name, None, &AssetOverrides::default())?;
        Ok(Self { saved: None, ..Self::new(assets, animation, Location::unseen(path))? })
    }

    fn new(assets: Arc<Assets>, animation: Animation, location: Location) -> Result<Self> {
        let sampler = Arc::new(Sampler::new(assets, animation.clone(), None)?);
        Ok(Self {
            pose: sampler.at(0.0),
            sampler,
            strip: 0,
            frame: 0.0,
            shows_control: false,
            saved: Some(animation.clone()),
            history: History::new(State { animation, hidden: BTreeSet::new() }),
            location,
            revision: 0,
        })
    }

    pub fn animation(&self) -> &Animation {
        &self.sampler.animation
    }

    pub fn chosen(&self) -> &Strip {
        &self.animation().strips[self.strip]
    }

    /// The chosen clip's.
    pub fn span(&self) -> &Span {
        &self.sampler.spans[self.sampler.span_of(self.strip)]
    }

    /// The playhead as a share of the chosen clip. On a key it is exactly the key's.
    pub fn share(&self) -> f64 {
        let share = self.span().share(self.frame);
        self.chosen().key_times().into_iter().find(|at| (at - share).abs() < 1e-8).unwrap_or(share)
    }

    fn is_within(&self) -> bool {
        (self.span().start..=self.span().end).contains(&self.frame)
    }

    /// Moves the playhead. The chosen clip stays so while the playhead is in it.
    pub fn seek(&mut self, frame: f64) {
        self.frame = frame.clamp(0.0, self.sampler.last_frame());
        if !self.is_within() {
            self.strip = self.sampler.spans[self.sampler.span_at(self.frame)].strips.start;
        }
        let (span, control) = (self.sampler.span_of(self.strip), self.shows_control.then_some(self.strip));
        self.pose = if self.is_within() {
            self.sampler.within(span, self.share(), control)
        } else {
            self.sampler.at(self.frame)
        };
        self.revision += 1;
    }

    /// Goes to the nearest whole frame, or to a key that is nearer than any other frame is to that.
    pub fn snap(&mut self, frame: f64) {
        self.seek(frame.round());
        let keys = self.chosen().key_times().into_iter().map(|at| self.span().frame(at));
        let nearest = keys.min_by(|a, b| (a - self.frame).abs().total_cmp(&(b - self.frame).abs()));
        nearest.filter(|key| key.round() == self.frame).into_iter().for_each(|key| self.seek(key));
    }

    /// Chooses a clip, with the playhead at a share of it.
    pub fn choose(&mut self, strip: usize, share: f64) {
        self.strip = strip.min(self.animation().strips.len() - 1);
        self.seek(self.span().frame(share).min(self.span().end));
    }

    /// Goes to the key before the playhead, or after it.
    pub fn skip(&mut self, forward: bool) {
        let [before, after] = keying::around(&self.chosen().key_times(), self.share());
        self.choose(self.strip, if forward { after.unwrap_or(1.0) } else { before.unwrap_or(0.0) });
    }

    /// Nothing changes if the result cannot be played. The playhead keeps its place in the chosen clip.
    pub fn change(&mut self, edit: impl FnOnce(&mut Animation)) -> Result<()> {
        let (mut animation, share) = (self.animation().clone(), self.share());
        edit(&mut animation);
        if !(1..=Animation::MAX_STRIPS).contains(&animation.strips.len()) {
            return Err(Error::new(format!("an animation holds 1 to {} clips", Animation::MAX_STRIPS)));
        }
        animation.strips[0].is_layer = false;
        // A layer counts its keys in the frames of the clip under it.
        for span in animation.spans() {
            let frames = animation.strips[span.strips.start].frames;
            animation.strips[span.strips].iter_mut().for_each(|strip| strip.frames = frames);
        }
        self.resample(Arc::clone(&self.sampler.assets), animation.clone())?;
        self.history.present.animation = animation;
        self.choose(self.strip, share);
        Ok(())
    }

    fn resample(&mut self, assets: Arc<Assets>, animation: Animation) -> Result<()> {
        self.sampler = Sampler::new(assets, animation, Some(&self.sampler))?.into();
        Ok(())
    }

    /// Changes the chosen clip's tracks, if it has keys and not words.
    pub fn change_tracks(&mut self, edit: impl FnOnce(&mut Vec<Track>)) {
        let strip = self.strip;
        // Only words can be refused.
        _ = self.change(|animation| {
            if let Content::Keys(tracks) = &mut animation.strips[strip].content {
                edit(tracks);
            }
        });
    }

    /// Spells from now on in another `alphabet`.
    pub fn use_alphabet(&mut self, alphabet: &Path) -> Result<()> {
        let assets = self.sampler.assets.with_alphabet(alphabet.into());
        self.resample(assets.into(), self.animation().clone()).map(|()| self.seek(self.frame))
    }

    /// Adds a clip after the chosen one and its layers, and chooses it. The first takes the place of an empty start.
    pub fn add(&mut self, strip: Strip) -> Result<()> {
        let replaces = is_blank(&self.animation().strips) && !is_blank(std::slice::from_ref(&strip));
        let (place, share) =
            (if replaces { 0..1 } else { self.span().strips.end..self.span().strips.end }, self.share());
        let (index, share) = (place.start, if strip.is_layer { share } else { 0.0 });
        self.change(|animation| drop(animation.strips.splice(place, [strip]))).map(|()| self.choose(index, share))
    }

    pub fn add_keyed(&mut self, is_layer: bool) -> Result<()> {
        let count = self.animation().strips.iter().filter(|strip| strip.is_layer == is_layer).count();
        let name = format!("{} {}", if is_layer { "Layer" } else { "Clip" }, count + 1);
        self.add(Strip { is_layer, join: 0, ..Strip::new(name, USUAL_FRAMES, Content::Keys(Vec::new())) })
    }

    pub fn add_words(&mut self, words: Words) -> Result<()> {
        let frames = self.sampler.assets.frames_of(&words, self.animation().fps)?;
        // A whole figure has an arm to raise first.
        let join = Strip::USUAL_JOIN * if self.sampler.assets.figure.scene().is_some() { 3 } else { 1 };
        self.add(Strip { join, ..Strip::new(words.text.clone(), frames, Content::Spelled(words)) })
    }

    /// Gives the chosen clip other words, and the length that they take.
    pub fn respell(&mut self, words: Words) -> Result<()> {
        let (strip, frames) = (self.strip, self.sampler.assets.frames_of(&words, self.animation().fps)?);
        self.change(|animation| {
            let strip = &mut animation.strips[strip];
            if matches!(&strip.content, Content::Spelled(before) if before.text == strip.name) {
                strip.name = words.text.clone();
            }
            (strip.frames, strip.content) = (frames, Content::Spelled(words));
        })
    }

    /// Joins a file's clips on at the end.
    pub fn append(&mut self, file: &Path) -> Result<()> {
        let (_, other) =
            animation::open(&[file.into()], Some(Arc::clone(&self.sampler.assets)), &AssetOverrides::default())?;
        let is_blank = is_blank(&self.animation().strips);
        let first = if is_blank { 0 } else { self.animation().strips.len() };
        self.change(|animation| if is_blank { *animation = other } else { animation.append(other) })
            .map(|()| self.choose(first, 0.0))
    }

    /// Shows the animation that undo or redo has brought back. If it has words that the alphabet has lost since, it
    /// takes that step back with `revert`.
    fn restore(&mut self, focus: Focus, revert: fn(&mut History<State, Focus>, Focus) -> Option<Focus>) {
        if self.resample(Arc::clone(&self.sampler.assets), self.history.present.animation.clone()).is_err() {
            revert(&mut self.history, focus);
        }
        self.choose(focus.0, focus.1);
    }
}

/// Whether there is only one clip, with no keys or words.
fn is_blank(strips: &[Strip]) -> bool {
    matches!(strips, [only] if only.content == Content::Keys(Vec::new()))
}

impl Document for ClipWork {
    fn location(&self) -> &Location {
        &self.location
    }

    fn is_unsaved(&self) -> bool {
        self.saved.as_ref() != Some(self.animation())
    }

    fn save(&mut self, path: &Path) -> Result<()> {
        let folder = store::resolved(path).parent().map(Path::to_owned);
        self.location
            .write(path, &laid_out(&animation::write(&self.sampler.assets, self.animation(), folder.as_deref())))?;
        self.saved = Some(self.animation().clone());
        Ok(())
    }

    fn whole(&self) -> Value {
        animation::write(&self.sampler.assets, self.animation(), None)
    }

    fn settle(&mut self) {
        self.history.settle((self.strip, self.share()));
    }

    fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    fn undo(&mut self) {
        let focus = self.history.undo((self.strip, self.share()));
        focus.inspect(|&focus| self.restore(focus, History::redo));
    }

    fn redo(&mut self) {
        let focus = self.history.redo((self.strip, self.share()));
        focus.inspect(|&focus| self.restore(focus, History::undo));
    }

    fn revision(&self) -> u64 {
        self.revision
    }
}
