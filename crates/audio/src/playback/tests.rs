use sixfold_core::{Heading, Pose, Span, Vec3};

use super::*;
use crate::{Clip, Voice};

const DT: Span = Span::from_millis(10);

/// The file that so many frames of one voice give.
fn record(voice: Voice, frames: usize, listener: Pose, library: Library) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let playback = Playback::spawn(Sink::Wav(file.reopen().unwrap()), library).unwrap();
    for _ in 0..frames {
        playback.play(Mix { voices: vec![voice], ..Mix::new(DT, listener) });
    }
    drop(playback);
    std::fs::read(file.path()).unwrap()
}

/// The loudness of the left and right channels.
fn loudness(file: &[u8]) -> [f64; 2] {
    let samples: Vec<i16> = hound::WavReader::new(file).unwrap().samples().flatten().collect();
    [0, 1].map(|side| samples.iter().skip(side).step_by(2).map(|s| f64::from(*s).abs()).sum())
}

fn bell(place: Vec3, facing: f32) -> [f64; 2] {
    let voice = Voice { place: Some(place), ..Voice::new("bell", Span::ZERO) };
    let listener = Pose::looking(Vec3::ZERO, Heading::new(facing), 0.0);
    loudness(&record(voice, 30, listener, Library::default()))
}

#[test]
fn a_sound_is_louder_on_its_own_side_and_when_near() {
    let ([left, right], [turned_left, turned_right]) =
        (bell(Vec3::X * 2.0, 0.0), bell(Vec3::X * 2.0, 180.0));
    assert!(right > 2.0 * left && turned_left > 2.0 * turned_right);
    assert!(right > 3.0 * bell(Vec3::X * 25.0, 0.0)[1]);
}

#[test]
fn the_pool_keeps_the_alarm_and_then_the_nearest() {
    let at = |cue, x| Voice { place: Some(Vec3::X * x), ..Voice::new(cue, Span::ZERO) };
    let chirp = |number| Voice { number, ..at("chirp", 10.0 - number as f32 / 50.0) };
    let voices = (0..500).map(chirp).chain([at("alert", 30.0)]).collect();
    let mix = Mix { voices, ..Mix::new(DT, Pose::IDENTITY) };
    let chosen = mixer::choose(&mix, &Library::default());
    assert_eq!((chosen[0], chosen[1], chosen.len()), (at("alert", 30.0), chirp(499), 24));
}

#[test]
fn a_wav_file_can_be_a_cue() {
    let voice = |cue| Voice::new(cue, Span::ZERO);
    let original = record(voice("bell"), 50, Pose::IDENTITY, Library::default());
    let clip = Clip::decode(original.clone()).unwrap();
    assert_eq!(clip.length(), Span::from_millis(500));
    assert_eq!(Clip::count_samples(&original).unwrap(), 24_000);
    let mut library = Library::default();
    library.add("mine".into(), clip);
    let again = record(voice("mine"), 50, Pose::IDENTITY, library);
    assert!((loudness(&again)[0] / loudness(&original)[0] - 1.0).abs() < 0.01);
    assert!(Clip::decode(b"not a sound".to_vec()).is_err());
}

#[test]
fn a_wav_file_written_through_a_pipe_is_read_to_its_end() {
    let whole = record(Voice::new("bell", Span::ZERO), 50, Pose::IDENTITY, Library::default());
    let with = |[outer, inner]: [u32; 2]| {
        let (outer, inner) = (outer.to_le_bytes(), inner.to_le_bytes());
        // Tags of an odd length come before the samples, and half a sample after them.
        let tags = b"note\x01\0\0\0a\0";
        [b"RIFF", &outer[..], &whole[8..36], tags, b"data", &inner, &whole[44..], &[0]].concat()
    };
    let stand_ins =
        [[u32::MAX; 2], [0x7fff_f024, 0x7fff_f000], [0x8000_0024, 0x8000_0000], [0; 2], [46, 0]];
    let frames = |file| Clip::decode(file).map(|clip| clip.0.frames);
    for lengths in stand_ins {
        assert_eq!(Clip::count_samples(&with(lengths)).unwrap(), 24_000, "{lengths:x?}");
        assert_eq!(frames(with(lengths)).unwrap(), frames(whole.clone()).unwrap());
    }
    assert!(frames(whole[..whole.len() / 2].to_vec()).is_err(), "a file that is cut is damaged");
}
