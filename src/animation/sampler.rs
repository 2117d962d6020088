//! An animation made ready to play. Sampling is pure: a frame always gives the same pose.

use std::sync::{Arc, OnceLock};

use super::{Animation, Assets, Content, Span, Strip, Words};
use crate::curve::Ease;
use crate::diagnostic::Result;
use crate::figure::{Figure, FigurePose, Hold, Local};
use crate::motion::{self, Blend, HandPose, Move};
use crate::spell::{SignTrack, Spelling};

#[derive(Debug)]
pub struct Sampler {
    pub assets: Arc<Assets>,
    pub animation: Animation,
    pub spans: Vec<Span>,
    /// For each strip, its spelling if it is one.
    spelled: Vec<Option<Arc<Spelling>>>,
    /// For each span, the pose that it ends in, and the move into it. Each is made when it is first needed.
    ends: Vec<OnceLock<FigurePose>>,
    joins: Vec<OnceLock<Move>>,
}

impl Sampler {
    /// Words that an `earlier` sampler spelled are taken from it, with the moves that it has planned.
    pub fn new(assets: Arc<Assets>, animation: Animation, earlier: Option<&Self>) -> Result<Self> {
        Animation::check_texts(animation.strips.iter().filter_map(Strip::text))?;
        let known = |words: &Words| {
            let earlier = earlier.filter(|earlier| Arc::ptr_eq(&earlier.assets, &assets))?;
            let is_same = |content: &Content| matches!(content, Content::Spelled(other) if other == words);
            earlier.spelled[earlier.animation.strips.iter().position(|strip| is_same(&strip.content))?].clone()
        };
        let spelled = animation.strips.iter().map(|strip| match &strip.content {
            Content::Keys(_) => Ok(None),
            Content::Spelled(words) => known(words).map_or_else(|| assets.spell(words).map(Arc::new), Ok).map(Some),
        });
        let (spelled, spans) = (spelled.collect::<Result<_>>()?, animation.spans());
        let (ends, joins) = spans.iter().map(|_| (OnceLock::new(), OnceLock::new())).unzip();
        Ok(Self { assets, animation, spans, spelled, ends, joins })
    }

    pub fn last_frame(&self) -> f64 {
        self.spans.last().map_or(0.0, |span| span.end)
    }

    /// The span that holds a strip.
    pub fn span_of(&self, strip: usize) -> usize {
        self.spans.partition_point(|span| span.strips.end <= strip).min(self.spans.len() - 1)
    }

    /// The span that is being played or joined to at `frame`.
    pub fn span_at(&self, frame: f64) -> usize {
        self.spans.partition_point(|span| span.end < frame).min(self.spans.len() - 1)
    }

    pub fn at(&self, frame: f64) -> FigurePose {
        let index = self.span_at(frame);
        let span = &self.spans[index];
        if index == 0 || frame >= span.start {
            return self.within(index, span.share(frame), None);
        }
        let (figure, time) = (&self.assets.figure, ((frame - span.joining) / (span.start - span.joining)) as f32);
        if let Some(rig) = figure.rig() {
            let plan = || {
                let [from, to] = [self.end(index - 1), &self.within(index, 0.0, None)].map(|pose| HandPose::of(pose));
                motion::plan(rig, Blend::new(from, to, Ease::Sine, 1.0), None)
            };
            return self.joins[index].get_or_init(plan).at(rig, time).on_figure();
        }
        let ends = self.end(index - 1).iter().zip(self.within(index, 0.0, None));
        let mut pose: FigurePose = ends.map(|(from, to)| from.toward(to, Ease::Sine.progress(time))).collect();
        figure.settle(&mut pose, &[]);
        pose
    }

    fn end(&self, span: usize) -> &FigurePose {
        // From the first that is not known, so that a long run of clips needs no deep recursion.
        let first = (0..span).rfind(|&earlier| self.ends[earlier].get().is_some()).unwrap_or(0);
        (first..span).for_each(|earlier| _ = self.ends[earlier].get_or_init(|| self.within(earlier, 1.0, None)));
        self.ends[span].get_or_init(|| self.within(span, 1.0, None))
    }

    /// What a strip gives a joint that it has no keys for. A clip leaves it as the one before did.
    pub fn unkeyed(&self, strip: usize, joint: usize) -> Local {
        match self.span_of(strip).checked_sub(1) {
            Some(before) if !self.animation.strips[strip].is_layer => self.end(before)[joint],
            _ => Local::REST,
        }
    }

    /// The pose at the share `at` of a span. The strip `controlled` shows its control pose there.
    pub fn within(&self, span: usize, at: f64, controlled: Option<usize>) -> FigurePose {
        let (figure, strips) = (&self.assets.figure, self.spans[span].strips.clone());
        let mut pose = span.checked_sub(1).map_or_else(|| figure.at_rest(), |before| self.end(before).clone());
        for strip in strips.clone() {
            let put = |local: &mut Local, value: Local| {
                *local = if strip == strips.start { value } else { *local + (value - Local::REST) };
            };
            if let Some(spelling) = &self.spelled[strip] {
                let shown = figure.showing(spelling.rig(), &spelling.sample(at * spelling.track.duration));
                // A body stays as it was, but for what spells.
                let spells = |value: &Local| figure.rig().is_some() || !value.is_at_rest();
                pose.iter_mut()
                    .zip(shown)
                    .filter(|(_, value)| spells(value))
                    .for_each(|(local, value)| put(local, value));
            }
            for track in self.animation.strips[strip].tracks().iter().filter(|track| track.anchor.is_none()) {
                let local = &mut pose[track.joint];
                put(local, track.shown(at, controlled == Some(strip)));
                local.angles = figure.joints[track.joint].limited(local.angles);
            }
        }
        figure.settle(&mut pose, &self.holds(span, at, controlled));
        pose
    }

    /// Of two holds on one joint, the upper layer's counts.
    pub fn holds(&self, span: usize, at: f64, controlled: Option<usize>) -> Vec<Hold> {
        let mut holds: Vec<Hold> = Vec::new();
        for strip in self.spans[span].strips.clone() {
            for track in self.animation.strips[strip].tracks() {
                let Some(anchor) = track.anchor else { continue };
                holds.retain(|hold| hold.joint != track.joint);
                holds.push(Hold { joint: track.joint, anchor, place: track.shown(at, controlled == Some(strip)) });
            }
        }
        holds
    }

    /// The signs of each spelled clip, with the seconds at which it starts and ends.
    pub fn tracks(&self) -> impl Iterator<Item = (&SignTrack, [f64; 2])> {
        self.spans.iter().flat_map(move |span| {
            let seconds = [span.start, span.end].map(|frame| frame / self.animation.fps);
            self.spelled[span.strips.clone()].iter().flatten().map(move |spelling| (&*spelling.track, seconds))
        })
    }

    /// What spelling changed or skipped in the words.
    pub fn notices(&self) -> impl Iterator<Item = &str> {
        self.tracks().filter_map(|(track, _)| track.notice.as_deref())
    }

    /// The joins and the spelled moves sampled so far for which the planner found no clear route.
    pub fn route_notices(&self) -> Vec<String> {
        let joins = self.spans.iter().zip(&self.joins).filter_map(|(span, join)| {
            let (name, millimetres) = (&self.animation.strips[span.strips.start].name, 1000.0 * join.get()?.overlap?);
            Some(format!(
                "no clear route was found into \"{name}\", so the fingers overlap by up to {millimetres:.1} mm"
            ))
        });
        self.spelled.iter().flatten().filter_map(|spelling| spelling.route_notice()).chain(joins).collect()
    }

    pub fn name(&self) -> String {
        self.animation.strips.iter().map(|strip| strip.name.as_str()).collect::<Vec<_>>().join(" + ")
    }

    pub fn figure(&self) -> &Arc<Figure> {
        &self.assets.figure
    }

    pub fn pose(&self, seconds: f64) -> FigurePose {
        self.at(seconds * self.animation.fps)
    }

    /// Whether a joint has keys of its own.
    pub fn moves(&self, joint: usize) -> bool {
        self.animation.strips.iter().flat_map(|strip| strip.tracks()).any(|track| track.joint == joint)
    }

    /// The seconds at which a part may change its course abruptly, in any order.
    pub fn corners(&self) -> Vec<f64> {
        let keys = self.spans.iter().flat_map(|span| {
            let strips = &self.animation.strips[span.strips.clone()];
            strips.iter().flat_map(|strip| strip.key_times()).chain([0.0, 1.0]).map(|at| span.frame(at))
        });
        keys.map(|frame| frame / self.animation.fps).collect()
    }

    /// For how long after `seconds` the figure is known to stay as it is.
    pub fn still_for(&self, seconds: f64) -> f64 {
        let frame = seconds * self.animation.fps;
        let span = &self.spans[self.span_at(frame)];
        let [Some(spelling)] = &self.spelled[span.strips.clone()] else { return 0.0 };
        let stretch = (span.end - span.start) / self.animation.fps / spelling.track.duration;
        if frame < span.start { 0.0 } else { spelling.still_for(span.share(frame) * spelling.track.duration) * stretch }
    }
}
