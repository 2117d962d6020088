//! The settings that the window remembers. Exports never read them, so a command gives the same file anywhere.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::Settings;
use crate::diagnostic::{Error, Result, within};
use crate::export::ExportOptions;
use crate::lesson::{DrillOptions, Records};
use crate::render::{Appearance, Colour};
use crate::spell::Style;
use crate::store::{self, AtomicFile};

const FORMAT: &str = "fingerspell-settings";
const VERSION: u64 = 1;
const MAX_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Choices {
    pub settings: Settings,
    pub plan: DrillOptions,
    pub learner: String,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            settings: Settings::new(Style::default(), &ExportOptions::default()),
            plan: DrillOptions::default(),
            learner: Records::DEFAULT_LEARNER.into(),
        }
    }
}

/// Choices are kept by their names on the command line, which do not change.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: String,
    version: u64,
    speed: f32,
    hand: String,
    ease: String,
    numbers: String,
    view: String,
    look: String,
    tone: String,
    quality: String,
    background: String,
    caption: bool,
    learner: String,
    drill: String,
    count: usize,
    max_length: usize,
    drill_speed: f32,
    adapts: bool,
}

fn name(choice: impl ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
}

fn named<T: ValueEnum>(name: &str) -> Result<T> {
    T::from_str(name, true).map_err(Error::new)
}

impl Stored {
    fn new(Choices { settings, plan, learner }: &Choices) -> Self {
        let (Settings { style, appearance, .. }, [red, green, blue, _]) = (*settings, settings.appearance.background.0);
        Self {
            format: FORMAT.into(),
            version: VERSION,
            speed: style.speed,
            hand: name(style.hand),
            ease: name(style.ease),
            numbers: name(style.numbers),
            view: name(settings.view),
            look: name(appearance.look),
            tone: name(appearance.tone),
            quality: name(appearance.quality),
            background: format!("#{red:02x}{green:02x}{blue:02x}"),
            caption: settings.caption,
            learner: learner.clone(),
            drill: name(plan.drill),
            count: plan.count,
            max_length: plan.longest,
            drill_speed: plan.speed,
            adapts: plan.adapts,
        }
    }

    fn choices(&self) -> Result<Choices> {
        let speed = within("speed", self.speed, Style::SPEEDS)?;
        let style = Style {
            speed,
            hand: named(&self.hand)?,
            ease: named(&self.ease)?,
            numbers: named(&self.numbers)?,
            ..Style::default()
        };
        let background: Colour = self.background.parse()?;
        let appearance = Appearance {
            look: named(&self.look)?,
            tone: named(&self.tone)?,
            quality: named(&self.quality)?,
            background,
        };
        let plan = DrillOptions {
            drill: named(&self.drill)?,
            count: within("count", self.count, DrillOptions::COUNTS)?,
            longest: within("max_length", self.max_length, DrillOptions::LENGTHS)?,
            speed: within("drill_speed", self.drill_speed, Style::SPEEDS)?,
            adapts: self.adapts,
            seed: None,
        };
        let settings = Settings { style, appearance, view: named(&self.view)?, camera: None, caption: self.caption };
        Ok(Choices { settings, plan, learner: Records::name(&self.learner)? })
    }
}

/// The settings file. Without a folder nothing is remembered.
#[derive(Default)]
pub struct Memory {
    path: Option<PathBuf>,
    /// The choices as they were last seen. Only a change from them is saved, so one run's options are not.
    seen: Option<Stored>,
}

impl Memory {
    pub fn new(data_folder: Option<&Path>) -> Self {
        Self { path: data_folder.map(|folder| folder.join("settings.json")), seen: None }
    }

    pub fn recall(&self) -> Result<Choices> {
        let Some(path) = self.path.as_ref().filter(|path| path.exists()) else { return Ok(Choices::default()) };
        let file = path.display().to_string();
        let read = || {
            let document = store::json::open(&store::read(path, MAX_BYTES)?, &file, FORMAT, VERSION)?;
            let stored: Stored = serde_json::from_value(document.into()).map_err(|cause| Error::at(&file, cause))?;
            stored.choices().map_err(|cause| Error::at(&file, cause))
        };
        read().map_err(|cause| {
            Error::new(format!("{cause}. It is kept as it is, and no settings are saved until it is mended or moved"))
        })
    }

    /// Saves what has changed since the last call, and leaves the rest as the file has it.
    pub fn keep(&mut self, choices: &Choices) -> Result<()> {
        let now = Stored::new(choices);
        let (Some(before), Some(path)) = (self.seen.replace(now.clone()).filter(|before| *before != now), &self.path)
        else {
            return Ok(());
        };
        let [mut kept, before, now] =
            [Stored::new(&self.recall()?), before, now].map(|stored| serde_json::json!(stored));
        for (field, value) in now.as_object().into_iter().flatten().filter(|(field, value)| before[field] != **value) {
            kept[field] = value.clone();
        }
        // If the folder cannot be made, writing says so.
        _ = path.parent().map(std::fs::create_dir_all);
        AtomicFile::write(path, |out| Ok(serde_json::to_writer_pretty(out, &kept)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIXTURE: &str = include_str!("../../tests/fixtures/settings-v1.json");

    #[test]
    fn version_1_opens_whole_and_only_changes_are_saved() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("settings.json"), FIXTURE).unwrap();
        let mut memory = Memory::new(Some(folder.path()));
        let mut recalled = memory.recall().unwrap();
        assert_eq!(
            serde_json::json!(Stored::new(&recalled)),
            serde_json::from_str::<serde_json::Value>(FIXTURE).unwrap()
        );

        let mut this_run = Choices::default();
        memory.keep(&this_run).unwrap();
        (this_run.plan.count, recalled.plan.count) = (20, 20);
        memory.keep(&this_run).unwrap();
        assert_eq!(memory.recall().unwrap(), recalled);
    }

    #[test]
    fn a_file_that_does_not_load_is_never_replaced() {
        for contents in
            [FIXTURE.replace("\"version\": 1", "\"version\": 2"), FIXTURE.replace("3.5", "99"), FIXTURE[..50].into()]
        {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("settings.json");
            std::fs::write(&path, &contents).unwrap();
            let mut memory = Memory::new(Some(folder.path()));
            memory.keep(&Choices::default()).unwrap();
            assert!(
                memory
                    .keep(&Choices { learner: "Bo".into(), ..Choices::default() })
                    .unwrap_err()
                    .to_string()
                    .contains("kept as it is")
            );
            assert_eq!(std::fs::read_to_string(&path).unwrap(), contents);
        }
    }
}
