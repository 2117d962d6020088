//! Another way in which people make a sign.

use serde_json::Value;

use super::{Sign, SignId, label_of};
use crate::store::{Faults, inside};

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "controller"), expect(dead_code, reason = "every build checks what a table has for learners"))]
pub struct Variant {
    pub of: SignId,
    pub name: String,
    /// Where it is attested.
    pub source: String,
    /// Of signers, from 0 to 1, who have the habit.
    pub share: f32,
    /// Labels. If there are any, it is used only where each neighbour in the word is one of them.
    pub beside: Vec<String>,
    pub not_beside: Vec<String>,
    /// Whether the table has its sign made this way.
    pub is_chosen: bool,
}

impl Variant {
    /// The name that a sign's own form takes when a variant is chosen in its place.
    pub const USUAL: &str = "usual";

    /// Whether a signer who has the habit uses it between the signs with these labels.
    pub fn suits(&self, neighbours: &[&str]) -> bool {
        let is_in = |labels: &[String], neighbour: &&str| labels.iter().any(|label| label == neighbour);
        let is_drawn = !neighbours.is_empty() && neighbours.iter().all(|neighbour| is_in(&self.beside, neighbour));
        (self.beside.is_empty() || is_drawn) && !neighbours.iter().any(|neighbour| is_in(&self.not_beside, neighbour))
    }
}

/// Has each sign that a table's `chosen` names made as that variant is, by every signer. Signs that are like it keep
/// their form.
pub(super) fn choose(chosen: &Value, place: &str, signs: &mut [Sign], variants: &mut Vec<Sign>, faults: &mut Faults) {
    let wanted = r#"labels and their variants' names, as in {"E": "open"}"#;
    for (label, name) in faults.expect(chosen.as_object(), place, wanted).into_iter().flatten() {
        let is_it = |form: &&Sign| {
            form.label == label_of(label) && form.variant.as_ref().is_some_and(|variant| *name == variant.name)
        };
        let found = variants.iter().find(is_it).and_then(|form| Some((form.clone(), form.variant.clone()?)));
        let Some((mut form, variant)) =
            faults.expect(found, &inside(place, label), "the name of a variant of this sign")
        else {
            continue;
        };
        for other in variants.iter_mut().filter_map(|form| form.variant.as_mut()).filter(|other| other.of == variant.of)
        {
            (other.share, other.is_chosen) = (0.0, other.name == variant.name);
        }
        // The variant's own faults are reported where it stands.
        let of_base = form.base.iter_mut().flat_map(|base| &mut base.rules.joints);
        form.rules.joints.iter_mut().chain(of_base).for_each(|rule| rule.place = None);
        let usual = std::mem::replace(&mut signs[variant.of.0], Sign { variant: None, ..form });
        let source = "the table's own form of this sign".into();
        variants.push(Sign {
            variant: Some(Variant { name: Variant::USUAL.into(), source, share: 0.0, ..variant }),
            ..usual
        });
    }
}
