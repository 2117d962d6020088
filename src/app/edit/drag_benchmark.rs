//! For the benchmark: drags an end point as a user would, and times the solver.

use std::time::Instant;

use egui::{Event, PointerButton, Pos2, vec2};
use glam::Vec3;
use serde_json::{Value, json};

use super::Editor;

const FRAMES: u16 = 300;
const SOLVES: usize = 4000;

#[derive(Default)]
pub struct DragBenchmark {
    frame: u16,
    start: Pos2,
}

impl DragBenchmark {
    /// The pointer's events for the next frame, until the drag is over.
    pub fn events(&mut self, editor: &mut Editor) -> Option<Vec<Event>> {
        self.frame += 1;
        let (view, phase) = (&editor.panes[editor.works.mode as usize].view, f32::from(self.frame) / 15.0);
        match self.frame {
            ..3 => Some(Vec::new()),
            3 => {
                self.start = view.dots(editor.works.shown()).into_iter().take(2).next_back()?.1;
                let press = Event::PointerButton {
                    pos: self.start,
                    button: PointerButton::Primary,
                    pressed: true,
                    modifiers: Default::default(),
                };
                Some(vec![Event::PointerMoved(self.start), press])
            }
            4..FRAMES => Some(vec![Event::PointerMoved(
                self.start + vec2(70.0 * phase.sin(), -90.0 + 110.0 * (0.7 * phase).cos()),
            )]),
            _ => None,
        }
    }

    /// Each solve starts from the pose that is shown, for a target anywhere within a limb's length of its end.
    /// Most such targets cannot be reached, which is the slow case.
    pub fn solves(editor: &mut Editor) -> Value {
        let (poser, mut random) = (editor.works.shown(), fastrand::Rng::with_seed(1));
        let figure = poser.figure();
        let ends: Vec<usize> = (0..figure.joints.len()).filter(|&joint| figure.is_end(joint)).collect();
        let time = |&end: &usize| {
            let (mut pose, place) = (poser.pose().to_vec(), figure.pivot(poser.pose(), end));
            let reach = figure.rest[end].translation.distance(figure.rest[figure.chain(end)[0]].translation);
            let (target, start) =
                (place + reach * Vec3::from_array([(); 3].map(|()| 2.0 * random.f32() - 1.0)), Instant::now());
            std::hint::black_box(figure.reach(&mut pose, end, target));
            start.elapsed().as_secs_f64() * 1000.0
        };
        let mut times: Vec<f64> = ends.iter().cycle().take(SOLVES).map(time).collect();
        times.sort_by(f64::total_cmp);
        json!({ "solve_median_ms": times.get(SOLVES / 2), "solve_p99_ms": times.get(SOLVES * 99 / 100) })
    }
}
