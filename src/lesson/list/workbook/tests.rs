use std::io::Write;

use super::*;

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each row is its repeats, the empty cells before its text, the repeats of that, and the text.
fn ods(rows: &[(usize, usize, usize, &str)]) -> Vec<u8> {
    let row = |&(rows, before, columns, text): &(usize, usize, usize, &str)| {
        let (cell, value) = ("table:table-cell", if text.is_empty() { "" } else { "office:value-type='string'" });
        format!(
            "<table:table-row table:number-rows-repeated='{rows}'><{cell} table:number-columns-repeated='{before}'/>\
            <{cell} table:number-columns-repeated='{columns}' {value}><text:p>{text}</text:p></{cell}></table:table-row>"
        )
    };
    let content = format!("<table:table table:name='A'>{}</table:table>", String::from_iter(rows.iter().map(row)));
    let kind = "application/vnd.oasis.opendocument.spreadsheet";
    zipped(&[("mimetype", kind), ("META-INF/manifest.xml", "<m/>"), ("content.xml", &content)])
}

fn xlsx(sheets: usize, fill: impl Fn(&mut rust_xlsxwriter::Worksheet)) -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    (0..sheets).for_each(|_| fill(book.add_worksheet()));
    book.save_to_buffer().unwrap()
}

fn refusal(bytes: &[u8]) -> String {
    sheets(bytes, "f", Times::Dropped).unwrap_err().to_string()
}

#[test]
fn a_million_formatted_rows_and_a_stray_cell_are_read() {
    let grids = sheets(&ods(&[(1, 1, 1, "elk"), (999_000, 1, 1024, ""), (1, 1, 1, "yak")]), "f", Times::Dropped);
    assert!(grids.unwrap()[0].rows.iter().map(|row| (row.line, row.cell(1))).eq([(1, "elk"), (999_002, "yak")]));
}

#[test]
fn a_small_file_that_stands_for_a_huge_one_is_refused_with_its_limit() {
    let long = "a".repeat(30_000);
    for (bytes, limit) in [
        (ods(&[(1, 1, 1, "elk"), (999_000, 1, 1, ""), (1, 90, 1, "yak")]), "spans over 4000000 cells"),
        (ods(&[(1_000_000, 1, 99, "elk")]), "spans over 4000000 cells"),
        (ods(&[(19_000, 1, 1, &long)]), "4 MiB of text"),
        (ods(&[(19_000, 1, 1, "a<text:s text:c='30000'/>a")]), "4 MiB of text"),
        (xlsx(1, |sheet| (0..200).for_each(|row| _ = sheet.write(row, 0, &long))), "4 MiB of text"),
        (xlsx(40, |sheet| _ = sheet.write(0, 16_383, "elk")), "500000 cells"),
        (zipped(&[("a", &" ".repeat(65 << 20))]), "64 MiB"),
        (xlsx(MAX_SHEETS + 1, |_| ()), "256 sheets"),
    ] {
        assert!(refusal(&bytes).contains(limit), "{}", refusal(&bytes));
    }
}

#[test]
fn the_uses_of_an_old_workbooks_shared_text_are_weighed() {
    let record = |kind: u16, body: &[u8]| [&kind.to_le_bytes()[..], &(body.len() as u16).to_le_bytes(), body].concat();
    // The second text has 4,000 narrow characters, and then 2,000 wide ones in the next record.
    let first = [&[0; 8][..], &[1, 0, 0, b'a'], &6000_u16.to_le_bytes(), &[0], &[b'a'; 4000]].concat();
    let texts = [record(0xfc, &first), record(0x3c, &[1; 4001])].concat();
    for (text, uses, is_too_much) in [(0, 9000, false), (1, 8000, false), (1, 9000, true)] {
        let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        let stream = [texts.clone(), record(0xfd, &[0, 0, 0, 0, 0, 0, text, 0, 0, 0]).repeat(uses)].concat();
        file.create_stream("Workbook").unwrap().write_all(&stream).unwrap();
        assert_eq!(weight::of_xls(file.into_inner().get_ref()).is_err(), is_too_much, "{uses} of {text}");
    }
}
