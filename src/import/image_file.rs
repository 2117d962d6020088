//! Decodes PNG, JPEG, WebP and GIF textures, weighing each by its header first.

use std::fmt::Display;
use std::io::Cursor;
use std::sync::Arc;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::image::{admit, from_samples};
use super::ledger::Ledger;
use crate::diagnostic::{Error, Result};
use crate::scene::Image;

enum Failure {
    PastLimit(Error),
    Damaged(String),
}

fn damaged(cause: impl Display) -> Failure {
    Failure::Damaged(format!("the image is damaged: {}", cause.to_string().trim()))
}

/// Checks and pays for an image of a width and a height.
type Weigh<'a> = &'a dyn Fn(u32, u32) -> Result<(), Failure>;

/// The image, or the reason why it is of no use. Only a passed limit is an error.
pub fn decode(bytes: &[u8], ledger: &Ledger, place: impl Display) -> Result<Result<Arc<Image>, String>> {
    let weigh = |width, height| match width == 0 || height == 0 {
        true => Err(damaged("it has no pixels")),
        false => admit(width, height, ledger, &place).map_err(Failure::PastLimit),
    };
    let decoded = match bytes {
        [0x89, b'P', b'N', b'G', ..] => png(bytes, &weigh),
        [0xff, 0xd8, ..] => jpeg(bytes, &weigh),
        [b'G', b'I', b'F', ..] => gif(bytes, &weigh),
        [b'R', b'I', b'F', b'F', ..] => webp(bytes, &weigh),
        _ => Err(Failure::Damaged("it is not a PNG, JPEG, WebP or GIF image".into())),
    };
    match decoded {
        Ok(image) => Ok(Ok(Arc::new(image))),
        Err(Failure::Damaged(cause)) => Ok(Err(cause)),
        Err(Failure::PastLimit(error)) => Err(error),
    }
}

fn finish(width: u32, height: u32, samples: Vec<u8>) -> Result<Image, Failure> {
    from_samples(width, height, samples).ok_or_else(|| damaged("its pixels do not fit its size"))
}

fn png(bytes: &[u8], weigh: Weigh) -> Result<Image, Failure> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    weigh(width, height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    samples.truncate(frame.buffer_size());
    finish(frame.width, frame.height, samples)
}

fn jpeg(bytes: &[u8], weigh: Weigh) -> Result<Image, Failure> {
    let any = usize::from(u16::MAX);
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_max_width(any).set_max_height(any));
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.info().map_or((0, 0), |info| (info.width.into(), info.height.into()));
    weigh(width, height)?;
    finish(width, height, decoder.decode().map_err(damaged)?)
}

fn webp(bytes: &[u8], weigh: Weigh) -> Result<Image, Failure> {
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    weigh(width, height)?;
    let mut samples = vec![0; decoder.output_buffer_size().unwrap_or_default()];
    decoder.read_image(&mut samples).map_err(damaged)?;
    finish(width, height, samples)
}

fn gif(bytes: &[u8], weigh: Weigh) -> Result<Image, Failure> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).map_err(damaged)?;
    let frame = decoder.next_frame_info().map_err(damaged)?;
    let (width, height) = frame.map_or((0, 0), |frame| (frame.width.into(), frame.height.into()));
    weigh(width, height)?;
    let mut samples = vec![0; decoder.buffer_size()];
    decoder.read_into_buffer(&mut samples).map_err(damaged)?;
    finish(width, height, samples)
}
