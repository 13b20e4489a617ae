use reqwest::{Certificate, Client, ClientBuilder};

/// Trusts the system's certificates, which a company proxy needs, and bundled ones, which a bare system needs.
pub fn client_builder() -> ClientBuilder {
    // This fails only where a provider is installed already.
    #[allow(
        deprecated,
        reason = "ring has no post-quantum key exchange, but it cross-compiles to phones with no further tools"
    )]
    rustls::crypto::ring::default_provider().install_default().ok();
    let bundled = webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter().filter_map(|root| Certificate::from_der(root).ok());
    let builder = Client::builder().user_agent(concat!("Atlan/", env!("CARGO_PKG_VERSION")));
    // Android's own verifier needs a Java component, and takes no further roots.
    if cfg!(target_os = "android") { builder.tls_certs_only(bundled) } else { builder.tls_certs_merge(bundled) }
}
