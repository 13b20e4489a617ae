/// Returns once the system asks the process to end. From the first poll on, that no longer kills it,
/// which would leave the programs of MCP servers behind.
pub async fn told_to_end() -> std::io::Result<()> {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        signal(SignalKind::terminate())?.recv().await;
    }
    #[cfg(not(unix))]
    std::future::pending::<()>().await;
    Ok(())
}
