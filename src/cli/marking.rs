//! `fingerspell mark` and `fingerspell draft`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use serde_json::{Value, json};

use super::{Outcome, input, terminal};
use crate::alphabet::{self, Alphabet, SignId, Table, document};
use crate::diagnostic::{Error, Fault, Result};
use crate::handshape::{self, Recording};
use crate::marker::{Judgement, Marker, Verdict, attempts, draft};
use crate::rig::Rig;
use crate::store::json::laid_out;
use crate::store::{self, AtomicFile};

/// In calibrating, a source with fewer attempts than this counts as if it had so many.
const SMALL_SOURCE: usize = 400;

#[derive(Args)]
pub struct Mark {
    /// A file of attempts: a hand's landmarks, with the sign that was asked for
    #[arg(value_name = "FILE.json")]
    file: PathBuf,
    /// Print JSON, with every hint
    #[arg(long)]
    json: bool,
    /// A built-in alphabet, or a pose table of your own
    #[arg(long, value_name = "NAME|FILE", default_value = "asl")]
    alphabet: PathBuf,
    /// Print how long marking takes, as JSON
    #[arg(long, hide = true)]
    measure: bool,
    /// Print a calibration, fitted to FILE and these. Each is one source, in a folder named after its alphabet
    #[arg(long, hide = true, num_args = 0.., value_name = "FILE.json")]
    calibrate: Option<Vec<PathBuf>>,
}

#[derive(Args)]
pub struct Draft {
    /// A file of attempts, or exported landmarks
    #[arg(value_name = "FILE.json")]
    file: PathBuf,
    /// The pose table to write
    #[arg(short, long, value_name = "TABLE.json")]
    output: PathBuf,
    /// Take only this sign. If the file has one sign, this is its label
    #[arg(long, value_name = "LABEL")]
    sign: Option<String>,
    /// The alphabet to correct or add to: a built-in one, or a pose table of your own
    #[arg(long, value_name = "NAME|FILE", default_value = "asl")]
    alphabet: PathBuf,
    /// Begin a new alphabet with this name, which has only the file's signs
    #[arg(long, value_name = "NAME", conflicts_with = "alphabet")]
    new: Option<String>,
}

fn text_of(file: &Path) -> Result<(String, String)> {
    let (bytes, name) = input::bytes(file, attempts::MAX_BYTES)?;
    Ok((store::decode(&bytes, &name)?, name))
}

fn attempts_in(file: &Path, table: &Table) -> Result<Vec<(SignId, Recording)>> {
    let (text, name) = text_of(file)?;
    let with_sign = |(index, attempt): (usize, attempts::Recorded)| {
        let unknown = || format!("the {} has no sign \"{:.20}\". Is --alphabet right?", table.name, attempt.sign);
        let sign = table.named(&attempt.sign).ok_or_else(|| Fault::new(attempts::place(&name, index), unknown()))?;
        Ok((table.main_form(sign), attempt.recording))
    };
    attempts::all_or_faults(attempts::read(&text, &name)?.into_iter().enumerate().map(with_sign))
}

pub fn mark(arguments: &Mark) -> Outcome {
    if let Some(others) = &arguments.calibrate {
        return Ok(calibrate([&arguments.file].into_iter().chain(others))?);
    }
    let alphabet = Alphabet::open(&arguments.alphabet, Rig::built_in())?;
    let (table, attempts) = (&alphabet.table, attempts_in(&arguments.file, &alphabet.table)?);
    let (start, marker) = (Instant::now(), Marker::new(&alphabet));
    let prepared = start.elapsed();
    let judgements: Vec<Judgement> = attempts.iter().map(|(sign, recording)| marker.mark(*sign, recording)).collect();
    if arguments.measure {
        let [to_prepare, in_all] = [prepared, start.elapsed()].map(|time| 1000.0 * time.as_secs_f64());
        let each = (in_all - to_prepare) / attempts.len().max(1) as f64;
        return Ok(terminal::result(json!({ "prepare_ms": to_prepare, "attempt_ms": each }))?);
    }
    if arguments.json {
        let record = |Judgement { verdict, read, hints }: &Judgement| {
            let hints: Value =
                hints.iter().map(|hint| json!({ "part": hint.part.name(), "text": hint.text })).collect();
            json!({ "verdict": verdict.name(), "read": read.map(|sign| &table[sign].label), "hints": hints })
                .to_string()
        };
        let records: Vec<String> = judgements.iter().map(record).collect();
        return Ok(terminal::result(format!("{{\"marks\":[\n{}\n]}}", records.join(",\n")))?);
    }
    let line = |(index, ((sign, _), Judgement { verdict, hints, .. })): (usize, (&(SignId, _), &Judgement))| {
        let hint = hints.first().map(|hint| format!(". {}", hint.text)).unwrap_or_default();
        format!("{}. {}: {}{hint}\n", index + 1, table[*sign].label, verdict.name())
    };
    let count = |verdict: Verdict| {
        format!("{} {}", judgements.iter().filter(|judgement| judgement.verdict == verdict).count(), verdict.name())
    };
    let lines: String = attempts.iter().zip(&judgements).enumerate().map(line).collect();
    Ok(terminal::result(lines + &[Verdict::Right, Verdict::Wrong, Verdict::Unsure].map(count).join(", "))?)
}

fn calibrate<'a>(files: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
    let (mut poses, mut examples) = (Vec::new(), Vec::new());
    for file in files {
        let folder = file.parent().and_then(Path::file_name).unwrap_or_default();
        let alphabet = Alphabet::open(folder, Rig::built_in())?;
        let attempts = attempts_in(file, &alphabet.table)?;
        let weight = (attempts.len().max(SMALL_SOURCE) as f32).powf(-0.4);
        let (its_poses, its_examples) = Marker::new(&alphabet).examples(&attempts, poses.len(), weight);
        poses.extend(its_poses);
        examples.extend(its_examples);
    }
    if examples.is_empty() {
        return Err(Error::new("there is no attempt at a still sign to fit to"));
    }
    terminal::result(laid_out(&handshape::train(&poses, &examples).to_json()).trim_end())
}

pub fn draft(Draft { file, output, sign, alphabet, new }: &Draft) -> Outcome {
    let (bytes, name) = alphabet::find(alphabet)?;
    let (alphabet, (text, file)) = (Alphabet::from_json(&bytes, &name, Rig::built_in())?, text_of(file)?);
    let mut table = new.as_deref().map_or_else(|| document::open(&bytes, &name), draft::new_table)?;
    let shown = draft::read(&text, &file, sign.as_deref(), &alphabet)?;
    let destination = AtomicFile::new(output)?;
    shown.iter().try_for_each(|shown| draft::add(&mut table, shown, &alphabet))?;
    draft::followers(&table, &shown).inspect(|note| terminal::tell("note", note));
    let (written, name) = (laid_out(&table.into()), output.display().to_string());
    let drafted = Alphabet::from_json(written.as_bytes(), &name, Rig::built_in())?;
    destination.fill(|out| out.write_all(written.as_bytes()))?;
    destination.commit()?;
    let labels: Vec<&str> = shown.iter().map(|shown| shown.label.as_str()).collect();
    let signs = labels.iter().filter_map(|label| drafted.table.labelled(label));
    signs.flat_map(|sign| drafted.faults_of(Some(sign))).for_each(|fault| terminal::tell("warning", fault));
    terminal::tell(
        "note",
        format!("drafted {}. Look at each from the side too: fingerspell edit {name}", labels.join(" ")),
    );
    Ok(())
}
