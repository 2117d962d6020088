//! Opening, saving and closing, in an order that loses no work.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Context;

use super::dialogs::{self, Answer, PathDialog, Purpose};
use super::{Mode, Works};
use crate::animation::{AssetNames, AssetOverrides, Sampler};
use crate::app::file_dialog::offered_path;
use crate::diagnostic::{Error, Result};
use crate::editor::{ClipWork, Document, Leftover, Recovery, Work};
use crate::rig::Rig;
use crate::spell::Speller;
use crate::store;
use crate::store::FileNames;

/// What is to be done once nothing would be lost by it.
enum Then {
    Nothing,
    Take(Work),
    /// With the work of these modes given up.
    Quit(Vec<Mode>),
}

enum Question {
    Path(PathDialog, Then),
    Unsaved(Mode, Then),
    Recover(Leftover),
}

/// What a copy was last kept of.
type Kept = (Arc<str>, Arc<Sampler>, [bool; 2]);

pub struct Files {
    rig: Arc<Rig>,
    overrides: AssetOverrides,
    question: Option<Question>,
    recovery: Option<Recovery>,
    leftovers: Vec<Leftover>,
    copied: Option<Kept>,
    /// Why the last copy was not kept.
    pub copy_refusal: Option<Error>,
    pub saved_alphabet: Option<PathBuf>,
    pub has_quit: bool,
}

impl Files {
    pub fn new(speller: &Speller, names: &AssetNames, data_folder: Option<&Path>) -> Self {
        let recovery = data_folder.map(Recovery::new);
        let mut leftovers = recovery.as_ref().map(Recovery::leftovers).unwrap_or_default();
        Self {
            rig: Arc::clone(&speller.alphabet().rig),
            overrides: AssetOverrides {
                alphabet: Some(names.alphabet.clone()),
                hand: Some(names.hand),
                ..AssetOverrides::default()
            },
            question: leftovers.pop().map(Question::Recover),
            recovery,
            leftovers,
            copied: None,
            copy_refusal: None,
            saved_alphabet: None,
            has_quit: false,
        }
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    pub fn open(&mut self, works: &mut Works, file: &Path) -> Result<()> {
        // A clip names its own alphabet and hand; a scene takes the window's.
        let own = AssetOverrides::default();
        let overrides = if store::has_extension(file, "json") { &own } else { &self.overrides };
        Work::open(&[file.into()], &self.rig, overrides).map(|work| self.proceed(works, Then::Take(work)))
    }

    pub fn new_clip(&mut self, works: &mut Works) -> Result<()> {
        let blank = ClipWork::blank(Arc::clone(&works.clips.sampler.assets))?;
        self.proceed(works, Then::Take(Work::Clips(blank.into())));
        Ok(())
    }

    pub fn quit(&mut self, works: &mut Works) {
        self.proceed(works, Then::Quit(Vec::new()));
    }

    pub fn ask_to_open(&mut self, appends: bool) {
        let purpose = if appends { Purpose::Append } else { Purpose::Open };
        self.question = Some(Question::Path(PathDialog::new(purpose, offered_path(""), None), Then::Nothing));
    }

    pub fn save(&mut self, works: &mut Works, elsewhere: bool) -> Option<Result<String>> {
        self.save_then(works, works.mode, elsewhere, Then::Nothing)
    }

    fn proceed(&mut self, works: &mut Works, then: Then) {
        let is_at_stake = |mode: &Mode| match &then {
            Then::Nothing => false,
            Then::Take(work) => matches!(work, Work::Signs(_)) == (*mode == Mode::Signs),
            Then::Quit(given_up) => !given_up.contains(mode),
        };
        if let Some(mode) =
            [Mode::Signs, Mode::Clips].into_iter().filter(is_at_stake).find(|&mode| works.of(mode).is_unsaved())
        {
            (works.mode, self.question) = (mode, Some(Question::Unsaved(mode, then)));
            return;
        }
        match then {
            Then::Nothing => {}
            Then::Take(work) => works.take(work),
            Then::Quit(_) => {
                self.recovery.take().iter_mut().for_each(Recovery::forget);
                self.has_quit = true;
            }
        }
    }

    fn save_then(&mut self, works: &mut Works, mode: Mode, elsewhere: bool, then: Then) -> Option<Result<String>> {
        let location = works.of(mode).location().clone();
        let warning = match location.safe_path() {
            Some(path) if !elsewhere => match self.write(works, mode, path) {
                Ok(message) => {
                    self.proceed(works, then);
                    return Some(Ok(message));
                }
                Err(error) => Some(error.to_string()),
            },
            None if location.path.is_some() => {
                Some("Something else may have changed this file since it was opened.".into())
            }
            _ => None,
        };
        let stem = if mode == Mode::Signs {
            "my-alphabet".into()
        } else {
            FileNames::default().stem_for(&works.clips.animation().strips[0].name)
        };
        let path =
            location.path.map_or_else(|| offered_path(&format!("{stem}.json")), |path| path.display().to_string());
        self.question = Some(Question::Path(PathDialog::new(Purpose::Save(mode), path, warning), then));
        None
    }

    fn write(&mut self, works: &mut Works, mode: Mode, path: &Path) -> Result<String> {
        let spelled_in_it = mode == Mode::Signs && works.clips.sampler.assets.names.alphabet == works.signs.origin;
        works.of(mode).save(path)?;
        if mode == Mode::Clips {
            return Ok(format!("Saved {}", path.display()));
        }
        // Clips that the new table cannot spell keep the old one.
        _ = spelled_in_it.then(|| works.clips.use_alphabet(path));
        (self.saved_alphabet, self.overrides.alphabet) = (Some(path.into()), Some(path.into()));
        Ok(format!("Saved. The window spells with it from now on; a command needs --alphabet {}", path.display()))
    }

    /// Asks whatever is to be asked. Returns how something went, if it did.
    pub fn show(&mut self, context: &Context, works: &mut Works) -> Option<Result<String>> {
        let mut question = self.question.take()?;
        let answer = match &mut question {
            Question::Path(dialog, _) => dialog.show(context),
            Question::Unsaved(mode, _) => dialogs::unsaved(context, *mode),
            Question::Recover(_) => dialogs::recover(context),
        };
        answer.inspect(|_| context.request_repaint());
        match (question, answer) {
            (question, None) => self.question = Some(question),
            (_, Some(Answer::Cancel)) => {}
            (Question::Path(dialog, then), _) => return self.use_path(works, dialog, then),
            (Question::Unsaved(mode, then), Some(Answer::Yes)) => return self.save_then(works, mode, false, then),
            (Question::Unsaved(mode, Then::Quit(given_up)), _) => {
                self.proceed(works, Then::Quit([given_up, vec![mode]].concat()))
            }
            (Question::Unsaved(_, Then::Take(work)), _) => works.take(work),
            (Question::Unsaved(..), _) => {}
            (Question::Recover(leftover), Some(Answer::Yes)) => return Some(self.recover(works, leftover)),
            (Question::Recover(leftover), _) => {
                leftover.discard();
                self.question = self.leftovers.pop().map(Question::Recover);
            }
        }
        None
    }

    /// A dialog whose path fails stays open, and says why.
    fn use_path(&mut self, works: &mut Works, mut dialog: PathDialog, then: Then) -> Option<Result<String>> {
        let path = dialog.path();
        let done = match dialog.purpose {
            Purpose::Open => self.open(works, &path).map(|()| None),
            Purpose::Append => works.clips.append(&path).map(|()| None),
            Purpose::Save(mode) => self.write(works, mode, &path).map(Some),
        };
        match done {
            Ok(message) => {
                self.proceed(works, then);
                message.map(Ok)
            }
            Err(error) => {
                dialog.refuse(&error);
                self.question = Some(Question::Path(dialog, then));
                None
            }
        }
    }

    /// The old copy goes only once there is a new one. One that cannot be opened is kept.
    fn recover(&mut self, works: &mut Works, leftover: Leftover) -> Result<String> {
        leftover.open(&self.rig)?.into_iter().for_each(|work| works.take(work));
        self.keep_copy(works);
        self.copy_refusal.clone().map_or(Ok(()), Err)?;
        leftover.discard();
        Ok("The unsaved work is back. Save it to keep it.".into())
    }

    /// Copies unsaved work to where it is found after a crash, if it has changed.
    pub fn keep_copy(&mut self, works: &Works) {
        let (signs, clips) = (&works.signs, &works.clips);
        let now = (Arc::clone(signs.text()), Arc::clone(&clips.sampler), [signs.is_unsaved(), clips.is_unsaved()]);
        let is_same = |last: Kept| Arc::ptr_eq(&last.0, &now.0) && Arc::ptr_eq(&last.1, &now.1) && last.2 == now.2;
        if let Some(recovery) = &mut self.recovery
            && !self.copied.replace(now.clone()).is_some_and(is_same)
        {
            self.copy_refusal = recovery.keep(signs, clips).err();
        }
    }
}
