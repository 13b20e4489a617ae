//! Runs the real UI on the real runtime in an ordinary browser, for development. No app links it.

mod server;

use std::{net::Ipv4Addr, sync::Arc};

use anyhow::{Context, Result};
use async_trait::async_trait;
use atlan_commands::{Backend, Host, Reply};
use atlan_desktop::{Desktop, SystemKeys, told_to_end};
use atlan_runtime::{Parts, default_data_dir};
use tokio::net::TcpListener;
use tracing_subscriber::EnvFilter;

struct ThisDesktop;

#[async_trait]
impl Host for ThisDesktop {
    async fn parts(&self) -> Reply<Parts> {
        let data_dir = default_data_dir()?;
        Ok(Parts::new(data_dir.clone(), Arc::new(Desktop::new(&data_dir)), Arc::new(SystemKeys)))
    }
}

#[tokio::main]
async fn main() -> Result<()> {
    tracing_subscriber::fmt().with_env_filter(EnvFilter::from_env("ATLAN_LOG")).with_writer(std::io::stderr).init();
    let pages =
        std::env::args_os().nth(1).context("Name the folder of the built UI, or use `scripts/run --browser`.")?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.context("No port on loopback is free")?;
    let mut secret = [0; 32];
    getrandom::fill(&mut secret).map_err(anyhow::Error::msg)?;
    let (origin, token) = (format!("http://{}", listener.local_addr()?), hex::encode(secret));
    let backend = Arc::new(Backend::new(ThisDesktop));
    let routes = server::routes(backend.clone(), &origin, &token, pages.as_ref());
    // A browser sends the part after # to no server.
    println!("{origin}/#{token}");
    let outcome = tokio::select! {
        outcome = axum::serve(listener, routes) => outcome,
        Ok(()) = tokio::signal::ctrl_c() => Ok(()),
        Ok(()) = told_to_end() => Ok(()),
    };
    backend.close().await;
    Ok(outcome?)
}
