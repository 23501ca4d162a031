//! The real window. These tests need an X display to themselves, and xdotool:
//!
//! `xvfb-run -s "-screen 0 1600x1200x24" cargo test --test window -- --ignored --test-threads 1`

#![allow(clippy::unwrap_used)]

mod driver;

use std::{fs, io::Cursor};

use driver::Window;

/// Places in a window of the usual size.
const SCOUT: (u32, u32) = (150, 222);
const MAZE_TAB: (u32, u32) = (150, 55);
const MAZE_MIDDLE: (u32, u32) = (640, 440);

impl Window {
    /// Presses the screenshot key, and returns the width and the pixels of the new file.
    fn screenshot(&self, number: u32) -> (u32, Vec<[u8; 3]>) {
        self.keys("p");
        self.wait_for("the screenshot", || {
            let bytes = fs::read(self.file(&format!("tailchaser-{number:03}.png"))).ok()?;
            let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
            let mut pixels = vec![0; reader.output_buffer_size()?];
            Some((reader.next_frame(&mut pixels).ok()?.width, pixels.as_chunks().0.to_vec()))
        })
    }

    /// Clicks until the title shows that it worked, since the panels take some frames to appear.
    fn click_for(&self, place: (u32, u32), title: &str) {
        self.wait_for(title, || {
            self.at(place, "sleep 0.3 click 1 sleep 0.7");
            self.title().contains(title).then_some(())
        });
    }
}

#[test]
#[ignore = "needs a display"]
fn a_click_switches_strategy_keys_steer_and_a_screenshot_is_saved() {
    let mut window = Window::open("--size 20x20 --seed 1 --strategy cycle --speed 5", "error");
    window.wait_for_title("cycle on 20x20");
    window.click_for(SCOUT, "scout on 20x20");

    // Straight on, the edge is 10 moves away. Up, it is 11.
    window.keys("h r Up");
    window.wait_for_title("human on 20x20 (died after 11 moves)");

    fs::write(window.file("tailchaser-001.png"), "older").unwrap();
    let (width, pixels) = window.screenshot(2);
    let count = |colour: [u8; 3]| pixels.iter().filter(|&&pixel| pixel == colour).count();
    assert_eq!(width, 1280);
    assert!(count([0xff, 0x47, 0x57]) > 200, "the food is on show");
    assert_eq!(fs::read_to_string(window.file("tailchaser-001.png")).unwrap(), "older");

    window.keys("ctrl+q");
    assert!(window.process.wait().unwrap().success());
    assert!(fs::read_to_string(window.file("tailchaser/settings.toml")).unwrap().contains(r#"strategy = "human""#));
}

#[test]
#[ignore = "needs a display"]
fn a_maze_is_stepped_edited_and_exported() {
    let window = Window::open("", "error");
    window.click_for(MAZE_TAB, "backtrack in classroom (step 0 of 15)");
    window.keys("End Left");
    window.wait_for_title("(step 14 of 15)");
    window.keys("x");
    let clip = window.wait_for("the clip", || fs::read(window.file("tailchaser-001.gif")).ok());
    assert!(clip.starts_with(b"GIF89a"));
    window.at(MAZE_MIDDLE, "click 1");
    window.wait_for_title("classroom* (step 0 of");
}

#[test]
#[ignore = "needs a display"]
fn without_a_gpu_there_is_one_message_and_status_2() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = driver::command(&folder, "");
    let output = command.env("VK_ICD_FILENAMES", "none").env("WGPU_BACKEND", "vulkan").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), message.lines().count()), (Some(2), 1), "{message}");
    assert!(message.contains("no GPU"), "{message}");
}
