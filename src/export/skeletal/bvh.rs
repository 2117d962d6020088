//! Biovision Hierarchy motion.

use std::io::{self, Write};

use glam::{EulerRot, Quat, Vec3};

use super::armature::{Armature, LinkPose};
use super::x3d_syntax::identifiers;
use crate::export::Job;
use crate::rig::{Frame, Hands};

/// Fingers flex through a right angle about x, so x must not be the middle turn, which locks there.
const TURNS: &str = "Xrotation Zrotation Yrotation";

struct Skeleton<'a> {
    job: &'a Job<'a>,
    armature: Armature<'a>,
    names: Vec<String>,
    /// Each link in the world at rest. BVH has no rest rotations and no scale: its joints all share the world's axes.
    rest: Vec<Frame>,
    /// Whether each link needs a position as well as a rotation.
    slides: Vec<bool>,
    /// The links that have channels, in the file's order.
    keyed: Vec<usize>,
}

fn frames(armature: &Armature, link_poses: &[LinkPose]) -> Vec<Frame> {
    let worlds = armature.worlds(link_poses);
    worlds
        .iter()
        .map(|world| world.to_scale_rotation_translation())
        .map(|(_, rotation, origin)| Frame { rotation, origin })
        .collect()
}

pub fn write(job: &Job, out: &mut dyn Write) -> io::Result<()> {
    let armature = Armature::of(job.clip, None);
    let names = identifiers(armature.links.iter().map(|link| link.name.as_str()), &[]);
    let mut skeleton = Skeleton {
        job,
        names,
        rest: frames(&armature, &armature.locals(None)),
        slides: vec![false; armature.links.len()],
        armature,
        keyed: Vec::new(),
    };
    skeleton.slides[0] = true;
    skeleton
        .armature
        .own_hands()
        .into_iter()
        .flat_map(Hands::iter)
        .for_each(|(_, &first)| skeleton.slides[first] = true);
    if job.clip.spelling().is_none() || (job.clip.hands().base.is_some() && job.clip.rig().character.is_some()) {
        for frame in 0..job.frame_count() {
            job.report(0.0)?;
            skeleton.note_slides(&skeleton.armature.sample(job.clip, frame as f64 / job.options.fps));
        }
    } else {
        let alphabet = job.clip.speller.alphabet();
        for key in alphabet.table.ids().flat_map(|sign| &alphabet.form(Some(sign)).active.keys) {
            skeleton.note_slides(&skeleton.armature.locals(Some(&Hands::one(key.clone()))));
        }
    }
    writeln!(out, "HIERARCHY")?;
    skeleton.write_joint(0, 0, out)?;
    writeln!(out, "MOTION\nFrames: {}\nFrame Time: {:.9}", job.frame_count(), 1.0 / job.options.fps)?;

    let mut angles = vec![Vec3::ZERO; skeleton.rest.len()];
    for time in job.frame_times() {
        let (locals, mut values) = (skeleton.locals(&skeleton.armature.sample(job.clip, time?)), Vec::new());
        for &link in &skeleton.keyed {
            values.extend(skeleton.slides[link].then(|| skeleton.length(locals[link].origin)));
            let wrapped = Vec3::from(locals[link].rotation.normalize().to_euler(EulerRot::XZY)).map(f32::to_degrees);
            // An angle that passed 180° would otherwise spin the long way round between frames.
            angles[link] = wrapped + 360.0 * ((angles[link] - wrapped) / 360.0).round();
            values.push(format!("{:.3} {:.3} {:.3}", angles[link].x, angles[link].y, angles[link].z));
        }
        writeln!(out, "{}", values.join(" "))?;
    }
    Ok(())
}

impl Skeleton<'_> {
    fn note_slides(&mut self, link_poses: &[LinkPose]) {
        for (link, local) in self.locals(link_poses).iter().enumerate() {
            self.slides[link] |= local.origin.distance(self.offset(link)) > 5e-5 * self.armature.unit();
        }
    }

    /// Each link in its parent, as BVH has them.
    fn locals(&self, link_poses: &[LinkPose]) -> Vec<Frame> {
        let posed = frames(&self.armature, link_poses);
        let turned =
            |link: usize| Frame { rotation: posed[link].rotation * self.rest[link].rotation.inverse(), ..posed[link] };
        let above = |link: usize| {
            self.armature.links[link].parent.map_or(Frame { rotation: Quat::IDENTITY, origin: Vec3::ZERO }, turned)
        };
        (0..posed.len()).map(|link| above(link).inverse().then(&turned(link))).collect()
    }

    fn offset(&self, link: usize) -> Vec3 {
        self.armature.links[link].parent.map_or(Vec3::ZERO, |parent| self.rest[link].origin - self.rest[parent].origin)
    }

    fn length(&self, metres: Vec3) -> String {
        let Vec3 { x, y, z } = metres * self.job.options.unit.in_a_metre();
        format!("{x:.6} {y:.6} {z:.6}")
    }

    fn write_joint(&mut self, index: usize, depth: usize, out: &mut dyn Write) -> io::Result<()> {
        let (link, indent) = (&self.armature.links[index], "\t".repeat(depth));
        let end_site = |offset: String, indent: &str| {
            format!("{indent}End Site\n{indent}{{\n{indent}\tOFFSET {offset}\n{indent}}}")
        };
        let (children, offset): (Vec<usize>, _) =
            (self.armature.children(index).collect(), self.length(self.offset(index)));
        let is_only_child = link.parent.is_some_and(|parent| self.armature.children(parent).count() == 1);
        if link.is_tip && is_only_child && children.is_empty() && !self.slides[index] {
            return writeln!(out, "{}", end_site(offset, &indent));
        }
        writeln!(out, "{indent}{} {}\n{indent}{{", if depth == 0 { "ROOT" } else { "JOINT" }, self.names[index])?;
        let channels = if self.slides[index] { "6 Xposition Yposition Zposition" } else { "3" };
        writeln!(out, "{indent}\tOFFSET {offset}\n{indent}\tCHANNELS {channels} {TURNS}")?;
        self.keyed.push(index);
        children.iter().try_for_each(|&child| self.write_joint(child, depth + 1, out))?;
        if children.is_empty() {
            let stub = self.rest[index].rotation * Vec3::Y * 0.01 * self.armature.unit();
            writeln!(out, "{}", end_site(self.length(stub), &format!("{indent}\t")))?;
        }
        writeln!(out, "{indent}}}")
    }
}
