//! Stills, charts, GIFs and APNGs. Any adapter will do, a software one too.

use crate::common::{Image, Sandbox, finished, is_skin};

fn still(sandbox: &Sandbox, arguments: &str) -> Image {
    sandbox.succeed(&format!("export {arguments} -o still.png --size 128x128 --quality medium"));
    sandbox.picture("still.png")
}

/// Each frame as it is shown, with its delay in hundredths of a second, and whether it repeats.
fn gif_frames(bytes: &[u8]) -> (Vec<(Image, u16)>, bool) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).unwrap();
    let size = [decoder.width(), decoder.height()].map(usize::from);
    let (mut canvas, mut frames) = (Image { size, pixels: vec![[0; 4]; size[0] * size[1]] }, Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let width = usize::from(frame.width);
        for (at, &pixel) in frame.buffer.as_chunks::<4>().0.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            canvas.pixels[(usize::from(frame.top) + at / width) * size[0] + usize::from(frame.left) + at % width] =
                pixel;
        }
        frames.push((canvas.clone(), frame.delay));
        if frame.dispose == gif::DisposalMethod::Background {
            canvas.pixels.fill([0; 4]);
        }
    }
    (frames, decoder.repeat() == gif::Repeat::Infinite)
}

#[test]
fn looks_tones_views_and_letters_all_show() {
    let sandbox = Sandbox::new();
    let options = [
        "l",
        "s",
        "l --look bones",
        "l --look contrast",
        "l --tone deep",
        "l --view side",
        "l --view signer",
        "l --hand left",
        "l --camera 40,20,1.5",
    ];
    let pictures = options.map(|options| still(&sandbox, &format!("{options} --no-caption")));
    assert!(pictures[0].share(is_skin) > 0.1);
    assert!(pictures[3].share(|[red, ..]| red < 80) > 0.01 && pictures[3].share(is_skin) == 0.0);
    for (index, picture) in pictures.iter().enumerate().skip(1) {
        assert!(picture.difference(&pictures[0]) > 1.0, "{}", options[index]);
    }
    assert!(still(&sandbox, "l --no-caption --view mirror").difference(&pictures[7]) < 0.1);
}

#[test]
fn stills_of_moving_signs_have_an_arrow() {
    let sandbox = Sandbox::new();
    let blue = |text| still(&sandbox, text).share(|[red, _, blue, _]| blue > 160 && red < 110) > 0.002;
    assert_eq!(["j", "z", "i"].map(blue), [true, true, false]);
    sandbox.succeed("chart jai -o chart.png --cell 100 --columns 2 --quality medium");
    assert_eq!(sandbox.picture("chart.png").size, [200, 234]);
    for options in ["zz --size 90x140", "j --size 90x140", "z --size 80x140 --hand left --view signer"] {
        sandbox.succeed(&format!("export {options} -o narrow.png --no-caption --quality medium --camera 0,0,2"));
        let Image { size: [width, _], pixels } = sandbox.picture("narrow.png");
        assert!(
            pixels
                .chunks(width)
                .flat_map(|row| [row[0], row[width - 1]])
                .all(|[red, _, blue, _]| blue < 160 || red > 110),
            "{options} cuts its arrow"
        );
    }
}

#[test]
fn a_transparent_edge_has_the_hands_own_colour() {
    let picture = still(&Sandbox::new(), "5 --no-caption --background transparent");
    let edge: Vec<_> = picture.pixels.iter().filter(|pixel| (40..215).contains(&pixel[3])).collect();
    assert!(picture.share(|pixel| pixel[3] == 0) > 0.6 && edge.len() > 100);
    assert!(edge.iter().all(|&&[red, green, blue, _]| red > 70 && is_skin([red, green, blue, 255])));
}

#[test]
fn a_gif_keeps_its_length_and_loops_cleanly_at_any_rate() {
    let sandbox = Sandbox::new();
    // 0.25 s in, holds of 0.325 and 0.5 s with a move of 0.25 s between, and 0.35 s out.
    let length = 167.5;
    for fps in ["7", "29.97", "120"] {
        sandbox.succeed(&format!("export ab -o a.gif --size 97x65 --fps {fps}"));
        let (frames, repeats) = gif_frames(&sandbox.bytes("a.gif"));
        assert!(repeats && frames.iter().all(|(picture, delay)| *delay >= 2 && picture.size == [97, 65]));
        assert!((frames.iter().map(|(_, delay)| f64::from(*delay)).sum::<f64>() - length).abs() < 4.0, "{fps}");
        assert!(frames[0].0.difference(&frames.last().unwrap().0) < 0.2);
    }
    sandbox.succeed("export ab -o a.gif --size 128x128 --once --no-neutral");
    let (frames, repeats) = gif_frames(&sandbox.bytes("a.gif"));
    let (held, _) = frames.iter().max_by_key(|(_, delay)| *delay).unwrap();
    assert!(!repeats && held.difference(&still(&sandbox, "ab --no-neutral --at 0.9")) < 0.8);
}

#[test]
fn a_transparent_gif_leaves_no_trail() {
    let sandbox = Sandbox::new();
    sandbox.succeed("export l -o a.gif --size 96x96 --background transparent --no-caption");
    let (frames, _) = gif_frames(&sandbox.bytes("a.gif"));
    assert!(frames[0].0.share(|pixel| pixel[3] == 0) > 0.6 && frames[0].0.difference(&frames.last().unwrap().0) < 0.2);
}

#[test]
fn an_apng_and_numbered_frames_cover_the_clip() {
    let sandbox = Sandbox::new();
    sandbox.succeed("export ab -o f%03d.png --size 64x48 --fps 10");
    assert_eq!((sandbox.list("").len(), sandbox.list("")[17].as_str()), (18, "f017.png"));
    assert!(sandbox.succeed("export a -o f%03d.png --size 64x48 --fps 10").err.contains("no part of this clip"));

    sandbox.succeed("export ab -o a.apng --size 64x48 --fps 10 --once");
    assert!(sandbox.picture("a.apng").share(is_skin) > 0.03);
    let mut reader = png::Decoder::new(std::io::Cursor::new(sandbox.bytes("a.apng"))).read_info().unwrap();
    let (control, mut buffer) = (reader.info().animation_control.unwrap(), vec![0; 64 * 48 * 3]);
    let delay = |_| reader.next_frame(&mut buffer).map(|_| reader.info().frame_control.unwrap().delay_num).unwrap();
    assert!((0..control.num_frames).map(delay).sum::<u16>().abs_diff(1675) < 15 && control.num_plays == 1);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_writes_a_gif_and_with_no_adapter_says_what_to_install() {
    let sandbox = Sandbox::new();
    let ran = sandbox.succeed("Hi --size 64");
    assert!(ran.err.contains("no display") && ran.out.trim().ends_with("hi.gif"), "{ran:?}");
    assert!(gif_frames(&sandbox.bytes(ran.out.trim())).0.len() > 10);

    let ran = finished(sandbox.command("export a -o a.png").env("WGPU_BACKEND", "noop"));
    assert!(ran.code == Some(1) && ran.err.contains("mesa-vulkan-drivers"), "{ran:?}");
}
