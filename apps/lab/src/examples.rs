/// Orders that show what a subsystem does in the lab's own level.
pub(crate) fn of(subsystem: &str) -> &'static str {
    match subsystem {
        "agents" => include_str!("../pipes/agents.jsonl"),
        "audio" => include_str!("../pipes/audio.jsonl"),
        "echoes" => include_str!("../pipes/echoes.jsonl"),
        "hints" => include_str!("../pipes/hints.jsonl"),
        "input" => include_str!("../pipes/input.jsonl"),
        "logic" => include_str!("../pipes/logic.jsonl"),
        "persistence" => include_str!("../pipes/persistence.jsonl"),
        "physics" => include_str!("../pipes/physics.jsonl"),
        "player" => include_str!("../pipes/player.jsonl"),
        "portal" => include_str!("../pipes/portal.jsonl"),
        "rails" => include_str!("../pipes/rails.jsonl"),
        "smart_objects" => include_str!("../pipes/smart_objects.jsonl"),
        "vision" => include_str!("../pipes/vision.jsonl"),
        "zones" => include_str!("../pipes/zones.jsonl"),
        _ => r#"{"about": "Play a second with the facts as they are.", "ticks": 90}"#,
    }
}
