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
    "MLE=Malé; ZRH=Zurich; SIA=Xi'an; KGS=Kos; PQC=Phu Quoc; LGK=Langkawi; KTT=Kittilä; "
    "CKG=Chongqing; FOC=Fuzhou; HNY=Hengyang; JIQ=Qianjiang; KCA=Kuqa; LFQ=Linfen; LZO=Luzhou; BZX=Bazhong; "
    "SHS=Jingzhou; SQJ=Sanming; YIE=Arxan; UYN=Yulin; NGQ=Ngari; GMQ=Golog; AHJ=Hongyuan; RKZ=Shigatse; "
    "KTI=Phnom Penh; DSS=Dakar; HAH=Moroni; NSK=Norilsk; BDL=Hartford; LOP=Lombok; GWT=Sylt; RFP=Raiatea"
)
# More names for a city, where the sources lack the usual one in another script.
CITIES_IN_OTHER_SCRIPTS = names_by_key(
    "AAR=奥胡斯; ABQ=阿尔伯克基; ACE=兰萨罗特|Лансароте; ADD=亚的斯亚贝巴; AEB=百色; AHJ=红原|阿坝; AKL=奥克兰; "
    "ANC=安克雷奇; ARH=阿尔汉格尔斯克|Архангельск; AXF=阿拉善左旗; BBI=布巴内斯瓦尔; BDS=布林迪西|Бриндизи; "
    "BKI=哥打基纳巴卢; BUF=布法罗; CCS=加拉加斯; CEB=宿务; CHQ=干尼亚|Ханья; CJU=济州岛; CMB=科伦坡; COK=科钦; "
    "CQW=武隆; CRK=克拉克|클락; CTA=卡塔尼亚|Катания; CWJ=沧源; CZM=科苏梅尔; DCY=稻城|稻城亚丁; DIG=迪庆|香格里拉; "
    "DLI=大叻|Далат|달랏; DLM=达拉曼|Даламан; DSS=达喀尔; DXJ=湘西; EHU=鄂州; EJN=额济纳旗; ERL=二连浩特; "
    "EVN=埃里温; FAO=法鲁|Фару; FEZ=非斯|Фес; FUE=Фуэртевентура; FYN=富蕴; GBE=哈博罗内; GMQ=果洛; "
    "GOJ=下诺夫哥罗德|Нижний Новгород; GRO=赫罗纳|Жирона; GRV=格罗兹尼|Грозный; GUA=危地马拉城; GXH=夏河|甘南; "
    "HLD=海拉尔|呼伦贝尔; HMI=哈密; HNL=火奴鲁鲁; HPG=神农架; HRG=赫尔格达; HYN=台州; IBZ=伊维萨|Ибица; "
    "ILO=伊洛伊洛; JBK=奇台; JGS=井冈山; JIQ=黔江; JMJ=澜沧; JMK=米科诺斯|Миконос; JRJ=瑞金; JSJ=建三江; JUB=朱巴; "
    "JUH=九华山; KCA=库车; KGF=卡拉干达|Караганда; KGL=基加利; KJA=克拉斯诺亚尔斯克|Красноярск; KJI=喀纳斯|布尔津; "
    "KLO=卡利博; KOA=科纳; KPO=浦项|포항; KTI=金边; KUT=库塔伊西|Кутаиси; KWI=科威特城; LGK=兰卡威|Лангкави; "
    "LLB=荔波; LOP=龙目岛|Ломбок; LOS=拉各斯; LXR=卢克索; LZY=林芝; MAH=梅诺卡|Менорка; MCX=马哈奇卡拉|Махачкала; "
    "MDC=美娜多; MFK=马祖; MGA=马那瓜; MPH=长滩岛; NBS=长白山; NCL=纽卡斯尔; NGQ=阿里; NLH=宁蒗|泸沽湖; NLT=那拉提; "
    "NZL=扎兰屯; OGG=茂宜岛|毛伊岛; OKC=俄克拉何马城; OLB=奥尔比亚|Ольбия; OPO=波尔图; PFO=帕福斯|Пафос|פאפוס; "
    "PGF=佩皮尼扬; PHX=菲尼克斯; PPS=公主港; PPT=大溪地; PUJ=蓬塔卡纳|Пунта-Кана; QSZ=莎车; RHO=罗德岛|Родос|רודוס; "
    "RHT=阿拉善右旗; RKT=哈伊马角|Рас-эль-Хайма; RKZ=日喀则; RMF=Марса-Алам; RMI=里米尼|Римини; ROR=科罗尔; "
    "RUN=留尼汪; SAN=圣迭戈; SDQ=圣多明各; SHJ=沙迦; SHS=沙市; SJD=洛斯卡沃斯; SLL=塞拉莱|Салала; SNN=香农; "
    "SPN=塞班|塞班岛|サイパン|사이판; SVG=斯塔万格; SWA=揭阳|潮汕; TAG=薄荷岛; TCZ=腾冲; TGG=瓜拉丁加奴; "
    "TIV=蒂瓦特|Тиват; TSR=蒂米什瓦拉; UGC=乌尔根奇|Ургенч; UPG=望加锡; UTP=芭提雅; VFA=维多利亚瀑布; "
    "VOZ=沃罗涅日|Воронеж; WSK=巫山; WXN=万州; YHZ=哈利法克斯; YIE=阿尔山; YKS=雅库茨克|Якутск; YTW=于田; YTY=扬州; "
    "YUS=玉树"
)
COUNTRIES = names_by_key(
    "US=United States|USA|US|U.S.A.|United States of America|America|США; "
    "GB=United Kingdom|UK|Great Britain|Britain; AE=United Arab Emirates|UAE|Emirates|阿联酋|阿聯酋|ОАЭ; "
    "NL=Netherlands|The Netherlands|Holland|Netherland; CZ=Czechia|Czech Republic|Czech; TR=Turkey|Türkiye|Turkiye; "
    "KR=South Korea|Korea|Republic of Korea|한국; CI=Ivory Coast; HK=Hong Kong; MO=Macao|Macau; MM=Myanmar|Burma; "
    "PS=Palestine; CD=Democratic Republic of the Congo|DR Congo|DRC; CG=Republic of the Congo|Congo; "
    "CV=Cape Verde|Cabo Verde; VA=Vatican City|Vatican|Holy See; MK=North Macedonia|Macedonia; "
    "BA=Bosnia and Herzegovina|Bosnia; RU=Russia|Russian Federation; SA=Saudi Arabia|Saudi|KSA; "
    "VN=Vietnam|Viet Nam; BS=Bahamas|The Bahamas; GM=Gambia|The Gambia; "
    "TC=Turks and Caicos Islands|Turks and Caicos; VI=U.S. Virgin Islands|US Virgin Islands|USVI; "
    "VG=British Virgin Islands|BVI; AU=Australia|澳洲; CN=China|Mainland China; ZA=South Africa|ЮАР; "
    "TH=Thailand|ประเทศไทย; TW=Taiwan|Republic of China; LA=Laos|Lao; CF=Central African Republic|中非; "
    "GG=Guernsey|根西; FO=Faroe Islands|Faroes|Фареры; PF=French Polynesia|フランス領ポリネシア; "
    "VC=Saint Vincent and the Grenadines; KN=Saint Kitts and Nevis; LC=Saint Lucia; BL=Saint Barthélemy|St Barts"
)
# More names for a town, by its country and its name in GeoNames, which does not say what language a name is in.
TOWNS = names_by_key(
    "BE Brugge=Bruges|Brujas|Brügge; BE Gent=Ghent|Gand|Gante; BE Leuven=Louvain; "
    "NL The Hague=Den Haag|La Haye|La Haya; CH Luzern=Lucerne|Lucerna; IT Padua=Padova; IT Mantua=Mantova; "
    "IT Siracusa=Syracuse; IT Siena=Sienna; DE Aachen=Aix-la-Chapelle; DE Braunschweig=Brunswick; CZ Pilsen=Plzeň; "
    "DK Helsingør=Elsinore; FR Dunkirk=Dunkerque; IL Jerusalem=Gerusalemme|Jerusalén; SA Makkah=Mecca; "
    "IN Puducherry=Pondicherry; IN Gurugram=Gurgaon; JP Yokohama=横滨; GB Brighton=布莱顿; GB Reading=雷丁"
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
    "030=East Asia; 034=South Asia; 035=South-East Asia|SE Asia; 145=West Asia; EU=EU; Schengen=Schengen Area|Schengen"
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
    "GB Rutland=Oakham; GB North Yorkshire=Ripon; GB Yorkshire=York; FR Gers=Auch; "
    "FR Haute-Garonne=Toulouse; FR Loir-et-Cher=Blois; "
    "FR Seine-Saint-Denis=Bobigny; FR Val-de-Marne=Créteil; FR Haute-Corse=Bastia; FR Corse-du-Sud=Ajaccio; "
    "IT Barletta-Andria-Trani=Andria; IT Monza and Brianza=Monza; IT Pesaro and Urbino=Pesaro; "
    "IT Verbano-Cusio-Ossola=Verbania"
)
