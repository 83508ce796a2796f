//! MP3 and FLAC files in a level.

use serde_json::json;
use sixfold_game::Level;

use super::Take;
use crate::support::{play, root};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(root(&format!("tests/sounds/{name}"))).unwrap()
}

/// A second of a level that loops the file, or its faults.
fn hear(file: &[u8]) -> Result<Take, String> {
    let folder = tempfile::tempdir().unwrap();
    let [sound, level, wav] = ["a", "level.json", "out.wav"].map(|it| folder.path().join(it));
    let zones = json!([{ "name": "a", "ambience": "mine", "platforms": [{ "at": [0, 0] }] }]);
    std::fs::write(sound, file).unwrap();
    std::fs::write(&level, json!({ "sounds": { "mine": "a" }, "zones": zones }).to_string())
        .unwrap();
    Level::read(&level).map_err(|faults| faults.to_string())?;
    let run = play(json!(level), json!([{ "wait": 1 }]));
    run.with(|run| run.services.wav = Some(wav.clone())).pass();
    Ok(Take::read(&wav))
}

#[test]
fn both_play_and_loop_without_a_gap() {
    for name in ["tone.mp3", "tone.flac"] {
        let levels = hear(&sample(name)).unwrap().part(0.1, 0.9).levels(0.01);
        // The tone's amplitude is 0.3.
        assert!(levels.iter().all(|it| (it + 13.5).abs() < 1.5), "{name}: {levels:.0?}");
    }
}

#[test]
fn a_large_cover_picture_is_passed_over() {
    let mut random = fastrand::Rng::with_seed(1);
    let picture = Vec::from_iter((0..1 << 21).map(|_| random.u8(..)));
    let tagged = [b"ID3\x03\0\0\x01\0\0\0", &picture[..], &sample("tone.mp3")].concat();
    assert!(hear(&tagged).unwrap() == hear(&sample("tone.mp3")).unwrap());
}

#[test]
fn a_small_file_of_a_long_sound_is_refused() {
    for file in [sample("silence.flac"), sample("tone.mp3").repeat(2500)] {
        assert!(hear(&file).err().unwrap().contains("over the limit of ten minutes"));
    }
}

#[test]
fn a_flac_file_that_is_cut_or_has_a_hole_is_refused() {
    let mut file = sample("tone.flac");
    assert!(hear(&file[..2000]).is_err());
    file[2000..2050].fill(0);
    assert!(hear(&file).err().unwrap().contains("damaged"));
}

#[test]
fn any_damage_is_refused_or_played() {
    let (mut random, mut refused) = (fastrand::Rng::with_seed(1), 0);
    for name in ["tone.mp3", "tone.flac"].repeat(40) {
        let mut file = sample(name);
        let reach = [50, 500, file.len()][random.usize(..3)];
        (0..4).for_each(|_| file[random.usize(..reach)] = random.u8(..));
        refused += usize::from(hear(&file).is_err());
    }
    assert!((10..70).contains(&refused), "{refused}");
}

#[test]
fn a_sample_that_is_no_number_is_silence() {
    let (sample_format, mut file) = (hound::SampleFormat::Float, std::io::Cursor::new(Vec::new()));
    let spec =
        hound::WavSpec { channels: 1, sample_rate: 8000, bits_per_sample: 32, sample_format };
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    [f32::NAN, f32::INFINITY]
        .into_iter()
        .chain([0.1; 7998])
        .for_each(|it| writer.write_sample(it).unwrap());
    writer.finalize().unwrap();
    assert!((hear(file.get_ref()).unwrap().part(0.1, 0.9).level() + 20.0).abs() < 0.1);
}
