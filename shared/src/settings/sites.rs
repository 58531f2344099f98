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
        let default = vars.parse("MCP_PRODUCTS", "flights, hotels or both", Product::parse)?.unwrap_or(Product::Both);
        let mut own = Vec::new();
        for product in Product::ALL {
            if let Some(url) = url_for(vars, "MCP_PUBLIC_URL", product)? {
                own.push(Served { url, product });
            }
        }
        let expected = "default, off, or pairs such as hotels.example.com=hotels,flights.example.com=flights";
        let mapped = vars.parse("MCP_PRODUCTS_BY_HOST", expected, |text| host_map(text, &own, public_url))?;
        let mapped = mapped.unwrap_or_else(|| own.clone());
        let at_public_url = mapped.iter().find(|served| served.url.host() == public_url.host());
        let public =
            Served { url: public_url.clone(), product: at_public_url.map_or(default, |served| served.product) };

        // A product's main URL is the first of these that serves it.
        let main_url = |product: Product| {
            let mut candidates = own.iter().chain([&public]).chain(&mapped);
            candidates.find(|served| served.product == product).map_or(public_url, |served| &served.url)
        };
        let site = |url: &Url, product: Product| -> Result<Site, SettingsError> {
            let main = main_url(product);
            let origin = if url.host() == main.host() { main.origin() } else { url.origin() };
            Ok(Site {
                product,
                origin: origin.ascii_serialization(),
                canonical_origin: main.origin().ascii_serialization(),
                host: url.host_str().unwrap_or_default().to_owned(),
                signup_url: read_signup_url(vars, product, default)?,
            })
        };

        let mut listed = Vec::new();
        for served in mapped.iter().chain([&public]) {
            listed.push(site(&served.url, served.product)?);
        }
        // A local server goes by both names, and a client compares the one that it used with what we advertise.
        if is_loopback(public_url) {
            for url in ["localhost", "127.0.0.1"].into_iter().filter_map(|host| url_at(host, public_url)) {
                listed.push(site(&url, public.product)?);
            }
        }
        Ok(Self { listed, fallback: site(main_url(default), default)? })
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

/// A URL, and the product that is served there.
#[derive(Clone)]
struct Served {
    url: Url,
    product: Product,
}

/// A variable that is set for one product, such as `SIGNUP_URL_HOTELS`.
fn url_for(vars: &Vars, name: &str, product: Product) -> Result<Option<Url>, SettingsError> {
    vars.url(&format!("{name}_{}", product.id().to_uppercase()))
}

/// Plain `SIGNUP_URL` is for the `default` product's main listing.
fn read_signup_url(vars: &Vars, product: Product, default: Product) -> Result<String, SettingsError> {
    let listing = product.main_listing();
    let plain = vars.url("SIGNUP_URL")?;
    Ok(match (url_for(vars, "SIGNUP_URL", product)?, plain) {
        (Some(own), _) => own.into(),
        (None, Some(plain)) if listing == default.main_listing() => plain.into(),
        (None, _) => listing.signup_url(),
    })
}

/// Reads `MCP_PRODUCTS_BY_HOST`. By default each product is served at its `own` URL.
fn host_map(text: &str, own: &[Served], public_url: &Url) -> Option<Vec<Served>> {
    let text = text.to_ascii_lowercase();
    match text.as_str() {
        "default" => return Some(own.to_vec()),
        "off" | "none" => return Some(Vec::new()),
        _ => {}
    }
    let mut mapped = Vec::new();
    for pair in text.split(',').filter(|pair| !pair.trim().is_empty()) {
        let (host, product) = pair.split_once('=')?;
        mapped.push(Served { url: url_at(host, public_url)?, product: Product::parse(product)? });
    }
    Some(mapped)
}

/// The host is reached as the public URL is, unless it names a port.
fn url_at(host: &str, public_url: &Url) -> Option<Url> {
    let mut url = Url::parse(&format!("{}://{}", public_url.scheme(), host.trim().trim_end_matches('.'))).ok()?;
    url.set_port(url.port().or(public_url.port())).ok()?;
    (url.path() == "/").then_some(url)
}
