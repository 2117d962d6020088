//! Refuses in advance an `.ods` or `.xls` file that would take too much memory.
//!
//! calamine lays out each of their sheets whole, empty cells too, and copies a text into every cell that has it.

use std::io::{BufRead, Cursor, Read};

use quick_xml::events::{BytesStart, Event};

/// Cells, empty or not, that all of a workbook's sheets may span.
pub const MAX_SPAN: usize = 4_000_000;
/// Bytes that such copies may come to.
const MAX_COPIED: usize = 64 << 20;

pub enum Excess {
    Span,
    Text,
}

/// Of an `.ods` file's `content.xml`. What is not XML is left for calamine to refuse.
pub fn of_ods(content: impl BufRead) -> Result<(), Excess> {
    let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    xml.config_mut().expand_empty_elements = true;
    let (mut spanned, mut copied, mut extent) = (0_usize, 0_usize, [0_usize; 2]);
    let ([mut row, mut rows, mut column, mut columns], mut began) = ([0_usize; 4], None);
    loop {
        buffer.clear();
        let (before, Ok(event)) = (xml.buffer_position(), xml.read_event_into(&mut buffer)) else { return Ok(()) };
        let is_cell = |name: &str| ["table:table-cell", "table:covered-table-cell"].contains(&name);
        match event {
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table" => (spanned, extent, row) = (spanned + extent[0] * extent[1], [0; 2], 0),
                "table:table-row" => {
                    rows = count(&tag, "table:number-rows-repeated");
                    (row, column) = (row.saturating_add(rows), 0);
                }
                name if is_cell(name) => {
                    columns = count(&tag, "table:number-columns-repeated");
                    column = column.saturating_add(columns);
                    // Formats are often given to a million empty rows.
                    began = (tag.contains("value") || tag.contains("formula")).then_some(before);
                }
                "text:s" => {
                    copied = copied.saturating_add(count(&tag, "text:c").saturating_mul(rows.saturating_mul(columns)))
                }
                _ => {}
            },
            Event::End(tag) if let Some(began) = began.take_if(|_| is_cell(tag.name().as_ref())) => {
                extent = [row, extent[1].max(column)];
                if spanned.saturating_add(extent[0].saturating_mul(extent[1])) > MAX_SPAN {
                    return Err(Excess::Span);
                }
                copied = copied.saturating_add(((before - began) as usize).saturating_mul(rows * columns - 1));
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
        if copied > MAX_COPIED {
            return Err(Excess::Text);
        }
    }
}

/// At least one.
fn count(tag: &BytesStart, attribute: &str) -> usize {
    let value = tag.try_get_attribute(attribute).ok().flatten();
    value.and_then(|value| value.value.parse().ok()).unwrap_or(1).max(1)
}

/// Of an `.xls` file, whose records are those of [MS-XLS]. calamine bounds its span.
pub fn of_xls(file: &[u8]) -> Result<(), Excess> {
    const SHARED_TEXTS: usize = 0xfc;
    const USE_OF_ONE: usize = 0xfd;
    const CONTINUED: usize = 0x3c;
    let mut stream = Vec::new();
    let read =
        |mut all: cfb::CompoundFile<_>| all.open_stream("Workbook")?.take(file.len() as u64).read_to_end(&mut stream);
    _ = cfb::CompoundFile::open(Cursor::new(file)).and_then(read);
    let mut rest = &stream[..];
    let records = std::iter::from_fn(|| {
        let (kind, length) = (number(&mut rest, 2)?, number(&mut rest, 2)?);
        Some((kind, rest.split_off(..length)?))
    });
    let mut records = records.skip_while(|(kind, _)| *kind != SHARED_TEXTS).peekable();
    let first = records.next().and_then(|(_, body)| body.get(8..)).unwrap_or_default();
    let more = std::iter::from_fn(|| records.next_if(|(kind, _)| *kind == CONTINUED).map(|(_, body)| body));
    let lengths = text_lengths(first, more);
    let length = |(_, body): (usize, &[u8])| lengths.get(number(&mut body.get(6..)?, 4)?);
    let copied = records.filter(|(kind, _)| *kind == USE_OF_ONE).filter_map(length);
    if copied.fold(0, |sum: usize, &bytes| sum.saturating_add(bytes)) > MAX_COPIED { Err(Excess::Text) } else { Ok(()) }
}

/// The bytes of each shared text. One that runs on into the next record begins there with its width again.
fn text_lengths<'a>(mut body: &'a [u8], mut more: impl Iterator<Item = &'a [u8]>) -> Vec<usize> {
    let next = || {
        body = if body.is_empty() { more.next()? } else { body };
        let (mut left, mut flags, mut bytes) = (number(&mut body, 2)?, number(&mut body, 1)?, 0);
        let runs = number(&mut body, if flags & 8 == 0 { 0 } else { 2 })?;
        let mut after = number(&mut body, if flags & 4 == 0 { 0 } else { 4 })?.saturating_add(4 * runs);
        loop {
            let width = 1 + (flags & 1);
            let here = left.min(body.len() / width);
            (body, left, bytes) = (&body[here * width..], left - here, bytes + here * width);
            if left == 0 {
                break;
            }
            body = more.next()?;
            flags = number(&mut body, 1)?;
        }
        while after > body.len() {
            (after, body) = (after - body.len(), more.next()?);
        }
        body = &body[after..];
        Some(bytes)
    };
    std::iter::from_fn(next).collect()
}

/// Takes a little-endian number of so many bytes.
fn number(bytes: &mut &[u8], length: usize) -> Option<usize> {
    Some(bytes.split_off(..length)?.iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte)))
}
