//! Runs the program in a folder of its own.
#![allow(dead_code, reason = "each test file uses some of it")]
#![allow(clippy::unwrap_used)]

pub mod attempts;
pub mod avatar;
pub mod playback;

use std::path::PathBuf;
use std::process::Command;

pub struct Sandbox(pub tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn finished(command: &mut Command) -> Ran {
    let output = command.output().unwrap_or_else(|cause| panic!("{:?} is needed: {cause}", command.get_program()));
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Ran { code: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
}

/// Arguments are parted by spaces, and a `~` in one stands for a space.
fn parted(arguments: &str) -> impl Iterator<Item = String> {
    arguments.split_whitespace().map(|argument| argument.replace('~', " "))
}

/// What another program prints. The sandbox is its home too, where LibreOffice keeps a profile.
#[track_caller]
pub fn tool(sandbox: &Sandbox, program: &str, arguments: &str) -> String {
    let folder = sandbox.0.path();
    let ran = finished(Command::new(program).args(parted(arguments)).current_dir(folder).env("HOME", folder));
    assert_eq!(ran.code, Some(0), "{ran:?}");
    ran.out.trim().into()
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The program, with `arguments` as `parted` reads them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fingerspell"));
        command.args(parted(arguments)).current_dir(self.0.path());
        command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("LANGUAGE")
            .env("LC_ALL", "C.UTF-8")
            .env("TMPDIR", self.0.path())
            .env("FINGERSPELL_DATA", self.path("data"));
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        finished(&mut self.command(arguments))
    }

    #[track_caller]
    pub fn succeed(&self, arguments: &str) -> Ran {
        let ran = self.run(arguments);
        assert_eq!(ran.code, Some(0), "{arguments}: {ran:?}");
        ran
    }

    #[track_caller]
    pub fn fail(&self, arguments: &str, code: i32, message: &str) {
        let ran = self.run(arguments);
        assert!(
            ran.code == Some(code) && (ran.err.contains(message) || ran.out.contains(message)),
            "{arguments}: {ran:?}"
        );
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&self.bytes(name)).unwrap()
    }

    /// A .glb file's document, and its buffer.
    pub fn glb(&self, name: &str) -> (serde_json::Value, Vec<u8>) {
        let bytes = self.bytes(name);
        let end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
        (serde_json::from_slice(&bytes[20..end]).unwrap(), bytes[end + 8..].into())
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<String> = std::fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn picture(&self, name: &str) -> Image {
        Image::decode(&self.bytes(name))
    }
}

#[derive(Clone, PartialEq)]
pub struct Image {
    pub size: [usize; 2],
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    pub fn decode(file: &[u8]) -> Self {
        let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        let pixels = bytes
            .chunks(info.color_type.samples())
            .map(|pixel| [pixel[0], pixel[1], pixel[2], *pixel.get(3).unwrap_or(&255)]);
        Self { size: [info.width as usize, info.height as usize], pixels: pixels.collect() }
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size[0] as u32, self.size[1] as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(self.pixels.as_flattened()).unwrap();
        file
    }

    /// The mean difference of a channel, in levels of 255.
    pub fn difference(&self, other: &Self) -> f64 {
        assert_eq!(self.size, other.size);
        let levels =
            self.pixels.as_flattened().iter().zip(other.pixels.as_flattened()).map(|(a, b)| f64::from(a.abs_diff(*b)));
        levels.sum::<f64>() / (3 * self.pixels.len()) as f64
    }

    pub fn share(&self, test: impl Fn([u8; 4]) -> bool) -> f64 {
        self.pixels.iter().filter(|&&pixel| test(pixel)).count() as f64 / self.pixels.len() as f64
    }
}

pub fn is_skin([red, green, blue, alpha]: [u8; 4]) -> bool {
    alpha == 255 && red > green.saturating_add(15) && green > blue && blue > red / 3
}
