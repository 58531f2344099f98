//! Which product each host name serves, and the URLs that go with it.

use super::vars::{SettingsError, Vars};
use crate::{net::is_loopback, upstream::Listing};
use url::Url;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    Flights,
    Hotels,
    Both,
}

impl Product {
    const ALL: [Self; 3] = [Self::Flights, Self::Hotels, Self::Both];

    pub fn id(self) -> &'static str {
        ["flights", "hotels", "both"][self as usize]
    }

    pub fn service(self) -> &'static str {
        ["farescout-flights", "farescout-hotels", "farescout"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Farescout Flights", "Farescout Hotels", "Farescout"][self as usize]
    }

    pub fn has_flights(self) -> bool {
        self != Self::Hotels
    }

    pub fn has_hotels(self) -> bool {
        self != Self::Flights
    }

    /// What it prices, as pages word it.
    pub fn subject(self) -> &'static str {
        ["flight fares", "hotel prices", "flight fares and hotel prices"][self as usize]
    }

    /// The subscriptions that its main tools use.
    pub fn listings(self) -> Vec<Listing> {
        match self {
            Self::Flights => vec![Listing::Flights],
            Self::Hotels => vec![Listing::Booking],
            Self::Both => vec![Listing::Flights, Listing::Booking],
        }
    }

    pub fn main_listing(self) -> Listing {
        if self.has_flights() { Listing::Flights } else { Listing::Booking }
    }

    fn parse(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|product| product.id().eq_ignore_ascii_case(text.trim()))
    }
}

/// The server as one host name presents it. Its URLs come from settings, never from a request.
#[derive(Clone, Debug)]
pub struct Site {
    pub product: Product,
    /// This host's own origin.
    pub origin: String,
    /// The product's main origin, where sign-in cookies live. It differs from `origin` on an alias.
    pub canonical_origin: String,
    host: String,
    signup_url: String,
}

impl Site {
    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.origin)
    }

    pub fn canonical_url(&self, path: &str) -> String {
        format!("{}{path}", self.canonical_origin)
    }

    /// One URL cannot subscribe to two listings, so `SIGNUP_URL` stands for the product's main one only.
    pub fn signup_url(&self, listing: Listing) -> String {
        if listing == self.product.main_listing() { self.signup_url.clone() } else { listing.signup_url() }
    }
}

#[derive(Clone, Debug)]
pub struct Sites {
    /// For any host that is not listed.
    fallback: Site,
    listed: Vec<Site>,
}

impl Sites {
    pub(super) fn read(vars: &Vars, public_url: &Url) -> Result<Self, SettingsError> {
        let suffixed = |name: &str, product: Product| vars.url(&format!("{name}_{}", product.id().to_uppercase()));
        let default = vars.parse("MCP_PRODUCTS", "flights, hotels or both", Product::parse)?.unwrap_or(Product::Both);
        let mut own_urls = Vec::new();
        for product in Product::ALL {
            own_urls.extend(suffixed("MCP_PUBLIC_URL", product)?.map(|url| (url, product)));
        }
        let parse_map = |text: &str| match text.to_ascii_lowercase().as_str() {
            "default" => Some(own_urls.clone()),
            "off" | "none" => Some(Vec::new()),
            pairs => pairs
                .split(',')
                .filter(|pair| !pair.trim().is_empty())
                .map(|pair| mapped_host(pair, public_url))
                .collect(),
        };
        let expected = "default, off, or pairs such as hotels.example.com=hotels,flights.example.com=flights";
        let mapped = vars.parse("MCP_PRODUCTS_BY_HOST", expected, parse_map)?.unwrap_or_else(|| own_urls.clone());

        let at_public_url =
            mapped.iter().find(|(url, _)| url.host() == public_url.host()).map_or(default, |(_, product)| *product);
        let public = [(public_url.clone(), at_public_url)];
        let canonical = |product: Product| {
            let mut candidates = own_urls.iter().chain(&public).chain(&mapped);
            candidates.find(|(_, served)| *served == product).map_or(public_url, |(url, _)| url)
        };
        let site = |url: &Url, product: Product| -> Result<Site, SettingsError> {
            let main = canonical(product);
            let shared_signup = vars.url("SIGNUP_URL")?;
            let mut signup = suffixed("SIGNUP_URL", product)?;
            if signup.is_none() && product.main_listing() == default.main_listing() {
                signup = shared_signup;
            }
            Ok(Site {
                product,
                origin: if url.host() == main.host() { main } else { url }.origin().ascii_serialization(),
                canonical_origin: main.origin().ascii_serialization(),
                host: url.host_str().unwrap_or_default().to_owned(),
                signup_url: signup.map_or_else(|| product.main_listing().signup_url(), String::from),
            })
        };
        // A local server goes by both names, and a client compares the one that it used with what we advertise.
        let mut local = Vec::new();
        if is_loopback(public_url) {
            for host in ["localhost", "127.0.0.1"] {
                local.extend(mapped_host(&format!("{host}={}", at_public_url.id()), public_url));
            }
        }
        let listed = mapped.iter().chain(&public).chain(&local).map(|(url, product)| site(url, *product));
        Ok(Self { listed: listed.collect::<Result<_, _>>()?, fallback: site(canonical(default), default)? })
    }

    /// `host` is lower case, with no port.
    pub fn for_host(&self, host: &str) -> &Site {
        self.listed.iter().find(|site| site.host == host).unwrap_or(&self.fallback)
    }

    pub fn is_configured(&self, host: &str) -> bool {
        self.for_host(host).host == host
    }

    /// The site where no host was asked for, as over stdio.
    pub fn fallback(&self) -> &Site {
        &self.fallback
    }
}

/// "host=product". The host is reached as the public URL is, unless it names a port.
fn mapped_host(pair: &str, public_url: &Url) -> Option<(Url, Product)> {
    let (host, product) = pair.split_once('=')?;
    let mut url = Url::parse(&format!("{}://{}", public_url.scheme(), host.trim().trim_end_matches('.'))).ok()?;
    url.set_port(url.port().or(public_url.port())).ok()?;
    if url.path() != "/" {
        return None;
    }
    Some((url, Product::parse(product)?))
}
