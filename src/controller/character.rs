//! A user's own character, in place of the hand.

use std::path::Path;
use std::sync::Arc;

use super::Controller;
use crate::diagnostic::Result;
use crate::spell::Speller;

impl Controller {
    /// Spells from now on with another `rig`, in every alphabet. Changes nothing if it fails.
    #[cfg(any(feature = "app", feature = "web-exports"))]
    pub fn use_rig(&mut self, rig: crate::rig::Rig) -> Result<()> {
        let rig = Arc::new(rig);
        let speller = Speller::new(self.speller.alphabet().on(Arc::clone(&rig))?);
        self.worn = Some(rig);
        self.change_speller(speller);
        Ok(())
    }

    /// The file's name, if a character spells.
    pub fn character(&self) -> Option<String> {
        let rig = self.speller.rig();
        rig.character.as_ref().and(Path::new(&rig.source).file_name()).map(|name| name.to_string_lossy().into())
    }

    /// Whether it is a whole figure, which can be seen from the waist up or close.
    pub fn has_figure(&self) -> bool {
        self.speller.rig().character.as_ref().is_some_and(|character| character.trunk(None).is_some())
    }

    /// Whether a skin tone would show. A character has its own.
    pub fn has_tone(&self) -> bool {
        self.choices.has_tone() && self.speller.rig().character.as_ref().is_none_or(|character| !character.has_flesh)
    }

    /// A `speller` that may be from before the rig was changed, on the rig as it is now.
    pub(super) fn on_worn_rig(&self, speller: Speller) -> Result<Speller> {
        match self.worn.as_ref().filter(|worn| !Arc::ptr_eq(worn, &speller.alphabet().rig)) {
            Some(worn) => speller.alphabet().on(Arc::clone(worn)).map(Speller::new),
            None => Ok(speller),
        }
    }
}
