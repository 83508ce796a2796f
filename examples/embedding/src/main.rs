//! A game of one's own: an actor that keeps a trail, a level made in code, and a display of text.

use sixfold_actor::{Actor, StateError, Step, Subsystem, Wiring};
use sixfold_core::{Hex, Intent, Pose, Vec3};
use sixfold_game::{Game, LevelFile, Module, Platform, Registry, Session, Zone, stage};
use sixfold_orchestrator::{Display, DisplayError, FrameInput, FrameOutput};
use sixfold_player::{Output, Player};

/// Remembers each platform that the player has left.
struct Trail;

impl Subsystem for Trail {
    const NAME: &str = "trail";
    type Setup = ();
    type State = Vec<Hex>;
    type View = ();
    type Facts = ();
    type Input = Hex;
    type Output = ();

    fn start(_: &()) -> Vec<Hex> {
        Vec::new()
    }

    fn fit(_: &(), saved: Vec<Hex>, _: &mut Vec<String>) -> Result<Vec<Hex>, StateError> {
        Ok(saved)
    }
}

impl Actor<Self> for Trail {
    fn step(&mut self, step: Step<'_, Self>) {
        step.inputs.iter().for_each(|left| step.state.edit().push(*left));
    }

    fn restore(&mut self, _: &Vec<Hex>) {}
}

fn wiring(_: &sixfold_game::Level) -> Wiring<Trail, sixfold_game::Controls> {
    Wiring::new(stage::WORLD, |_| ()).hears::<Player>(|output, _, inbox| {
        if let Output::Moved { from, .. } = output {
            inbox.push(from.platform);
        }
    })
}

/// Prints each new view as a line. Its player hops north once a second, and then rewinds.
#[derive(Default)]
struct Terminal {
    frames: u32,
    lines: Vec<String>,
}

impl Display for Terminal {
    fn wait(&mut self) -> Result<Option<FrameInput>, DisplayError> {
        let (second, moment) = (self.frames / 90, self.frames % 90);
        let intent = if second < 3 { Intent::Portal } else { Intent::Rewind };
        let mut input = FrameInput::default();
        input.sample.head = Some(Pose::at(Vec3::new(0.0, 1.6, 0.4 - 0.01 * moment as f32)));
        input.sample.keys.set(intent, second >= 3 || (5..60).contains(&moment));
        self.frames += 1;
        Ok((second < 4).then_some(input))
    }

    fn show(&mut self, output: &FrameOutput) -> Result<(), DisplayError> {
        let (world, level) = (&output.frame.world, &output.frame.level);
        let sign = |platform: &Platform| match platform.at {
            at if at == world.state::<Player>().location.platform => '@',
            at if world.state::<Trail>().contains(&at) => '*',
            _ => '.',
        };
        let line = String::from_iter(level.zones()[0].platforms.iter().map(sign));
        if self.lines.last() != Some(&line) {
            println!("{line}");
            self.lines.push(line);
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut registry = Registry::standard();
    registry.register(Module::new(|_, _| (), wiring).implementation("standard", |()| Trail));

    let mut file = LevelFile::default();
    file.zones.push(Zone::new("stair", (0..5).map(|n| Platform::new([0, -n], 0.3 * n as f32))));
    let game = Game::new(registry, file.check("stair.json")?, Default::default())?;

    let (mut session, mut terminal) =
        (Session::start(game, Default::default())?, Terminal::default());
    let outcome = sixfold_orchestrator::run(&mut session, &mut terminal);
    session.close();
    outcome?;
    assert_eq!(terminal.lines, ["@....", "*@...", "**@..", "***@.", "**@.."]);
    Ok(())
}
