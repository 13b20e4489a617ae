//! Which addresses `read_page` may fetch from: those of the public internet, and hosts that the user allowed.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use url::Url;

/// Whether the URL may be fetched, given all the addresses that its host resolves to.
pub fn may_fetch(url: &Url, addresses: &[IpAddr], allowed_hosts: &[String]) -> bool {
    let names_it = |entry: &String| {
        let allowed =
            Url::parse(entry).ok().filter(Url::has_host).or_else(|| Url::parse(&format!("http://{entry}")).ok());
        let allowed = allowed.or_else(|| Url::parse(&format!("http://[{entry}]")).ok());
        allowed.is_some_and(|allowed| {
            allowed.host() == url.host() && allowed.port().is_none_or(|port| Some(port) == url.port_or_known_default())
        })
    };
    ["http", "https"].contains(&url.scheme())
        && (allowed_hosts.iter().any(names_it) || addresses.iter().all(|address| is_public(*address)))
}

pub fn is_public(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => is_public_v4(address),
        IpAddr::V6(address) => embedded_v4(address).map_or_else(|| is_public_v6(address), is_public_v4),
    }
}

fn is_public_v4(address: Ipv4Addr) -> bool {
    let reserved =
        matches!(address.octets(), [0 | 224.., ..] | [100, 64..=127, ..] | [192, 0, 0, _] | [198, 18 | 19, ..]);
    !(reserved
        || address.is_loopback()
        || address.is_private()
        || address.is_link_local()
        || address.is_documentation())
}

/// Global unicast, less Teredo and the documentation range.
fn is_public_v6(address: Ipv6Addr) -> bool {
    matches!(address.segments(), [0x2000..=0x3fff, ..]) && !matches!(address.segments(), [0x2001, 0 | 0xdb8, ..])
}

/// The IPv4 address behind a mapped, NAT64 or 6to4 one.
fn embedded_v4(address: Ipv6Addr) -> Option<Ipv4Addr> {
    let join = |high: u16, low: u16| Ipv4Addr::from(u32::from(high) << 16 | u32::from(low));
    match address.segments() {
        [0, 0, 0, 0, 0, 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            Some(join(high, low))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowed(url: &str, addresses: &str, hosts: &[&str]) -> bool {
        let addresses: Vec<IpAddr> = addresses.split(' ').map(|address| address.parse().unwrap()).collect();
        may_fetch(&Url::parse(url).unwrap(), &addresses, &hosts.iter().map(|host| host.to_string()).collect::<Vec<_>>())
    }

    #[test]
    fn only_public_addresses_pass() {
        let private = "127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.7.7 100.64.0.1 224.0.0.1 255.255.255.255 \
            :: ::1 fe80::1 fd00::1 ff02::1 ::ffff:127.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:c0a8:101::";
        for address in private.split_whitespace() {
            assert!(!allowed("http://example.com", address, &[]), "{address}");
        }
        for address in ["93.184.216.34", "172.32.0.1", "2606:2800:220:1::", "64:ff9b::5db8:d822"] {
            assert!(allowed("http://example.com", address, &[]), "{address}");
        }
    }

    #[test]
    fn one_private_address_among_public_ones_refuses() {
        assert!(!allowed("http://example.com", "93.184.216.34 10.0.0.1", &[]));
    }

    #[test]
    fn the_user_can_allow_a_host_but_no_other_scheme() {
        assert!(allowed("http://nas.lan:81/a", "10.0.0.2", &["NAS.lan"]));
        assert!(allowed("http://nas.lan:81/a", "10.0.0.2", &["http://nas.lan:81/"]));
        assert!(allowed("http://[::1]/", "::1", &["::1"]));
        assert!(!allowed("http://nas.lan:82/a", "10.0.0.2", &["nas.lan:81"]));
        assert!(!allowed("http://other.nas.lan", "10.0.0.2", &["nas.lan"]));
        assert!(!allowed("ftp://nas.lan", "93.184.216.34", &["nas.lan"]));
    }
}
