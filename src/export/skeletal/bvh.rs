//! Biovision Hierarchy motion.

use std::io::{self, Write};

use glam::{EulerRot, Quat, Vec3};

use super::x3d_syntax::identifiers;
use crate::export::Job;
use crate::motion::Pose;
use crate::rig::{Frame, Role};

/// Fingers flex through a right angle about x, so x must not be the middle turn, which locks there.
const CHANNELS: &str = "Xrotation Zrotation Yrotation";

struct Skeleton<'a> {
    job: &'a Job<'a>,
    names: Vec<String>,
    /// Each joint in the world at rest. BVH has no rest rotations: its joints all share the world's axes.
    rest: Vec<Frame>,
    /// The joints that have channels, in the file's order.
    keyed: Vec<usize>,
}

pub fn write(job: &Job, out: &mut dyn Write) -> io::Result<()> {
    let (rig, hand) = (job.clip.rig(), job.clip.style.hand);
    let frames = |pose: &Pose| pose.frames(rig).into_iter().map(|frame| hand.frame(frame)).collect::<Vec<_>>();
    let names = identifiers(rig.joints.iter().map(|joint| joint.name.as_str()), &[]);
    let mut skeleton = Skeleton { job, names, rest: frames(&Pose::rest(rig)), keyed: Vec::new() };
    writeln!(out, "HIERARCHY")?;
    skeleton.write_joint(0, 0, out)?;
    writeln!(out, "MOTION\nFrames: {}\nFrame Time: {:.9}", job.frame_count(), 1.0 / job.options.fps)?;

    let mut angles = vec![Vec3::ZERO; rig.joints.len()];
    for time in job.frame_times() {
        let posed = frames(&job.clip.sample(time?));
        let turn = |joint: usize| posed[joint].rotation * skeleton.rest[joint].rotation.inverse();
        write!(out, "{}", skeleton.length(posed[0].origin))?;
        for &joint in &skeleton.keyed {
            let local = rig.joints[joint].parent.map_or(Quat::IDENTITY, turn).inverse() * turn(joint);
            let wrapped = Vec3::from(local.normalize().to_euler(EulerRot::XZY)).map(f32::to_degrees);
            // An angle that passed 180° would otherwise spin the long way round between frames.
            angles[joint] = wrapped + 360.0 * ((angles[joint] - wrapped) / 360.0).round();
            write!(out, " {:.3} {:.3} {:.3}", angles[joint].x, angles[joint].y, angles[joint].z)?;
        }
        writeln!(out)?;
    }
    Ok(())
}

impl Skeleton<'_> {
    fn length(&self, metres: Vec3) -> String {
        let Vec3 { x, y, z } = metres * self.job.options.unit.in_a_metre();
        format!("{x:.6} {y:.6} {z:.6}")
    }

    fn write_joint(&mut self, index: usize, depth: usize, out: &mut dyn Write) -> io::Result<()> {
        let (joints, indent) = (&self.job.clip.rig().joints, "\t".repeat(depth));
        let children_of = |parent| (0..joints.len()).filter(move |&child| joints[child].parent == Some(parent));
        let end_site = |offset: String, indent: &str| {
            format!("{indent}End Site\n{indent}{{\n{indent}\tOFFSET {offset}\n{indent}}}")
        };
        let offset =
            joints[index].parent.map_or(Vec3::ZERO, |parent| self.rest[index].origin - self.rest[parent].origin);
        let is_only_child = joints[index].parent.is_some_and(|parent| children_of(parent).count() == 1);
        let is_leaf = children_of(index).next().is_none();
        if matches!(joints[index].role, Some(Role::Tip(_))) && is_only_child && is_leaf {
            return writeln!(out, "{}", end_site(self.length(offset), &indent));
        }
        let (kind, channels) = if depth == 0 { ("ROOT", "6 Xposition Yposition Zposition") } else { ("JOINT", "3") };
        writeln!(out, "{indent}{kind} {}\n{indent}{{", self.names[index])?;
        writeln!(out, "{indent}\tOFFSET {}\n{indent}\tCHANNELS {channels} {CHANNELS}", self.length(offset))?;
        self.keyed.push(index);
        for child in children_of(index) {
            self.write_joint(child, depth + 1, out)?;
        }
        if is_leaf {
            writeln!(
                out,
                "{}",
                end_site(self.length(self.rest[index].rotation * Vec3::Y * 0.01), &format!("{indent}\t"))
            )?;
        }
        writeln!(out, "{indent}}}")
    }
}
