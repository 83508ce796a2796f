//! The editor's colours, by what they mean.

use egui::Color32;

pub(super) const VOID: Color32 = Color32::from_rgb(14, 14, 22);
pub(super) const STONE: Color32 = Color32::from_rgb(52, 55, 74);
pub(super) const HIGH_STONE: Color32 = Color32::from_rgb(140, 146, 178);
pub(super) const DIM: Color32 = Color32::from_rgb(140, 144, 166);
pub(super) const WALL: Color32 = Color32::from_rgb(226, 226, 236);
pub(super) const SELECTED: Color32 = Color32::WHITE;
pub(super) const GATE: Color32 = Color32::from_rgb(255, 200, 90);
pub(super) const OBJECT: Color32 = GATE;
pub(super) const WARNING: Color32 = Color32::from_rgb(255, 170, 60);
pub(super) const WIRE: Color32 = Color32::from_rgb(110, 190, 255);
pub(super) const PORTAL: Color32 = Color32::from_rgb(180, 150, 255);
pub(super) const RAIL: Color32 = Color32::from_rgb(90, 220, 220);
pub(super) const GOOD: Color32 = Color32::from_rgb(120, 220, 150);
pub(super) const BAD: Color32 = Color32::from_rgb(255, 96, 96);
pub(super) const GUARD: Color32 = Color32::from_rgb(255, 130, 190);
pub(super) const LIGHT: Color32 = Color32::from_rgb(255, 230, 160);
pub(super) const PLAYTEST: Color32 = Color32::from_rgb(250, 240, 130);

pub(super) fn of_finding(is_warning: bool) -> Color32 {
    if is_warning { WARNING } else { BAD }
}
