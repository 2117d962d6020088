//! Pages of text, lines and pictures. Places are in points from a page's top left.

use std::io::Read;

use pdf_writer::types::{LineCapStyle, TextRenderingMode};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use tiny_skia::Pixmap;

use super::Paper;
use super::typeface::{self, Typeface};

const FONT: Name = Name(b"F");

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    // Reading from memory into memory cannot fail.
    _ = flate2::read::ZlibEncoder::new(bytes, flate2::Compression::new(4)).read_to_end(&mut packed);
    packed
}

/// A picture that is stored once, however often it is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Image(Ref);

impl Image {
    fn name(self) -> String {
        format!("I{}", self.0.get())
    }
}

pub struct Document {
    pdf: Pdf,
    next: Ref,
    size: [f32; 2],
    typeface: Typeface,
    images: Vec<Image>,
    pages: Vec<Content>,
}

pub struct Page<'a> {
    pub size: [f32; 2],
    content: &'a mut Content,
    typeface: &'a mut Typeface,
}

impl Document {
    pub fn new(paper: Paper) -> Self {
        Self {
            pdf: Pdf::new(),
            next: Ref::new(1),
            size: paper.size(),
            typeface: Typeface::default(),
            images: Vec::new(),
            pages: Vec::new(),
        }
    }

    /// Takes an opaque picture.
    pub fn add_image(&mut self, picture: &Pixmap, in_colour: bool) -> Image {
        let pixels = picture.data().as_chunks::<4>().0.iter();
        let samples: Vec<u8> = if in_colour {
            pixels.flat_map(|&[red, green, blue, _]| [red, green, blue]).collect()
        } else {
            pixels.map(|pixel| pixel[0]).collect()
        };
        let (id, packed) = (self.next.bump(), deflate(&samples));
        let mut image = self.pdf.image_xobject(id, &packed);
        image
            .width(picture.width() as i32)
            .height(picture.height() as i32)
            .bits_per_component(8)
            .filter(Filter::FlateDecode);
        if in_colour {
            image.color_space().device_rgb()
        } else {
            image.color_space().device_gray()
        }
        self.images.push(Image(id));
        Image(id)
    }

    pub fn new_page(&mut self) -> Page<'_> {
        self.pages.push(Content::new());
        self.last_page()
    }

    pub fn last_page(&mut self) -> Page<'_> {
        let last = self.pages.len() - 1;
        Page { size: self.size, content: &mut self.pages[last], typeface: &mut self.typeface }
    }

    pub fn finish(mut self, title: &str) -> Vec<u8> {
        let [catalog, tree, info] = [(); 3].map(|()| self.next.bump());
        let font = [(); 5].map(|()| self.next.bump());
        self.typeface.embed(&mut self.pdf, font);
        let mut pages = Vec::new();
        for content in self.pages {
            let [page, stream] = [(); 2].map(|()| self.next.bump());
            self.pdf.stream(stream, &deflate(&content.finish())).filter(Filter::FlateDecode);
            self.pdf.page(page).parent(tree).contents(stream);
            pages.push(page);
        }
        {
            let mut all = self.pdf.pages(tree);
            all.count(pages.len() as i32).kids(pages).media_box(Rect::new(0.0, 0.0, self.size[0], self.size[1]));
            let mut resources = all.resources();
            resources.fonts().pair(FONT, font[0]);
            let mut images = resources.x_objects();
            self.images.iter().for_each(|image| _ = images.pair(Name(image.name().as_bytes()), image.0));
        }
        self.pdf.catalog(catalog).pages(tree);
        self.pdf.document_info(info).title(TextStr(title)).creator(TextStr("Fingerspell"));
        self.pdf.finish()
    }
}

impl Page<'_> {
    /// Sets `text` from a point on its baseline, smaller than `size` if it must be to fit the `room`.
    pub fn text(&mut self, text: &str, [x, y]: [f32; 2], size: f32, room: f32) {
        let size = size.min(room / typeface::width(text).max(0.01));
        // The typeface is light, and would fade in a photocopy without its outline.
        self.content
            .set_line_width(0.03 * size)
            .set_dash_pattern([], 0.0)
            .begin_text()
            .set_text_rendering_mode(TextRenderingMode::FillStroke);
        self.content
            .set_font(FONT, size)
            .next_line(x, self.size[1] - y)
            .show(Str(&self.typeface.encode(text)))
            .end_text();
    }

    pub fn centred(&mut self, text: &str, [x, y]: [f32; 2], size: f32, room: f32) {
        self.text(text, [x - room.min(size * typeface::width(text)) / 2.0, y], size, room);
    }

    /// Centred lines, at most `most` of them.
    pub fn paragraph(&mut self, text: &str, [x, y]: [f32; 2], size: f32, room: f32, most: usize) {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            let is_full = lines.len() == most;
            match lines.last_mut() {
                Some(line) if is_full || size * typeface::width(&format!("{line} {word}")) <= room => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word.into()),
            }
        }
        lines
            .iter()
            .enumerate()
            .for_each(|(index, line)| self.centred(line, [x, y + 1.25 * size * index as f32], size, room));
    }

    pub fn image(&mut self, image: Image, [x, y]: [f32; 2], [width, height]: [f32; 2]) {
        self.content
            .save_state()
            .transform([width, 0.0, 0.0, height, x, self.size[1] - y - height])
            .x_object(Name(image.name().as_bytes()))
            .restore_state();
    }

    pub fn line(&mut self, points: &[[f32; 2]], width: f32, dashed: bool) {
        self.content
            .set_line_width(width)
            .set_line_cap(LineCapStyle::RoundCap)
            .set_dash_pattern([3.0; 2].into_iter().filter(|_| dashed), 0.0);
        for (index, &[x, y]) in points.iter().enumerate() {
            _ = if index == 0 {
                self.content.move_to(x, self.size[1] - y)
            } else {
                self.content.line_to(x, self.size[1] - y)
            };
        }
        self.content.stroke();
    }
}
