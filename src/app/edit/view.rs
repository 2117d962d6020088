//! The 3D view: its camera, and what the pointer does in it.

use std::sync::Arc;

use egui::{Id, PointerButton, Pos2, Rect, Response, Sense, Ui, WidgetInfo};
use glam::{Affine3A, Vec2, Vec3};

use super::canvas::{Canvas, Moment};
use super::gizmo::{Gizmo, Grab, Tool};
use super::overlay::{self, Projection, Trails};
use super::picking;
use super::widgets::pointer_on;
use crate::alphabet::SignId;
use crate::app::orbit::Orbit;
use crate::diagnostic::Result;
use crate::editor::{ClipWork, Poser};
use crate::figure::{Figure, FigurePose};
use crate::motion::HandPose;
use crate::render::{Appearance, Gpu, Model};
use crate::rig::{Hand, HandRole, Role};
use crate::scene::{Bounds, Scene};

/// Points of scrolling that dolly by a factor of e.
const SCROLL_DOLLY: f32 = 800.0;
/// Points. A limb that looks shorter has no dot.
const SHORTEST_LIMB: f32 = 24.0;
/// Radians across the picture's shorter side. A long lens keeps a hand's proportions.
const FIELD_OF_VIEW: f32 = 0.42;
/// Degrees. From level, an upturned palm would be edge on.
const ABOVE_TWO_HANDS: f32 = 28.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Front,
    Back,
    Right,
    Top,
}

/// The tool, and what is switched on to show depth and motion.
#[derive(Clone, Copy, PartialEq)]
pub struct Aids {
    pub tool: Tool,
    pub floor: bool,
    pub shadow: bool,
    pub fog: bool,
    pub paths: bool,
}

impl Aids {
    /// A handshape reads best on a plain background.
    pub fn for_figure(figure: &Figure) -> Self {
        let stands = figure.scene().is_some();
        Self { tool: Tool::Turn, floor: stands, shadow: stands, fog: false, paths: true }
    }
}

/// How the figure is to be shown in one frame.
pub struct Showing {
    pub aids: Aids,
    pub appearance: Appearance,
    /// A left hand is the right one seen in a mirror.
    pub hand: Hand,
    pub sign: Option<SignId>,
    /// Of a sign's two hands, the one that the figure is, and the pose of the other.
    pub role: HandRole,
    pub other: Option<HandPose>,
    /// A pose that is only played, in place of the one that is edited.
    pub passing: Option<FigurePose>,
    pub is_playing: bool,
}

/// What the user has taken hold of.
pub enum Taken {
    Nothing,
    Figure,
    OtherHand,
}

pub struct View {
    figure: Arc<Figure>,
    /// The joints that have a dot to drag them by.
    ends: Vec<usize>,
    orbit: Orbit,
    pub(super) projection: Projection,
    grab: Option<Grab>,
    /// The sign that was last shown, and its other hand.
    sign: Option<SignId>,
    other: Option<HandPose>,
    canvas: Canvas,
    trails: Trails,
}

impl View {
    pub fn new(poser: &dyn Poser) -> Self {
        let figure = Arc::clone(poser.figure());
        let mut orbit = Orbit::fitting(None).through(FIELD_OF_VIEW);
        if figure.scene().is_some() {
            orbit.face(28.0, 20.0);
        }
        let mut view = Self {
            ends: (0..figure.joints.len()).filter(|&joint| figure.is_end(joint)).collect(),
            projection: Projection { eye: orbit.eye(&Scene::default(), [1, 1]), rect: Rect::ZERO },
            orbit,
            grab: None,
            sign: None,
            other: None,
            canvas: Canvas::new(&figure),
            trails: Trails::default(),
            figure,
        };
        view.frame(poser, None);
        view
    }

    pub fn figure(&self) -> &Arc<Figure> {
        &self.figure
    }

    pub fn rect(&self) -> Rect {
        self.projection.rect
    }

    pub fn joint_of(&self, node: Option<usize>) -> Option<usize> {
        self.figure.joint_at(node?)
    }

    /// Where each end point's dot is in the window.
    pub fn dots(&self, poser: &dyn Poser) -> Vec<(usize, Pos2)> {
        let is_hidden =
            |end: usize| self.figure.lineage(end).any(|above| poser.hidden().contains(&self.figure.joints[above].node));
        let held = poser.holds().into_iter().map(|hold| hold.joint).filter(|joint| !self.ends.contains(joint));
        // The fingers of a distant figure would bury its wrist in dots.
        let is_large = |&end: &usize| {
            let [top, own] = [self.figure.chain(end)[0], end].map(|joint| self.figure.rest[joint].translation);
            top.distance(own) > SHORTEST_LIMB * self.projection.scale_at(self.figure.pivot(poser.pose(), end))
        };
        let ends = self.ends.iter().copied().filter(|end| is_large(end) || poser.hold_on(*end).is_some());
        let shown = ends.chain(held).filter(|&end| !is_hidden(end));
        shown.filter_map(|end| Some((end, self.projection.point(self.figure.pivot(poser.pose(), end))?))).collect()
    }

    /// Fills the picture with a node's branch, or with the whole figure. Of the arm, only the hand counts.
    pub fn frame(&mut self, poser: &dyn Poser, node: Option<usize>) {
        let (figure, frames) = (&self.figure, self.figure.place(poser.pose()));
        let top = self.joint_of(node).or(figure.rig().map(|rig| rig.joint(Role::Wrist)));
        let branch =
            (0..frames.len()).filter(|&joint| top.is_none_or(|top| figure.lineage(joint).any(|above| above == top)));
        let pivots = Bounds::of(branch.map(|joint| frames[joint].translation.into()));
        let bounds = self.canvas.bounds(figure, poser.pose()).filter(|_| top.is_none()).unwrap_or(pivots);
        let least = if node.is_none() && top.is_some() { 0.29 } else { 0.12 } * figure.size;
        // An open hand is taller than a fist, and both must fit.
        let centre = match top.filter(|_| node.is_none()) {
            Some(wrist) => frames[wrist].transform_point3(Vec3::Y * 0.17 * figure.size),
            None => bounds.center(),
        };
        let (centre, least) = match self.other.as_ref().zip(figure.rig()).filter(|_| node.is_none()) {
            Some((other, rig)) => {
                let wrist = other.frames(rig)[rig.joint(Role::Wrist)];
                let other = HandRole::Base.point(wrist.point(Vec3::Y * 0.17 * figure.size));
                (centre.midpoint(other), least + centre.distance(other) / 2.5)
            }
            None => (centre, least),
        };
        if bounds.is_real() {
            let mirror = Vec3::new(self.projection.eye.matrix.matrix3.determinant().signum(), 1.0, 1.0);
            self.orbit.centre_on(
                centre * mirror,
                (if top.is_some() && node.is_some() { 0.6 } else { 0.45 } * bounds.size().length()).max(least),
            );
        }
    }

    pub fn look_from(&mut self, side: Side) {
        let (yaw, pitch) = [(0.0, 0.0), (180.0, 0.0), (90.0, 0.0), (0.0, 89.0)][side as usize];
        self.orbit.face(yaw, pitch);
    }

    /// Takes the rest of `ui`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        poser: &mut dyn Poser,
        selected: &mut Option<usize>,
        showing: &Showing,
    ) -> Taken {
        let rect = ui.available_rect_before_wrap().intersect(ui.ctx().content_rect());
        let response = ui.interact(rect, Id::unique("editor view"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Image, true, "3D view"));
        let (before, mut is_other) = (poser.revision(), false);
        let can_pose = poser.hindrance().is_none() && showing.passing.is_none();
        if can_pose {
            self.follow_grab(ui, &response, poser, selected, showing.aids.tool);
        }
        if self.grab.is_none() {
            self.steer(ui, &response);
            if let Some(pointer) = pointer_on(&response).filter(|_| response.clicked()) {
                let ray = self.projection.ray(pointer);
                let other =
                    showing.other.as_ref().filter(|_| can_pose).and_then(|other| {
                        picking::in_other_hand(&self.figure, [&HandPose::of(poser.pose()), other], ray)
                    });
                (*selected, is_other) = (other.or_else(|| self.canvas.pick(&self.figure, poser, ray)), other.is_some());
            }
        }
        let has_hold = self.grab.is_some() || (showing.passing.is_some() && response.clicked());
        self.grab.take_if(|_| !response.is_pointer_button_down_on());
        if poser.revision() != before || response.clicked() {
            // The panels were laid out before this.
            ui.ctx().request_repaint();
        }

        let (corner, size) = crate::app::stage::pixels_of(ui, rect);
        self.look(showing, size, rect);
        if showing.passing.is_none() {
            let had_other = std::mem::replace(&mut self.other, showing.other.clone()).is_some();
            let is_new = std::mem::replace(&mut self.sign, showing.sign) != showing.sign;
            if self.other.is_some() != had_other {
                self.orbit.face(0.0, if had_other { 0.0 } else { ABOVE_TWO_HANDS });
            }
            // Signs of two hands are made in different places.
            if self.other.is_some() != had_other || (had_other && is_new) {
                self.frame(poser, None);
                self.look(showing, size, rect);
            }
        }
        let eye = self.projection.eye;
        let is_moving =
            showing.is_playing || ui.input(|input| input.pointer.is_decidedly_dragging() && input.pointer.any_down());
        let pose = showing.passing.as_deref().unwrap_or(poser.pose());
        let moment = Moment { eye, corner, aids: showing.aids, appearance: showing.appearance, is_moving };
        self.canvas.other.clone_from(&showing.other);
        self.canvas.arrange(&self.figure, pose, poser.hidden(), selected.filter(|_| showing.passing.is_none()), moment);
        if can_pose && !showing.is_playing {
            self.paint_handles(ui, &response, poser, self.joint_of(*selected), showing.aids.tool);
        }
        match (is_other, has_hold) {
            (true, _) => Taken::OtherHand,
            (_, true) => Taken::Figure,
            _ => Taken::Nothing,
        }
    }

    fn look(&mut self, showing: &Showing, size: [u32; 2], rect: Rect) {
        let mut eye = self.orbit.eye(&Scene::default(), size);
        if showing.role.side(showing.hand) == Hand::Left && self.figure.rig().is_some() {
            eye.matrix = Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)) * eye.matrix;
        }
        self.projection = Projection { eye, rect };
    }

    fn gizmo(&self, poser: &dyn Poser, joint: Option<usize>, tool: Tool) -> Option<Gizmo> {
        Gizmo::new(&self.figure, poser.pose(), joint?, tool, &self.projection)
    }

    /// What a press at `pointer` would take hold of. A dot comes before any ring that crosses it.
    fn grab_at(&self, poser: &dyn Poser, joint: Option<usize>, tool: Tool, pointer: Pos2) -> Option<Grab> {
        let dot = overlay::nearest_dot(&self.dots(poser), pointer);
        let free = dot.map(|end| Grab::free(end, self.figure.pivot(poser.pose(), end), pointer));
        free.or_else(|| self.gizmo(poser, joint, tool)?.grab(pointer))
    }

    fn follow_grab(
        &mut self,
        ui: &Ui,
        response: &Response,
        poser: &mut dyn Poser,
        selected: &mut Option<usize>,
        tool: Tool,
    ) {
        let is_pressed = response.is_pointer_button_down_on() || response.clicked();
        let press = ui.input(|input| {
            let is_ours =
                is_pressed && input.pointer.primary_pressed() && !input.modifiers.alt && !input.modifiers.shift;
            input.pointer.press_origin().or(input.pointer.interact_pos()).filter(|_| is_ours)
        });
        if let Some(pointer) = press {
            self.grab = self.grab_at(poser, self.joint_of(*selected), tool, pointer);
            *selected = self.grab.as_ref().map(|grab| self.figure.joints[grab.joint].node).or(*selected);
        }
        let pointer = pointer_on(response).filter(|_| response.dragged() || response.drag_stopped());
        if let (Some(grab), Some(pointer)) = (&mut self.grab, pointer) {
            grab.follow(poser, pointer, &self.projection);
        }
    }

    fn steer(&mut self, ui: &Ui, response: &Response) {
        let drag =
            Vec2::new(response.drag_delta().x, -response.drag_delta().y) / response.rect.size().min_elem().max(1.0);
        if response.dragged_by(PointerButton::Secondary) {
            self.orbit.zoom((2.0 * (drag.x + drag.y)).exp());
        } else if response.dragged_by(PointerButton::Middle) || ui.input(|input| input.modifiers.shift) {
            self.orbit.pan(drag);
        } else if drag != Vec2::ZERO {
            self.orbit.turn(&Scene::default(), drag);
        }
        if response.hovered() {
            self.orbit
                .zoom(ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / SCROLL_DOLLY).exp()));
        }
    }

    fn paint_handles(&self, ui: &Ui, response: &Response, poser: &dyn Poser, joint: Option<usize>, tool: Tool) {
        let hovered = response
            .hover_pos()
            .filter(|_| !response.dragged())
            .and_then(|pointer| self.grab_at(poser, joint, tool, pointer));
        let (hot, painter) = (self.grab.as_ref().or(hovered.as_ref()), ui.painter_at(self.rect()));
        if hot.is_some() {
            ui.ctx().set_cursor_icon(if self.grab.is_some() {
                egui::CursorIcon::Grabbing
            } else {
                egui::CursorIcon::Grab
            });
        }
        overlay::holds(&painter, &self.projection, &self.figure, poser);
        self.gizmo(poser, joint, tool).inspect(|gizmo| gizmo.paint(&painter, hot));
        for (end, place) in self.dots(poser) {
            overlay::dot(
                &painter,
                place,
                joint == Some(end) || hot.is_some_and(|hot| hot.is_free_on(end)),
                poser.hold_on(end).is_some(),
            );
        }
    }

    /// Shows the paths of what is anchored, and of the first end point at or beyond the selection.
    pub fn trails(&mut self, ui: &Ui, clips: &ClipWork, selected: Option<usize>) {
        let beyond =
            |joint: usize| self.ends.iter().copied().find(|&end| self.figure.lineage(end).any(|above| above == joint));
        let is_limb = |&joint: &usize| {
            !self.figure.chain(joint).is_empty()
                || self.figure.rig().is_some()
                || self.figure.joints[joint].limits.is_some()
        };
        let own = self.joint_of(selected).map(|joint| Some(joint).filter(is_limb).and_then(beyond).unwrap_or(joint));
        self.trails.show(&ui.painter_at(self.rect()), &self.projection, clips, own);
    }

    pub fn release(&mut self) {
        self.canvas.release();
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        model: Option<&Model>,
        encoder: &mut wgpu::CommandEncoder,
        texture: &wgpu::Texture,
    ) -> Result<Option<Rect>> {
        self.canvas.draw(&self.figure, gpu, model, encoder, texture)
    }
}
