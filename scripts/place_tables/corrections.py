"""What the sources lack or have wrong about airports and cities. All of it is model-labelled."""


def words(text: str) -> set[str]:
    return set(text.split())


def pairs(text: str) -> dict[str, str]:
    """Reads "KEY value, KEY value"."""
    return dict(entry.strip().split(" ", 1) for entry in text.split(","))


# Another code for the same airport, or the code of one whose flights all moved. Its routes count for the second code.
RENAMED = pairs(
    "DJT PBI, KIV RMO, FRU BSZ, TSE NQZ, EAP BSL, MLH BSL, REP SAI, PNH KTI, RVI ROV, ULN UBN, DAX DZH, ADA COV, "
    "MJV RMU, DKR DSS, MES KNO, KVD GNJ, ETH ETM, VDA ETM, ALY HBE"
)
# An airport closed to airlines, and the one that took over. Its routes are old ones or freight, and are dropped.
REPLACED = pairs("TXL BER, SXF BER, THF BER, ISL IST, NAY PKX, GSE GOT, DIA DOH, TIP MJI")
# Air bases, freight and business-jet fields, and airports that airlines have left, which a source shows as served.
NO_SCHEDULED_FLIGHTS = words(
    "ADJ ADW BED BFI BLK BZZ CCR CEG CHR DOK DSA FAB FRG HHR LUK MSE NGU OPF OSN OXF PDK PLH PLU PTK QXB RMS RYG "
    "TEB VBS WRI YIP ZQW"
)
# Countries whose airspace is closed to airlines. The route source is a history, so it still has their routes.
CLOSED_COUNTRIES = {"UA"}
# OpenTravelData ranks airports by their scheduled flights. These opened after the ranking, and have a guessed rank.
OPENED = {"SAI": 0.015, "KTI": 0.035, "NMI": 0.02, "GOX": 0.025, "TFU": 0.15}
# Xinjiang has a local time of its own, but its airports' timetables use Beijing time.
TIMETABLE_ZONES = {"Asia/Urumqi": "Asia/Shanghai", "Asia/Kashgar": "Asia/Shanghai"}

# The source counts airstrips and seaplane bases into cities, so any city not listed here means its busiest
# airport. These are in order of use to travellers, and are model-labelled from the source's own groups.
METROS = (
    "BFS BFS BHD, BJS PEK PKX, BKK BKK DMK, BOM BOM NMI, BRU BRU CRL, BUE EZE AEP, CHI ORD MDW, CTU TFU CTU, "
    "DFW DFW DAL, GOI GOI GOX, HOU IAH HOU, IEV KBP IEV, IST IST SAW, JKT CGK HLP, JNB JNB HLA, JOG YIA JOG, "
    "KUL KUL SZB, LON LHR LGW STN LTN LCY SEN, MDE MDE EOH, MEL MEL AVV, MIL MXP BGY LIN, MOW SVO VKO DME ZIA, "
    "NBO NBO WIL, NOU NOU GEA, NYC JFK EWR LGA, ORL MCO SFB, OSA KIX ITM UKB, OSL OSL TRF, PAR CDG ORY BVA, "
    "PNH KTI, REK KEF RKV, REP SAI, RIO GIG SDU, ROM FCO CIA, SAO GRU CGH VCP, SEL ICN GMP, SHA PVG SHA, "
    "SLU UVF SLU, STO ARN BMA NYO, TCI TFS TFN, THR IKA THR, TPE TPE TSA, TYO HND NRT, VCE VCE TSF, "
    "WAS IAD DCA BWI, YTO YYZ YTZ"
)
MEMBERS = {city: airports for city, *airports in map(str.split, METROS.split(","))}
CITY_OF = {airport: city for city, airports in MEMBERS.items() for airport in airports} | {"BSL": "BSL"}

# The nearest airports of countries that have none with flights, and Basel's, which is in France.
AIRPORTS_ABROAD = pairs(
    "AD BCN TLS, CH BSL, EH EUN VIL, LI ZRH FDH ACH, MC NCE, PN GMR, PS TLV AMM, SM BLQ RMI, TK APW, VA FCO CIA"
)
GREEK_REGIONS = pairs(
    "ESYE11 East Macedonia and Thrace, ESYE12 Central Macedonia, ESYE13 West Macedonia, ESYE14 Thessaly, "
    "ESYE21 Epirus, ESYE22 Ionian Islands, ESYE23 West Greece, ESYE24 Central Greece, ESYE25 Peloponnese, "
    "ESYE31 Attica, ESYE41 North Aegean, ESYE42 South Aegean, ESYE43 Crete"
)
FORMER_NAMES_IN_USE = words("Allahabad Bangalore Bombay Calcutta Cochin Kiev Madras Peking Rangoon Saigon Trivandrum")
# Regions that OpenTravelData may not name, by country and GeoNames' code.
MORE_REGIONS = pairs(
    "IN.39 Uttarakhand, IN.22 Puducherry, MX.13 Hidalgo, MX.17 Morelos, MX.29 Tlaxcala, DE.14 Saxony-Anhalt, "
    "DE.16 Berlin, US.DE Delaware|DE, US.DC District of Columbia|DC"
)
