//! The motion of a head and two hands over time.

use std::path::Path;

use sixfold_core::{Heading, Pose, Quat, Vec3};

/// The head, the left hand and the right, at each of some times.
#[derive(Clone)]
pub(crate) struct Motion(Vec<(f32, [Pose; 3])>);

impl Motion {
    /// Each recording in the folder that `SIXFOLD_MOTION` names, by its name. Without that variable,
    /// one made-up motion.
    pub(crate) fn all() -> Vec<(String, Self)> {
        let Some(folder) = std::env::var_os("SIXFOLD_MOTION") else {
            return vec![("made up".to_owned(), Self::made_up())];
        };
        let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let mut files =
            Vec::from_iter(files.filter(|path| path.extension() == Some("csv".as_ref())));
        assert!(!files.is_empty(), "SIXFOLD_MOTION has no .csv file");
        files.sort();
        files.iter().map(|path| (path.display().to_string(), Self::read(path))).collect()
    }

    /// After a heading, each line has the time, and then x, y, z, qx, qy, qz and qw of each part.
    fn read(path: &Path) -> Self {
        let moment = |line: &str| {
            let numbers =
                Vec::from_iter(line.split(',').map(|it| it.trim().parse::<f32>().unwrap()));
            let pose = |at: usize| {
                let turn = Quat::from_slice(&numbers[at + 3..]).normalize();
                Pose::new(Vec3::from_slice(&numbers[at..]), turn)
            };
            (numbers[0], [1, 8, 15].map(pose))
        };
        Self(std::fs::read_to_string(path).unwrap().lines().skip(1).map(moment).collect())
    }

    /// Ten seconds of someone who rocks, looks about and waves.
    fn made_up() -> Self {
        let rests = [Vec3::new(0.3, 1.7, 0.2), Vec3::new(0.1, 1.1, 0.0), Vec3::new(0.5, 1.1, 0.0)];
        let moment = |time: f32| {
            let poses = [(0, 0.08), (1, 0.3), (2, 0.3)].map(|(part, reach)| {
                let wave =
                    Vec3::from([2.3, 3.1, 1.7].map(|pace| (time * (pace + part as f32)).sin()));
                let place = rests[part] + wave * reach;
                Pose::looking(place, Heading::new(wave.x * 40.0), wave.y * 20.0)
            });
            (time, poses)
        };
        Self((0..900).map(|frame| moment(frame as f32 / 90.0)).collect())
    }

    pub(crate) fn seconds(&self) -> f32 {
        self.0.last().unwrap().0
    }

    /// It begins again at its end.
    pub(crate) fn at(&self, time: f32) -> [Pose; 3] {
        self.0[self.0.partition_point(|moment| moment.0 < time % self.seconds())].1
    }

    /// What is left when the last second's mean is taken away from each part: all the tremor, lean
    /// and swing, without the going anywhere. The head keeps within 18 cm: more is a step, which would
    /// take one who stands back from a portal into the next slice, and rightly aim it elsewhere.
    pub(crate) fn sway(&self) -> Self {
        let about_mean = |(index, &(time, poses)): (usize, &(f32, [Pose; 3]))| {
            let second = &self.0[self.0.partition_point(|it| it.0 < time - 1.0)..=index];
            let sways = [0, 1, 2].map(|part| {
                let mean =
                    second.iter().map(|it| it.1[part].position).sum::<Vec3>() / second.len() as f32;
                let middle = second[second.len() / 2].1[part].orientation;
                let most = if part == 0 { 0.18 } else { f32::MAX };
                let lean = (poses[part].position - mean).clamp_length_max(most);
                Pose::new(lean, middle.inverse() * poses[part].orientation)
            });
            (time, sways)
        };
        Self(self.0.iter().enumerate().map(about_mean).collect())
    }
}
