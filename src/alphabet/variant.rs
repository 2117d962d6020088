//! Another way in which people make a sign.

use super::SignId;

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
}

impl Variant {
    /// Whether a signer who has the habit uses it between the signs with these labels.
    pub fn suits(&self, neighbours: &[&str]) -> bool {
        let is_in = |labels: &[String], neighbour: &&str| labels.iter().any(|label| label == neighbour);
        let is_drawn = !neighbours.is_empty() && neighbours.iter().all(|neighbour| is_in(&self.beside, neighbour));
        (self.beside.is_empty() || is_drawn) && !neighbours.iter().any(|neighbour| is_in(&self.not_beside, neighbour))
    }
}
