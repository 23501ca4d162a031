//! Decoding, as a viewer would.

use std::{fs::File, io::BufReader, path::Path};

#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub fn png(path: &Path) -> Self {
        let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;
        Self { width, pixels: bytes.as_chunks().0.to_vec() }
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// The mean and the greatest difference in any channel of a pixel.
    pub fn difference(&self, other: &Self) -> (f64, u8) {
        assert_eq!((self.width, self.height()), (other.width, other.height()));
        let each = self.pixels.iter().zip(&other.pixels);
        let each = each.map(|(one, other)| (0..4).map(|index| one[index].abs_diff(other[index])).max().unwrap());
        (each.clone().map(f64::from).sum::<f64>() / self.pixels.len() as f64, each.max().unwrap())
    }

    /// Whether they differ by no more than a GIF's 255 colours explain. One move is far more.
    pub fn matches(&self, other: &Self) -> bool {
        let (mean, most) = self.difference(other);
        mean < 0.5 && most < 48
    }
}

/// Calls `each` with every frame as it is seen, and its delay in hundredths of a second.
pub fn play_gif(path: &Path, mut each: impl FnMut(&Picture, u16)) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.check_frame_consistency(true);
    let mut decoder = options.read_info(File::open(path).unwrap()).unwrap();
    let width = usize::from(decoder.width());
    let mut seen = Picture { width, pixels: vec![[0; 4]; width * usize::from(decoder.height())] };
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert_eq!(frame.dispose, gif::DisposalMethod::Keep);
        for (row, y) in frame.buffer.as_chunks::<4>().0.chunks(frame.width.into()).zip(usize::from(frame.top)..) {
            let under = &mut seen.pixels[y * width + usize::from(frame.left)..];
            under.iter_mut().zip(row).filter(|(_, new)| new[3] > 0).for_each(|(old, new)| *old = *new);
        }
        each(&seen, frame.delay);
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
}

pub fn gif_frames(path: &Path) -> (Vec<Picture>, Vec<u16>) {
    let (mut frames, mut delays) = (Vec::new(), Vec::new());
    play_gif(path, |frame, delay| {
        frames.push(frame.clone());
        delays.push(delay);
    });
    (frames, delays)
}
