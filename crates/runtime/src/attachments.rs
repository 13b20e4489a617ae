//! Keeps a copy of each attached file, so that a resumed run still has it.

use std::{fs, path::PathBuf};

use atlan_core::{event::Attachment, text::one_line};
use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult, codecs::jpeg::JpegEncoder};

use crate::{Atlan, Result};

pub const MAX_ATTACHMENT_BYTES: usize = 20 * 1024 * 1024;
/// Providers scale larger pictures down anyway.
const LONGEST_SIDE: u32 = 1568;

#[derive(Debug, Clone)]
pub struct Upload {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Atlan {
    pub(crate) fn attachments_dir(&self) -> PathBuf {
        self.parts.data_dir.join("attachments")
    }

    pub(crate) fn keep_attachments(&self, uploads: Vec<Upload>) -> Result<Vec<Attachment>> {
        if let Some(Upload { name, .. }) = uploads.iter().find(|upload| upload.bytes.len() > MAX_ATTACHMENT_BYTES) {
            return Err(format!("{name} is larger than the limit of 20 MB; attach a smaller file.").into());
        }
        let keep = |Upload { name, bytes }| {
            let file = uuid::Uuid::now_v7().to_string();
            fs::write(self.attachments_dir().join(&file), bytes)?;
            Ok(Attachment { name: one_line(&name), file })
        };
        uploads.into_iter().map(keep).collect()
    }

    pub(crate) fn remove_attachments<'a>(&self, attachments: impl IntoIterator<Item = &'a Attachment>) {
        for attachment in attachments {
            fs::remove_file(self.attachments_dir().join(&attachment.file)).ok();
        }
    }

    /// The attachments that are pictures.
    pub(crate) async fn pictures(&self, attachments: &[Attachment]) -> Vec<Vec<u8>> {
        let files: Vec<PathBuf> =
            attachments.iter().map(|attachment| self.attachments_dir().join(&attachment.file)).collect();
        let read = move || files.into_iter().filter_map(|file| upright_jpeg(file).ok()).collect();
        tokio::task::spawn_blocking(read).await.unwrap_or_default()
    }
}

/// Only the pixels are copied, so the place where a photo was taken stays behind.
fn upright_jpeg(file: PathBuf) -> ImageResult<Vec<u8>> {
    let mut decoder = ImageReader::open(file)?.with_guessed_format()?.into_decoder()?;
    image::Limits::default().reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    if picture.width().max(picture.height()) > LONGEST_SIDE {
        picture = picture.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
    }
    picture.apply_orientation(orientation);
    let mut jpeg = Vec::new();
    picture.to_rgb8().write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, 85))?;
    Ok(jpeg)
}
