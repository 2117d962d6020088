//! `fingerspell check`.

use super::arguments::Check;
use super::{Outcome, input, terminal};
use crate::alphabet::Alphabet;
use crate::diagnostic::{Error, Result};
use crate::spell::Speller;

pub fn run(arguments: &Check) -> Outcome {
    let faults = match examine(arguments) {
        Ok(verdict) => return Ok(terminal::result(verdict)?),
        Err(faults) => faults,
    };
    terminal::result(&faults)?;
    let count = faults.faults().len();
    Err(Error::new(format!("found {count} fault{}", if count == 1 { "" } else { "s" })).into())
}

fn examine(Check { hand, source }: &Check) -> Result<String> {
    let (alphabet, mut faults) = Alphabet::open_leniently(&source.alphabet, input::rig(source, *hand)?.into())?;
    let (signs, name, rig) = (alphabet.table.ids().count(), alphabet.table.source.clone(), alphabet.rig.source.clone());
    let forms = alphabet.table.forms().count();
    let variants = if forms > signs { format!(", {} variants", forms - signs) } else { String::new() };
    faults.extend(Speller::new(alphabet).for_signer(source.signer).check());
    Error::if_any(faults)?;
    Ok(format!(
        "{name} on {rig}: no faults in {signs} signs{variants} and the {} moves between them and neutral",
        (forms + 1).pow(2)
    ))
}
