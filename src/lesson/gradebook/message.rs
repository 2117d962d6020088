//! Finds hand-in codes in a message, whatever a mail or chat program has done to it.

use crate::lesson::hand_in::CODE_MARK;

/// Each code, without its mark, and the line that it begins on.
pub fn codes(text: &str) -> impl Iterator<Item = (usize, String)> {
    let mut parts = text.split(CODE_MARK);
    let mut line = 1 + parts.next().unwrap_or_default().matches('\n').count();
    parts.filter_map(move |part| {
        let (begins, code) = (line, bare(part));
        line += part.matches('\n').count();
        // The mark may only be spoken of.
        code.starts_with(|first: char| first.is_ascii_digit()).then_some((begins, code))
    })
}

/// A code may have been broken into lines, quoted, or marked up.
fn bare(part: &str) -> String {
    let part = &part[..part.split_inclusive('.').take(2).map(str::len).sum()];
    let untagged = part.split('<').enumerate().map(|(at, piece)| match piece.split_once('>') {
        Some((_, after)) if at > 0 => after,
        _ => piece,
    });
    let mut code = html_escape::decode_html_entities(&String::from_iter(untagged)).into_owned();
    code.retain(|character| character.is_ascii_alphanumeric() || "+/.".contains(character));
    code
}

/// An attachment's name, if it is one, and its bytes.
type Part = (Option<String>, Vec<u8>);

/// The parts of a saved e-mail, unpacked.
pub fn parts(mail: &[u8]) -> Result<Vec<Part>, mailparse::MailParseError> {
    let mail = mailparse::parse_mail(mail)?;
    let leaves = mail.parts().filter(|part| part.subparts.is_empty() && !part.ctype.mimetype.starts_with("image/"));
    let unpacked = |part: &mailparse::ParsedMail| match part.get_content_disposition().params.remove("filename") {
        Some(name) => Ok((Some(name), part.get_body_raw()?)),
        None => Ok((None, part.get_body()?.into_bytes())),
    };
    leaves.map(unpacked).collect()
}
