"""The names that travellers use, where the sources have others. All of them are model-labelled."""


def names_by_key(text: str) -> dict[str, list[str]]:
    """Reads "key=name|name; key=name"."""
    entries = (entry.strip().split("=") for entry in text.split(";"))
    return {key: names.split("|") for key, names in entries}


# In the first three lists, the first name is the one to show.
AIRPORTS = names_by_key(
    "PBI=Palm Beach International Airport; DFW=Dallas Fort Worth International Airport|Dallas Fort Worth; "
    "LHR=London Heathrow Airport|Heathrow; LGW=London Gatwick Airport|Gatwick; "
    "STN=London Stansted Airport|Stansted; WMI=Warsaw Modlin Airport|Modlin; "
    "BSL=EuroAirport Basel Mulhouse Freiburg|EuroAirport; NLU=Felipe Ángeles International Airport|AIFA; "
    "BGY=Milan Bergamo Airport|Orio al Serio; SEA=Seattle-Tacoma International Airport|SeaTac; "
    "DCA=Ronald Reagan Washington National Airport|Reagan National; "
    "GIG=Rio de Janeiro-Galeão International Airport|Tom Jobim International Airport"
)
CITIES = names_by_key(
    "BJV=Bodrum; DPS=Bali|Denpasar|巴厘岛|峇里島|バリ島|발리|Бали; TCI=Tenerife|Teneriffa|Тенерифе; "
    "LAS=Las Vegas|Vegas; SFO=San Francisco|SF; PHL=Philadelphia|Philly; MSY=New Orleans|NOLA; NEV=Nevis; "
    "MEX=Mexico City|CDMX; KUL=Kuala Lumpur|KL; HKG=Hong Kong|HK; GCM=Grand Cayman|Cayman; "
    "WAS=Washington|Washington DC|DC; LAX=Los Angeles|LA; MSP=Minneapolis|Saint Paul; SGN=Ho Chi Minh City|Saigon; "
    "PMI=Palma de Mallorca|Mallorca|Majorca|Palma; JTR=Santorini|Thira|圣托里尼|Санторини; FNC=Funchal|Madeira; "
    "OGG=Kahului|Maui; DEL=Delhi|New Delhi|新德里; NYC=New York|New York City; CGN=Cologne; HER=Heraklion; "
    "LPA=Gran Canaria|Las Palmas; MLA=Malta; MAH=Menorca|Mahón; BAH=Bahrain|Manama; MED=Medina; "
    "JHG=Xishuangbanna|Jinghong|西双版纳; CHS=Charleston; SID=Sal; SJD=Los Cabos; CRK=Clark; BGI=Barbados; "
    "MRU=Mauritius; EFL=Kefalonia|Cephalonia; JER=Jersey; AUA=Aruba; PEN=Penang|槟城; YQB=Quebec City; AAR=Aarhus; "
    "HYN=Taizhou; RMU=Murcia; POS=Port of Spain; BVC=Boa Vista; SLL=Salalah; SPC=La Palma; CUR=Curaçao|Willemstad; "
    "BJX=León; RUN=Réunion; MME=Teesside; GPA=Patras; AKU=Aksu; HUX=Huatulco; VIT=Vitoria-Gasteiz; CNN=Kannur; "
    "AAT=Altay; LIH=Kauai|Lihue; STT=Saint Thomas; QRO=Querétaro; HTN=Hotan; RTB=Roatán; SLU=Saint Lucia; "
    "ANU=Antigua; ULN=Ulaanbaatar; KOA=Kona; ACE=Lanzarote; FUE=Fuerteventura; IBZ=Ibiza; CFU=Corfu; RHO=Rhodes; "
    "ZTH=Zakynthos|Zante; USM=Koh Samui|Ko Samui|Samui|苏梅岛; BSL=Basel; FRA=Frankfurt; OKA=Okinawa|Naha; GOI=Goa; "
    "MLE=Malé; ZRH=Zurich; SIA=Xi'an; KGS=Kos; PQC=Phu Quoc; LGK=Langkawi; KTT=Kittilä"
)
COUNTRIES = names_by_key(
    "US=United States|USA|US|U.S.A.|United States of America|America|США; "
    "GB=United Kingdom|UK|Great Britain|Britain; AE=United Arab Emirates|UAE|Emirates|阿联酋|阿聯酋|ОАЭ; "
    "NL=Netherlands|The Netherlands|Holland; CZ=Czechia|Czech Republic; TR=Turkey|Türkiye|Turkiye; "
    "KR=South Korea|Korea|Republic of Korea|한국; CI=Ivory Coast; HK=Hong Kong; MO=Macao|Macau; MM=Myanmar|Burma; "
    "PS=Palestine; CD=Democratic Republic of the Congo|DR Congo|DRC; CG=Republic of the Congo|Congo; "
    "CV=Cape Verde|Cabo Verde; VA=Vatican City|Vatican|Holy See; MK=North Macedonia|Macedonia; "
    "BA=Bosnia and Herzegovina|Bosnia; RU=Russia|Russian Federation; SA=Saudi Arabia|Saudi|KSA; "
    "VN=Vietnam|Viet Nam; BS=Bahamas|The Bahamas; GM=Gambia|The Gambia; "
    "TC=Turks and Caicos Islands|Turks and Caicos; VI=U.S. Virgin Islands|US Virgin Islands|USVI; "
    "VG=British Virgin Islands|BVI; AU=Australia|澳洲; CN=China|Mainland China; ZA=South Africa|ЮАР; "
    "TH=Thailand|ประเทศไทย; "
    "VC=Saint Vincent and the Grenadines; KN=Saint Kitts and Nevis; LC=Saint Lucia; BL=Saint Barthélemy|St Barts"
)
# More names for a town, by its country and its name in GeoNames, which does not say what language a name is in.
TOWNS = names_by_key(
    "BE Brugge=Bruges|Brujas|Brügge; BE Gent=Ghent|Gand|Gante; BE Leuven=Louvain; "
    "NL The Hague=Den Haag|La Haye|La Haya; CH Luzern=Lucerne|Lucerna; IT Padua=Padova; IT Mantua=Mantova; "
    "IT Siracusa=Syracuse; IT Siena=Sienna; DE Aachen=Aix-la-Chapelle; DE Braunschweig=Brunswick; CZ Pilsen=Plzeň; "
    "DK Helsingør=Elsinore; FR Dunkirk=Dunkerque; IL Jerusalem=Gerusalemme|Jerusalén; SA Makkah=Mecca; "
    "IN Puducherry=Pondicherry; IN Gurugram=Gurgaon"
)
# More names for a state, by its country and its name in the region column.
STATES = names_by_key(
    "ES Castille and Leon=Castile and León|Castilla y León; ES Navarre=Navarra; FR Normandy=Normandie; "
    "FR Bourgogne=Burgundy|Bourgogne-Franche-Comté; FR Rhone-Alpes=Auvergne-Rhône-Alpes; IT The Marches=Marche; "
    "FR New Aquitaine=Nouvelle-Aquitaine; IN Andaman and Nicobar=Andaman and Nicobar Islands; "
    "GB England=Inglaterra|Angleterre|英格兰|イングランド|Англия; "
    "GB Scotland=Schottland|Écosse|Escocia|Scozia|苏格兰|スコットランド|Шотландия; GB Wales=Cymru|Gales|威尔士|ウェールズ|Уэльс; "
    "US Hawaii=夏威夷|ハワイ|하와이|Гавайи; GR Crete=Kreta|Creta|Κρήτη|Крит|克里特岛; ES Canary Islands=Canaries|Kanaren; "
    "ES Balearic Islands=Balearics|Baleares; CN Tibet=西藏; CN Inner Mongolia=内蒙古; "
    "IN Uttarakhand=Uttaranchal; IN Odisha=Orissa; IN Puducherry=Pondicherry; "
    "MX Mexico=State of Mexico|Estado de México; "
    "IN Delhi=National Capital Territory of Delhi; DE Rheinland-Pfalz=Rhineland-Palatinate; "
    "MX Mexico City=Ciudad de México; "
    "IN Dadra and Nagar Haveli and Daman and Diu=Dadra and Nagar Haveli|Daman and Diu"
)
# More names for a world region, by the UN's number for it.
WORLD_REGIONS = names_by_key(
    "011=West Africa; 014=East Africa; 015=North Africa; 017=Central Africa; 029=The Caribbean|West Indies; "
    "030=East Asia; 034=South Asia; 035=South-East Asia|SE Asia; 145=West Asia"
)
# Ireland's first-level regions are its provinces, but people name counties. Each has a town near its middle.
IRISH_COUNTIES = names_by_key(
    "Carlow=Carlow; Cavan=Cavan; Clare=Ennis; Cork=Cork; Donegal=Letterkenny; Dublin=Dublin; Galway=Galway; "
    "Kerry=Killarney; Kildare=Kildare; Kilkenny=Kilkenny; Laois=Portlaoise; Leitrim=Carrick-on-Shannon; "
    "Limerick=Limerick; Longford=Longford; Louth=Dundalk; Mayo=Castlebar; Meath=Navan; Monaghan=Monaghan; "
    "Offaly=Tullamore; Roscommon=Roscommon; Sligo=Sligo; Tipperary=Thurles; Waterford=Waterford; "
    "Westmeath=An Muileann gCearr; Wexford=Enniscorthy; Wicklow=Wicklow"
)
# Towns that place a county, department or province which the sources lack or cannot place.
SEATS = names_by_key(
    "GB Bedfordshire=Bedford; GB Berkshire=Reading; GB Cheshire=Northwich; GB East Sussex=Lewes; GB Sussex=Lewes; "
    "GB Greater Manchester=Manchester; GB Merseyside=Liverpool; GB Northamptonshire=Northampton; "
    "GB Northumberland=Morpeth; GB Shropshire=Shrewsbury; GB South Yorkshire=Sheffield; GB West Yorkshire=Leeds; "
    "GB Tyne and Wear=Gateshead; GB West Midlands=Birmingham; GB East Riding of Yorkshire=Beverley; "
    "GB Rutland=Oakham; GB Yorkshire=York; FR Gers=Auch; FR Haute-Garonne=Toulouse; FR Loir-et-Cher=Blois; "
    "FR Seine-Saint-Denis=Bobigny; FR Val-de-Marne=Créteil; FR Haute-Corse=Bastia; FR Corse-du-Sud=Ajaccio; "
    "IT Barletta-Andria-Trani=Andria; IT Monza and Brianza=Monza; IT Pesaro and Urbino=Pesaro; "
    "IT Verbano-Cusio-Ossola=Verbania"
)
