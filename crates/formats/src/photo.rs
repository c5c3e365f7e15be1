//! Photos: when one was taken, and its pixels for a model to look at. Nothing else in the file is read.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use exif::{In, Tag, Value};
use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{ImageDecoder, ImageError, ImageFormat, ImageReader};
use rosemary_core::Stated;

use crate::contained::contained;
use crate::error::{Error, Result};

pub const DESCRIPTION: &str = "photos (JPEG, PNG or WebP)";
const FILE_BYTES: usize = 64 << 20;
const MOST_PIXELS: u64 = 110_000_000;
/// Scaling needs memory for a row's width, however few rows there are.
const LONGEST_SIDE: u32 = 32_768;
const TOO_MANY_PIXELS: &str = "The picture has more than 110 million pixels, or 32,768 on a side, or would take more \
    than 512 MiB to unpack. Save a smaller copy.";
const DAMAGED: &str = "The picture is damaged or cut short. Copy it again.";

/// A picture in a format that can be read, and within the limits.
pub struct Photo {
    /// Its file's own name.
    pub name: Option<String>,
    pub taken: Option<Stated>,
    bytes: Vec<u8>,
    format: ImageFormat,
    orientation: Orientation,
}

impl Photo {
    pub fn open(path: &Path) -> Result<Self> {
        Self::read(path.file_name().map(|name| name.display().to_string()), &mut File::open(path)?)
    }

    /// Reads only its header, so damage further on shows in [`Self::square`].
    pub fn read(name: Option<String>, input: &mut dyn Read) -> Result<Self> {
        let mut bytes = Vec::new();
        input.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        let format = format_of(&bytes).unwrap_or(Err("It is no picture in a format that Rosemary knows"));
        let format = format.map_err(|cause| Error::of(format!("{cause}. Save it as JPEG, PNG or WebP.")))?;
        if bytes.len() > FILE_BYTES {
            return Err(Error::of("The picture is larger than 64 MiB. Save a smaller copy."));
        }
        let exif = decoded(|| {
            let mut decoder = ImageReader::with_format(Cursor::new(&bytes), format).into_decoder()?;
            let (width, height) = decoder.dimensions();
            let fits = u64::from(width) * u64::from(height) <= MOST_PIXELS && width.max(height) <= LONGEST_SIDE;
            // Without its settings, the picture is still worth having.
            Ok(fits.then(|| decoder.exif_metadata().ok().flatten().unwrap_or_default()))
        })?;
        let exif = exif.ok_or_else(|| Error::of(TOO_MANY_PIXELS))?;
        let exif = exif.strip_prefix(b"Exif\0\0").unwrap_or(&exif);
        let orientation = Orientation::from_exif_chunk(exif).unwrap_or(Orientation::NoTransforms);
        Ok(Self { name, taken: contained(|| taken(exif)).flatten(), bytes, format, orientation })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Upright, stretched to a square and laid on white: row by row, with a byte each of red, green and blue.
    pub fn square(&self, side: u32) -> Result<Vec<u8>> {
        let pixels = decoded(|| {
            let whole = ImageReader::with_format(Cursor::new(&self.bytes), self.format).decode()?;
            let mut square = whole.resize_exact(side, side, FilterType::Lanczos3);
            square.apply_orientation(self.orientation);
            Ok(square.into_rgba8().into_raw())
        })?;
        let on_white = |&[red, green, blue, opacity]: &[u8; 4]| {
            [red, green, blue].map(|colour| 255 - (u16::from(255 - colour) * u16::from(opacity) / 255) as u8)
        };
        Ok(pixels.as_chunks().0.iter().flat_map(on_white).collect())
    }
}

/// Whether a file that starts so is a picture, be it one that can be read or not.
pub fn is_picture(start: &[u8]) -> bool {
    format_of(start).is_some()
}

/// The format, or a sentence on one that is not read.
fn format_of(start: &[u8]) -> Option<std::result::Result<ImageFormat, &'static str>> {
    let has = |at: usize, signature: &[u8]| start.get(at..).is_some_and(|rest| rest.starts_with(signature));
    let is_among = |at: usize, signatures: &[&[u8]]| signatures.iter().any(|signature| has(at, signature));
    Some(if has(0, b"\xff\xd8\xff") {
        Ok(ImageFormat::Jpeg)
    } else if has(0, b"\x89PNG\r\n\x1a\n") {
        Ok(ImageFormat::Png)
    } else if has(0, b"RIFF") && has(8, b"WEBP") {
        Ok(ImageFormat::WebP)
    } else if is_among(4, &[b"ftypheic", b"ftypheix", b"ftypmif1", b"ftypmsf1"]) {
        Err("It is a HEIC photo, as an iPhone takes them, and Rosemary does not read those")
    } else if is_among(4, &[b"ftypavif", b"ftypavis"]) {
        Err("It is an AVIF picture, and Rosemary does not read those")
    } else if is_among(0, &[b"GIF87a", b"GIF89a"]) {
        Err("It is a GIF, and Rosemary does not read those")
    } else if is_among(0, &[b"II*\0", b"MM\0*"]) || has(4, b"ftypcrx ") {
        Err("It is a TIFF or a camera's raw file, and Rosemary does not read those")
    } else {
        return None;
    })
}

fn decoded<T>(work: impl FnOnce() -> image::ImageResult<T>) -> Result<T> {
    match contained(work) {
        Some(Ok(outcome)) => Ok(outcome),
        Some(Err(ImageError::Limits(_))) => Err(Error::of(TOO_MANY_PIXELS)),
        Some(Err(ImageError::Unsupported(_))) => {
            Err(Error::of("The picture is saved in a way that Rosemary cannot read. Save it again as JPEG or PNG."))
        }
        _ => Err(Error::of(DAMAGED)),
    }
}

/// A camera whose clock was never set writes noughts or blanks, which are no time.
fn taken(exif: &[u8]) -> Option<Stated> {
    let fields = exif::Reader::new().continue_on_error(true).read_raw(exif.to_vec());
    let fields = fields.or_else(|error| error.distill_partial_result(drop)).ok()?;
    let text = |tag| match &fields.get_field(tag, In::PRIMARY)?.value {
        Value::Ascii(texts) => str::from_utf8(texts.first()?).ok(),
        _ => None,
    };
    let tags = [(Tag::DateTimeOriginal, Tag::OffsetTimeOriginal), (Tag::DateTimeDigitized, Tag::OffsetTimeDigitized)];
    tags.into_iter().find_map(|(time, offset)| {
        let time = text(time)?.trim().replacen(':', "-", 2).replacen(' ', "T", 1);
        let with_offset = text(offset).and_then(|offset| format!("{time}{offset}").parse().ok());
        with_offset.or_else(|| time.parse().ok())
    })
}
