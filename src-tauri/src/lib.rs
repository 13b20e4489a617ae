//! The Tauri shell: a window, thin commands, one event channel, and the device behind the plugins.

mod commands;
mod device;

use std::{error::Error, sync::Arc};

use atlan_desktop::{Desktop, SystemKeys};
use atlan_runtime::{Atlan, Parts, default_data_dir};
use tauri::{App, Manager, Url, WebviewWindowBuilder, async_runtime};
use tracing_subscriber::EnvFilter;

use crate::{
    commands::{Backend, Subscriber},
    device::PluginDevice,
};

pub fn run() -> Result<(), Box<dyn Error>> {
    let filter = EnvFilter::try_from_env("ATLAN_LOG").unwrap_or_else(|_| EnvFilter::new("atlan=warn"));
    tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr).init();
    let builder = tauri::Builder::default()
        .plugin(tauri_plugin_clipboard_manager::init())
        .plugin(tauri_plugin_notification::init());
    let app = builder.invoke_handler(commands::all()).build(tauri::generate_context!())?;
    // Tauri turns an error in its own setup hook into a panic.
    set_up(&app)?;
    app.run(|_, _| {});
    Ok(())
}

fn set_up(app: &App) -> Result<(), Box<dyn Error>> {
    let data_dir = default_data_dir()?;
    let device = Arc::new(PluginDevice { app: app.handle().clone(), desktop: Desktop::new(&data_dir) });
    let mut parts = Parts::new(data_dir, device, Arc::new(SystemKeys));
    let subscriber = Arc::<Subscriber>::default();
    let listener = subscriber.clone();
    parts.listener = Arc::new(move |update| listener.send(update));
    let atlan = async_runtime::block_on(Atlan::open(parts))?;
    app.manage(Backend { atlan: atlan.clone(), subscriber, pause: Default::default() });
    async_runtime::spawn(async move {
        atlan.watch(|fired| drop(fired.inspect_err(|error| tracing::warn!("{error}")))).await
    });

    for window in &app.config().app.windows {
        WebviewWindowBuilder::from_config(app, window)?.on_navigation(is_own_page).build()?;
    }
    Ok(())
}

fn is_own_page(url: &Url) -> bool {
    url.scheme() == "tauri"
        || url.host_str() == Some("tauri.localhost")
        || (tauri::is_dev() && url.host_str() == Some("localhost"))
}
