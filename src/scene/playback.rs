//! Which of a scene's clocks run, and how far each has come. Time is passed in.

use super::{Input, Response, Scene, Trigger};

pub struct Playback {
    /// For each clock that runs, the seconds since it started.
    elapsed: Vec<Option<f64>>,
    /// Whether each clock drives anything. One that does not is never run, so that the scene can rest.
    has_effect: Vec<bool>,
}

impl Playback {
    pub fn new(scene: &Scene) -> Self {
        let animation = &scene.animation;
        let mut sources: Vec<usize> = Vec::with_capacity(animation.signals.len());
        let source = |input, sources: &[usize]| match input {
            Input::Clock(clock) => clock,
            Input::Signal(signal) => sources[signal],
        };
        animation.signals.iter().for_each(|signal| sources.push(source(signal.input, &sources)));
        let mut has_effect = vec![false; animation.clocks.len()];
        animation.channels.iter().for_each(|channel| has_effect[source(channel.input, &sources)] = true);
        let starts = animation.clocks.iter().zip(&has_effect).map(|(clock, &counts)| clock.starts_by_itself && counts);
        Self { elapsed: starts.map(|starts| starts.then_some(0.0)).collect(), has_effect }
    }

    pub fn is_running(&self) -> bool {
        self.elapsed.iter().any(Option::is_some)
    }

    pub fn runs(&self, clock: usize) -> bool {
        self.elapsed[clock].is_some()
    }

    /// The clocks that drive something.
    pub fn clocks(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.has_effect.len()).filter(|&clock| self.has_effect[clock])
    }

    /// Runs `clock` from its start, and stops the others.
    pub fn play_only(&mut self, clock: usize) {
        self.elapsed.fill(None);
        self.respond(clock, Response::Start);
    }

    fn respond(&mut self, clock: usize, response: Response) {
        let (elapsed, start) = (self.elapsed[clock], self.has_effect[clock].then_some(0.0));
        self.elapsed[clock] = match response {
            Response::Stop => None,
            Response::Start => elapsed.or(start),
            Response::Toggle => start.filter(|_| elapsed.is_none()),
        };
    }

    /// Does what a click on the shape at `node` does.
    pub fn click(&mut self, scene: &Scene, node: usize) {
        let mut responses: Vec<_> = scene.triggers_of(node).map(|trigger| (trigger.response, trigger.clock)).collect();
        responses.sort();
        responses.dedup();
        responses.into_iter().for_each(|(response, clock)| self.respond(clock, response));
    }

    /// Moves `scene` on by `seconds`. A clock that ends sends 1 and stops.
    pub fn advance(&mut self, scene: &mut Scene, seconds: f64) {
        let mut fractions = vec![None; self.elapsed.len()];
        for ((elapsed, clock), fraction) in self.elapsed.iter_mut().zip(&scene.animation.clocks).zip(&mut fractions) {
            let Some(now) = elapsed.map(|before| before + seconds) else { continue };
            let cycles = now / clock.period;
            *elapsed = (clock.looping || cycles < 1.0).then_some(now);
            *fraction =
                Some(if clock.looping { cycles.fract() } else { cycles.min(1.0) } as f32).filter(|f| f.is_finite());
        }
        scene.animate(|clock| fractions[clock]);
    }
}

impl Scene {
    /// What a click on the shape at `node` sets off: the triggers of the nearest node above it that has any.
    pub fn triggers_of(&self, node: usize) -> impl Iterator<Item = &Trigger> {
        let triggers = &self.animation.triggers;
        let nearest = self.lineage(node).find(|&above| triggers.iter().any(|trigger| trigger.node == above));
        triggers.iter().filter(move |trigger| Some(trigger.node) == nearest)
    }
}
