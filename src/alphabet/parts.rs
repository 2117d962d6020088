//! The handshapes, directions and movements that signs refer to by name.

use std::sync::OnceLock;

use serde_json::Value;

use crate::diagnostic::suggestion;
use crate::rig::Role;
use crate::store::{self, Faults, Object, inside};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The digits and the palm, with their contacts.
    Handshape,
    /// The elbow, the forearm and the wrist, and where the arm is.
    Direction,
    Movement,
}

impl Part {
    pub const MOVEMENT_FIELDS: [&str; 5] = ["keys", "path", "time", "traces", "still"];

    /// The field of a sign that names one.
    pub fn field(self) -> &'static str {
        ["handshape", "direction", "movement"][self as usize]
    }

    /// The field of a table, and of the library, that holds them.
    fn section(self) -> &'static str {
        ["handshapes", "directions", "movements"][self as usize]
    }

    /// The joints that it sets, which are at rest unless it says otherwise.
    pub fn roles(self) -> impl Iterator<Item = Role> {
        let is_arm = |role: &Role| matches!(role, Role::Elbow | Role::Forearm | Role::Wrist);
        Role::all().filter(move |role| is_arm(role) == (self == Self::Direction))
    }

    /// The one that `entry` names, and its place. The `table`'s own come before the library's.
    pub fn named_by<'a>(
        self,
        entry: &Object,
        place: &str,
        (table, top): (&'a Object, &str),
        faults: &mut Faults,
    ) -> Option<(&'a Object, String)> {
        let name = faults.text(entry, place, self.field())?;
        let section = |holder: &'a Object| holder.get(self.section())?.as_object();
        let within = |holder: &'a Object, top: &str| {
            Some((section(holder)?.get(name)?, inside(&inside(top, self.section()), name)))
        };
        let Some((part, place)) = within(table, top).or_else(|| within(library()?, "handshapes.json: ")) else {
            let known = [Some(table), library()].into_iter().flatten().filter_map(section).flat_map(Object::keys);
            let cause = format!("unknown {} \"{name}\"{}", self.field(), suggestion(name, known.map(String::as_str)));
            faults.fault(&inside(place, self.field()), cause);
            return None;
        };
        let part = faults.expect(part.as_object(), &place, "an object")?;
        let fields = match self {
            Self::Handshape => &["joints", "contacts"][..],
            Self::Direction => &["joints", "move"],
            Self::Movement => &Self::MOVEMENT_FIELDS,
        };
        faults.fields(part, &place, &[fields, &["description"]].concat());
        Some((part, place))
    }
}

/// `poses/handshapes.json`, once it is there to be read.
fn library() -> Option<&'static Object> {
    static LIBRARY: OnceLock<Object> = OnceLock::new();
    if let Some(library) = LIBRARY.get() {
        return Some(library);
    }
    let read = |path| serde_json::from_str::<Object>(store::bundled(path)?).ok();
    let (mut library, asl) = (read("poses/handshapes.json")?, read("poses/asl.json")?);
    // The American table needs no library, so what it has stands there, once.
    for (part, fields) in [(Part::Handshape, &["joints", "contacts"][..]), (Part::Movement, &Part::MOVEMENT_FIELDS)] {
        for entry in library.get_mut(part.section())?.as_object_mut()?.values_mut().filter_map(Value::as_object_mut) {
            let Some(label) = entry.shift_remove("asl") else { continue };
            let sign = asl["signs"].get(label.as_str()?)?;
            entry.extend(fields.iter().filter_map(|&field| Some((field.to_owned(), sign.get(field)?.clone()))));
            if let Some(Value::Object(joints)) = entry.get_mut("joints") {
                Part::Direction.roles().for_each(|role| _ = joints.shift_remove(&role.name()));
            }
        }
    }
    Some(LIBRARY.get_or_init(|| library))
}
