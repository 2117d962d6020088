//! An assignment as a SCORM 1.2 package: the page itself, which opens on the assignment and reports to the school's system.

use super::archive::Archive;
use crate::diagnostic::{Error, Result};
use crate::store::as_markup;

/// Of the site, in a file of its own: the names of the files that an assignment needs, one a line.
#[cfg(feature = "app")]
pub const CONTENTS: &str = "contents.txt";
const PAGE: &str = "index.html";
/// The fonts that it names are too large for a package, whose page uses the learner's own.
const FONT_FACES: &str = "styles/fonts.css";
/// What `scripts/main.js` opens in place of the address.
const META: &str = r#"<meta name="fingerspell-link" content="">"#;

/// `files` are those of the site's contents, and `link` is the assignment's from its query on.
pub fn package(id: &str, title: &str, link: &str, files: Vec<(String, Vec<u8>)>) -> Result<Vec<u8>> {
    let (mut archive, title, mut listed) = (Archive::new(), as_markup(title), String::new());
    let is_page = |(name, bytes): &(String, Vec<u8>)| name == PAGE && String::from_utf8_lossy(bytes).contains(META);
    if !files.iter().any(is_page) {
        return Err(Error::new(format!("the site's {PAGE} is not Fingerspell's own, or is of an older release")));
    }
    for (name, bytes) in files {
        listed += &format!("      <file href=\"{}\"/>\n", as_markup(&name));
        let opened = || {
            String::from_utf8_lossy(&bytes).replace(META, &META.replace("\"\"", &format!("\"{}\"", as_markup(link))))
        };
        match name.as_str() {
            PAGE => archive.add(&name, opened()),
            FONT_FACES => archive.add(&name, ""),
            _ => archive.add(&name, &bytes),
        }?;
    }
    let manifest = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="fingerspell-{id}" version="1" xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
  <organizations default="assignment">
    <organization identifier="assignment">
      <title>{title}</title>
      <item identifier="reading" identifierref="page"><title>{title}</title></item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="{PAGE}">
{listed}    </resource>
  </resources>
</manifest>
"#
    );
    archive.add("imsmanifest.xml", manifest)?;
    archive.finish()
}
