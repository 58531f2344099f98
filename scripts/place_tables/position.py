"""A point on the globe."""

from math import asin, cos, radians, sin, sqrt
from typing import NamedTuple

EARTH_RADIUS_KM = 6371


class Position(NamedTuple):
    latitude: float
    longitude: float

    def columns(self) -> list[str]:
        return [f"{self.latitude:.2f}", f"{self.longitude:.2f}"]

    def km_to(self, other: "Position") -> float:
        north = sin(radians(other.latitude - self.latitude) / 2) ** 2
        east = sin(radians(other.longitude - self.longitude) / 2) ** 2
        narrowing = cos(radians(self.latitude)) * cos(radians(other.latitude))
        return 2 * EARTH_RADIUS_KM * asin(sqrt(min(1, north + narrowing * east)))
