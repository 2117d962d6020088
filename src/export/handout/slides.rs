//! One `.pptx`: a slide for each word's clip, and the answers after them all.
//!
//! The clips are GIFs, which PowerPoint, Keynote, Impress and Google Slides all play with no codec. The parts are the
//! fewest that ECMA-376 asks for. Lengths are in points, on a slide of 960 by 540.

use super::archive::Archive;
use super::rows::even_parts;
use crate::diagnostic::Result;
use crate::export::ExportOptions;
use crate::render::writing::{east_asian_language, runs_from_right, usual_width};
use crate::store::as_markup;

const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const DRAWING: &str = "http://schemas.openxmlformats.org/drawingml/2006/main";
const PRESENTATION: &str = "http://schemas.openxmlformats.org/presentationml/2006/main";
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const UNITS_A_POINT: f32 = 12_700.0;
/// Of the list of answers.
const LINES_A_SLIDE: usize = 20;

/// Left, top, width and height.
type Frame = [f32; 4];

struct Slide {
    shapes: Vec<String>,
    /// The number of its clip, if it has one.
    clip: Option<usize>,
}

fn placed(frame: Frame) -> String {
    let [x, y, cx, cy] = frame.map(|points| (points * UNITS_A_POINT) as u64);
    format!(
        r#"<a:xfrm><a:off x="{x}" y="{y}"/><a:ext cx="{cx}" cy="{cy}"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>"#
    )
}

/// Shape 2 is a slide's title. `size` is that of letters which fit.
fn text(id: usize, lines: &[String], frame: Frame, size: f32, align: &str) -> String {
    let longest = lines.iter().map(|line| usual_width(line)).fold(1.0, f32::max);
    // Only a program that is editing the text would shrink it to fit.
    let size = (100.0 * size.min((frame[2] - 16.0) / (1.1 * longest)).max(size.min(14.0))) as u32;
    let paragraph = |line: &String| {
        let language = east_asian_language(line).map(|tag| format!(r#" lang="{tag}""#)).unwrap_or_default();
        let direction = if runs_from_right(line) { r#" rtl="1""# } else { "" };
        let (line, bold) = (as_markup(line), u8::from(id == 2));
        format!(
            r#"<a:p><a:pPr algn="{align}"{direction}/><a:r><a:rPr{language} sz="{size}" b="{bold}"/><a:t>{line}</a:t></a:r></a:p>"#
        )
    };
    let (kind, role) = if id == 2 { ("", r#"<p:ph type="title"/>"#) } else { (r#" txBox="1""#, "") };
    let anchor = if align == "ctr" { "ctr" } else { "t" };
    format!(
        r#"<p:sp><p:nvSpPr><p:cNvPr id="{id}" name="Text {id}"/><p:cNvSpPr{kind}/><p:nvPr>{role}</p:nvPr></p:nvSpPr><p:spPr>{}</p:spPr><p:txBody><a:bodyPr wrap="square" anchor="{anchor}"/><a:lstStyle/>{}</p:txBody></p:sp>"#,
        placed(frame),
        lines.iter().map(paragraph).collect::<String>()
    )
}

fn centred(id: usize, line: &str, frame: Frame, size: f32) -> String {
    text(id, &[line.into()], frame, size, "ctr")
}

fn clip(description: &str, options: &ExportOptions) -> String {
    let [width, height] = [options.size.width, options.size.height].map(|side| side as f32);
    let scale = (560.0 / width).min(490.0 / height);
    let frame = placed([660.0 - scale * width / 2.0, 500.0 - scale * height, scale * width, scale * height]);
    format!(
        r#"<p:pic><p:nvPicPr><p:cNvPr id="9" name="Hand" descr="{}"/><p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr><p:nvPr/></p:nvPicPr><p:blipFill><a:blip r:embed="rId2"/><a:stretch><a:fillRect/></a:stretch></p:blipFill><p:spPr>{frame}</p:spPr></p:pic>"#,
        as_markup(description)
    )
}

fn slides(title: &str, standing: &str, words: &[String], options: &ExportOptions) -> Vec<Slide> {
    let footer = || centred(8, standing, [20.0, 504.0, 920.0, 32.0], 10.0);
    let heading = |title: &str, under: &str| Slide {
        shapes: vec![
            centred(2, title, [40.0, 150.0, 880.0, 130.0], 54.0),
            centred(3, under, [40.0, 290.0, 880.0, 70.0], 26.0),
            footer(),
        ],
        clip: None,
    };
    let question = |index: usize| {
        let (number, count) = ((index + 1).to_string(), format!("of {}", words.len()));
        let picture = clip(&format!("A hand spells word {number}"), options);
        let shapes = vec![
            centred(2, &number, [20.0, 120.0, 350.0, 210.0], 160.0),
            centred(3, &count, [20.0, 330.0, 350.0, 50.0], 28.0),
            picture,
            footer(),
        ];
        Slide { shapes, clip: Some(index) }
    };
    let answer = |(index, word): (usize, &String)| {
        let (number, picture) = (format!("Answer {}", index + 1), clip(&format!("A hand spells {word}"), options));
        let shapes = vec![
            centred(2, word, [20.0, 200.0, 350.0, 140.0], 66.0),
            centred(3, &number, [20.0, 150.0, 350.0, 50.0], 28.0),
            picture,
            footer(),
        ];
        Slide { shapes, clip: Some(index) }
    };
    let is_from_right = words.iter().any(|word| runs_from_right(word));
    let list = |part: std::ops::Range<usize>| {
        let lines: Vec<String> = part.map(|index| format!("{}.  {}", index + 1, words[index])).collect();
        let column = |(at, lines): (usize, &[String])| {
            let (left, align) =
                if is_from_right { (460.0 - 420.0 * at as f32, "r") } else { (90.0 + 420.0 * at as f32, "l") };
            text(3 + at, lines, [left, 110.0, 410.0, 400.0], 28.0, align)
        };
        let columns = lines.chunks(LINES_A_SLIDE / 2).enumerate().map(column);
        Slide {
            shapes: [centred(2, "All the answers", [40.0, 24.0, 880.0, 70.0], 40.0)]
                .into_iter()
                .chain(columns)
                .collect(),
            clip: None,
        }
    };
    let mut slides = vec![heading(title, "Watch the hand, and write each word beside its number.")];
    slides.extend((0..words.len()).map(question));
    slides.push(heading("That was the last word", "The answers come next."));
    slides.extend(words.iter().enumerate().map(answer).chain(even_parts(0..words.len(), LINES_A_SLIDE).map(list)));
    slides
}

fn xml(root: &str, attributes: &str, contents: &str) -> String {
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n<{root} {attributes}>{contents}</{root}>")
}

fn part(root: &str, contents: &str) -> String {
    xml(root, &format!(r#"xmlns:a="{DRAWING}" xmlns:p="{PRESENTATION}" xmlns:r="{OFFICE}""#), contents)
}

/// Each by its kind and its target. Their ids count from rId1.
fn relationships(all: impl IntoIterator<Item = (&'static str, String)>) -> String {
    let one =
        |(id, (kind, target))| format!(r#"<Relationship Id="rId{id}" Type="{OFFICE}/{kind}" Target="{target}"/>"#);
    xml("Relationships", &format!(r#"xmlns="{PACKAGE}/relationships""#), &(1..).zip(all).map(one).collect::<String>())
}

fn canvas(background: &str, shapes: &str) -> String {
    let group = r#"<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>"#;
    format!("<p:cSld>{background}<p:spTree>{group}{shapes}</p:spTree></p:cSld>")
}

/// Its ground is the clips' own, so that they have no edge.
fn theme(options: &ExportOptions) -> String {
    let background = options.appearance.background;
    let [red, green, blue, _] = if background.is_opaque() { background.0 } else { [255; 4] };
    let (ground, ink) =
        (format!("{red:02X}{green:02X}{blue:02X}"), if background.is_dark() { "ECEEF2" } else { "16181D" });
    let accents = ["accent1", "accent2", "accent3", "accent4", "accent5", "accent6", "hlink", "folHlink"]
        .map(|name| (name, "1054CC"));
    let colours = [("dk1", ink), ("lt1", &ground), ("dk2", ink), ("lt2", &ground)].into_iter().chain(accents);
    let colours: String =
        colours.map(|(name, value)| format!(r#"<a:{name}><a:srgbClr val="{value}"/></a:{name}>"#)).collect();
    let (font, fill) = (
        r#"<a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/>"#,
        r#"<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>"#,
    );
    let [fills, lines, effects] =
        [fill, &format!("<a:ln>{fill}</a:ln>"), "<a:effectStyle><a:effectLst/></a:effectStyle>"]
            .map(|style| style.repeat(3));
    let elements = format!(
        r#"<a:themeElements><a:clrScheme name="Fingerspell">{colours}</a:clrScheme><a:fontScheme name="Fingerspell"><a:majorFont>{font}</a:majorFont><a:minorFont>{font}</a:minorFont></a:fontScheme><a:fmtScheme name="Fingerspell"><a:fillStyleLst>{fills}</a:fillStyleLst><a:lnStyleLst>{lines}</a:lnStyleLst><a:effectStyleLst>{effects}</a:effectStyleLst><a:bgFillStyleLst>{fills}</a:bgFillStyleLst></a:fmtScheme></a:themeElements>"#
    );
    xml("a:theme", &format!(r#"xmlns:a="{DRAWING}" name="Fingerspell""#), &elements)
}

fn add_master(archive: &mut Archive, options: &ExportOptions) -> Result<()> {
    let title = centred(2, "Title", [40.0, 24.0, 880.0, 70.0], 40.0);
    let ground = r#"<p:bg><p:bgPr><a:solidFill><a:schemeClr val="bg1"/></a:solidFill><a:effectLst/></p:bgPr></p:bg>"#;
    let rest = r#"<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1" accent2="accent2" accent3="accent3" accent4="accent4" accent5="accent5" accent6="accent6" hlink="hlink" folHlink="folHlink"/><p:sldLayoutIdLst><p:sldLayoutId id="2147483649" r:id="rId1"/></p:sldLayoutIdLst>"#;
    archive.add("ppt/slideMasters/slideMaster1.xml", part("p:sldMaster", &(canvas(ground, &title) + rest)))?;
    let of_master =
        [("slideLayout", "../slideLayouts/slideLayout1.xml".into()), ("theme", "../theme/theme1.xml".into())];
    archive.add("ppt/slideMasters/_rels/slideMaster1.xml.rels", relationships(of_master))?;
    archive.add("ppt/slideLayouts/slideLayout1.xml", part("p:sldLayout", &canvas("", &title)))?;
    let of_layout = [("slideMaster", "../slideMasters/slideMaster1.xml".into())];
    archive.add("ppt/slideLayouts/_rels/slideLayout1.xml.rels", relationships(of_layout))?;
    archive.add("ppt/theme/theme1.xml", theme(options))
}

fn content_types(slides: usize) -> String {
    let of_slides = (1..=slides).map(|number| (format!("slides/slide{number}"), "presentationml.slide"));
    let fixed = [
        ("presentation", "presentationml.presentation.main"),
        ("slideMasters/slideMaster1", "presentationml.slideMaster"),
        ("slideLayouts/slideLayout1", "presentationml.slideLayout"),
        ("theme/theme1", "theme"),
    ];
    let typed = |(name, kind)| {
        format!(
            r#"<Override PartName="/ppt/{name}.xml" ContentType="application/vnd.openxmlformats-officedocument.{kind}+xml"/>"#
        )
    };
    let parts: String =
        fixed.into_iter().map(|(name, kind)| (name.to_owned(), kind)).chain(of_slides).map(typed).collect();
    let defaults = r#"<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/><Default Extension="gif" ContentType="image/gif"/>"#;
    xml("Types", &format!(r#"xmlns="{PACKAGE}/content-types""#), &format!("{defaults}{parts}"))
}

pub fn write(
    title: &str,
    standing: &str,
    words: &[String],
    gifs: &[Vec<u8>],
    options: &ExportOptions,
) -> Result<Vec<u8>> {
    let (slides, mut archive) = (slides(title, standing, words, options), Archive::new());
    archive.add("[Content_Types].xml", content_types(slides.len()))?;
    archive.add("_rels/.rels", relationships([("officeDocument", "ppt/presentation.xml".into())]))?;
    let ids: String =
        (0..slides.len()).map(|at| format!(r#"<p:sldId id="{}" r:id="rId{}"/>"#, 256 + at, 3 + at)).collect();
    let presentation = format!(
        r#"<p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="rId1"/></p:sldMasterIdLst><p:sldIdLst>{ids}</p:sldIdLst><p:sldSz cx="12192000" cy="6858000"/><p:notesSz cx="6858000" cy="9144000"/>"#
    );
    archive.add("ppt/presentation.xml", part("p:presentation", &presentation))?;
    let fixed = [("slideMaster", "slideMasters/slideMaster1.xml".into()), ("theme", "theme/theme1.xml".into())];
    let of_slides = (1..=slides.len()).map(|number| ("slide", format!("slides/slide{number}.xml")));
    archive.add("ppt/_rels/presentation.xml.rels", relationships(fixed.into_iter().chain(of_slides)))?;
    add_master(&mut archive, options)?;
    for (number, Slide { shapes, clip }) in (1..).zip(slides) {
        archive.add(&format!("ppt/slides/slide{number}.xml"), part("p:sld", &canvas("", &shapes.concat())))?;
        let layout = ("slideLayout", "../slideLayouts/slideLayout1.xml".into());
        let image = clip.map(|clip| ("image", format!("../media/image{}.gif", clip + 1)));
        archive.add(
            &format!("ppt/slides/_rels/slide{number}.xml.rels"),
            relationships([layout].into_iter().chain(image)),
        )?;
    }
    (1..).zip(gifs).try_for_each(|(number, gif)| archive.add(&format!("ppt/media/image{number}.gif"), gif))?;
    archive.finish()
}
