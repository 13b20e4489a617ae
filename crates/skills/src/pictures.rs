//! Pictures, upright and of a size to work with. Only the pixels are copied, so the place of a photo stays behind.

use std::{io::Cursor, path::Path};

use image::{
    DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader, Rgba, RgbaImage, codecs::jpeg::JpegEncoder,
    imageops,
};

use crate::picture_headers::{WEBP_WORKING_BYTES, is_consistent_webp, jpeg_working_bytes};

pub const MAX_PIXELS: u64 = 110_000_000;
/// What decoding may take of a phone's memory: the largest photo, in three channels.
const MAX_DECODED_BYTES: u64 = MAX_PIXELS * 3;
/// One pixel in so many, at each end of the range, is taken for a speck or for glare.
const OUTLIERS: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unusable {
    NoPicture,
    TooLarge,
}

pub fn open(file: &Path, longest_side: u32) -> Result<DynamicImage, Unusable> {
    upright(&std::fs::read(file).map_err(|_| Unusable::NoPicture)?, longest_side)
}

pub fn upright(bytes: &[u8], longest_side: u32) -> Result<DynamicImage, Unusable> {
    let refusal =
        |error| if matches!(error, image::ImageError::Limits(_)) { Unusable::TooLarge } else { Unusable::NoPicture };
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|_| Unusable::NoPicture)?;
    let working_bytes = match reader.format() {
        Some(ImageFormat::WebP) if !is_consistent_webp(bytes) => return Err(Unusable::NoPicture),
        Some(ImageFormat::WebP) => WEBP_WORKING_BYTES,
        Some(ImageFormat::Jpeg) => jpeg_working_bytes(bytes),
        _ => 0,
    };
    let mut decoder = reader.into_decoder().map_err(refusal)?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MAX_PIXELS || decoder.total_bytes() + pixels * working_bytes > MAX_DECODED_BYTES {
        return Err(Unusable::TooLarge);
    }
    let orientation = decoder.orientation().map_err(refusal)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(refusal)?;
    if width.max(height) > longest_side {
        picture = picture.thumbnail(longest_side, longest_side);
    }
    picture.apply_orientation(orientation);
    if picture.has_alpha() {
        // JPEG would turn a clear background black, and dark writing with it.
        let mut sheet = RgbaImage::from_pixel(picture.width(), picture.height(), Rgba([u8::MAX; 4]));
        imageops::overlay(&mut sheet, &picture.into_rgba8(), 0, 0);
        picture = sheet.into();
    }
    Ok(picture)
}

/// Grey, and spread over the whole range from black to white.
pub fn with_full_contrast(picture: &DynamicImage) -> DynamicImage {
    let mut grey: GrayImage = picture.to_luma8();
    let mut counts = [0; 256];
    grey.iter().for_each(|shade| counts[usize::from(*shade)] += 1);
    let beyond_outliers = |shades: &mut dyn Iterator<Item = usize>| {
        let mut seen = 0;
        shades.map(|shade| (shade, counts[shade])).find(|(_, count)| {
            seen += count;
            seen > grey.len() / OUTLIERS
        })
    };
    if let (Some((dark, _)), Some((light, _))) = (beyond_outliers(&mut (0..256)), beyond_outliers(&mut (0..256).rev()))
        && dark < light
    {
        let spread = |shade: u8| (usize::from(shade).clamp(dark, light) - dark) * 255 / (light - dark);
        grey.iter_mut().for_each(|shade| *shade = spread(*shade) as u8);
    }
    grey.into()
}

pub fn jpeg(picture: &DynamicImage) -> Result<Vec<u8>, Unusable> {
    let mut jpeg = Vec::new();
    let written = picture.to_rgb8().write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, 85));
    written.map(|()| jpeg).map_err(|_| Unusable::NoPicture)
}
