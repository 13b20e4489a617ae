use std::{fs, path::Path};

use atlan_core::device::Status;
use starship_battery::{Manager, State};

const HOT_MILLIDEGREES: i64 = 85_000;

pub fn read(data_dir: &Path) -> Status {
    let battery = Manager::new().and_then(|manager| manager.batteries()).ok().and_then(|all| all.flatten().next());
    let interfaces = if_addrs::get_if_addrs().ok();
    Status {
        battery_percent: battery.as_ref().map(|battery| (battery.state_of_charge().value * 100.0).round() as u8),
        charging: battery.as_ref().map(|battery| battery.state() == State::Charging),
        storage_free_bytes: fs4::available_space(data_dir).ok(),
        storage_total_bytes: fs4::total_space(data_dir).ok(),
        online: interfaces
            .map(|all| all.iter().any(|interface| !interface.is_loopback() && !interface.is_link_local())),
        hot: hottest_zone().map(|heat| heat >= HOT_MILLIDEGREES),
    }
}

fn hottest_zone() -> Option<i64> {
    let zones = fs::read_dir("/sys/class/thermal").ok()?.flatten();
    zones.filter_map(|zone| fs::read_to_string(zone.path().join("temp")).ok()?.trim().parse().ok()).max()
}
