//! `fingerspell list-alphabets`.

use clap::Args;
use serde_json::{Value, json};

use super::{Outcome, terminal};
use crate::alphabet::{self, Listing, Table};
use crate::diagnostic::Result;
use crate::store::json::laid_out;

#[derive(Args)]
pub struct ListAlphabets {
    /// Print JSON, with each alphabet's signs and sources too
    #[arg(long)]
    json: bool,
}

pub fn list(arguments: &ListAlphabets) -> Outcome {
    let record = |listing: &Listing| -> Result<Value> {
        let (bytes, name) = alphabet::find_built_in(listing)?;
        let (table, _) = Table::read(&bytes, &name)?;
        Ok(json!({
            "id": listing.id,
            "name": listing.name,
            "own_name": listing.own_name,
            "language": listing.language,
            "hands": 1 + u8::from(table.has_two_hands),
            "standing": table.review,
            "sources": table.sources,
            "signs": table.letters().map(|sign| table[sign].label.as_str()).collect::<Value>(),
        }))
    };
    let records = Listing::all().iter().map(record).collect::<Result<Vec<_>>>()?;
    if arguments.json {
        return Ok(terminal::result(laid_out(&records.into()).trim_end())?);
    }
    let columns = ["id", "name", "language", "hands", "standing"];
    let cell = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
    let rows: Vec<[String; 5]> = [columns.map(str::to_uppercase)]
        .into_iter()
        .chain(records.iter().map(|record| columns.map(|column| cell(&record[column]))))
        .collect();
    let widths = [0, 1, 2, 3, 4].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let line = |row: &[String; 5]| {
        row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect::<String>().trim_end().to_owned()
    };
    Ok(terminal::result(rows.iter().map(line).collect::<Vec<_>>().join("\n"))?)
}
