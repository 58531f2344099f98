//! A point on the globe.

const EARTH_RADIUS_KM: f64 = 6371.0;

/// In degrees, as the tables write them. Most rows that are read are never measured, so they are parsed late.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    pub latitude: &'static str,
    pub longitude: &'static str,
}

impl Position {
    /// Along the great circle.
    pub fn km_to(self, other: Self) -> f64 {
        let radians = |degrees: &str| degrees.parse::<f64>().unwrap_or_default().to_radians();
        let (latitude, other_latitude) = (radians(self.latitude), radians(other.latitude));
        let across = radians(self.longitude) - radians(other.longitude);
        let haversine = ((latitude - other_latitude) / 2.0).sin().powi(2)
            + latitude.cos() * other_latitude.cos() * (across / 2.0).sin().powi(2);
        2.0 * EARTH_RADIUS_KM * haversine.sqrt().min(1.0).asin()
    }
}
