//! Booking.com states no currency, and does not always answer in the one asked for. Its price text shows which.

use crate::model::Currency;

/// Each sign, and the currencies that it can stand for, the most likely first.
const SIGNS: [(&str, &str); 46] = [
    ("$", "USD CAD AUD NZD MXN SGD HKD TWD ARS CLP COP UYU DOP FJD NAD JMD BBD BSD BZD TTD XCD"),
    ("US$", "USD"),
    ("CA$", "CAD"),
    ("C$", "CAD NIO"),
    ("AU$", "AUD"),
    ("A$", "AUD"),
    ("NZ$", "NZD"),
    ("HK$", "HKD"),
    ("S$", "SGD"),
    ("MX$", "MXN"),
    ("NT$", "TWD"),
    ("AR$", "ARS"),
    ("CL$", "CLP"),
    ("R$", "BRL"),
    ("€", "EUR"),
    ("£", "GBP EGP GIP"),
    ("¥", "JPY CNY"),
    ("￥", "JPY CNY"),
    ("JP¥", "JPY"),
    ("CN¥", "CNY"),
    ("元", "CNY TWD"),
    ("₹", "INR"),
    ("Rs.", "INR LKR PKR NPR MUR"),
    ("₩", "KRW"),
    ("₪", "ILS"),
    ("₺", "TRY"),
    ("TL", "TRY"),
    ("zł", "PLN"),
    ("Kč", "CZK"),
    ("฿", "THB"),
    ("₫", "VND"),
    ("₱", "PHP"),
    ("Rp", "IDR"),
    ("RM", "MYR"),
    ("lei", "RON"),
    ("Ft", "HUF"),
    ("лв.", "BGN"),
    ("₽", "RUB"),
    ("руб.", "RUB"),
    ("₴", "UAH"),
    ("₸", "KZT"),
    ("₾", "GEL"),
    ("₦", "NGN"),
    ("R", "ZAR"),
    ("S/", "PEN"),
    ("kr", "SEK NOK DKK ISK"),
];

/// The currency of a text such as "US$1,318", "€ 206" or "410 zł". It is `asked` unless the text says otherwise.
pub(super) fn currency_of(price_text: &str, asked: Currency) -> Currency {
    let is_part_of_figure = |c: char| c.is_ascii_digit() || c.is_whitespace();
    let mut words = price_text.split(is_part_of_figure).filter(|word| !matches!(*word, "" | "," | "."));
    let Some(sign) = words.next() else { return asked };
    if let Some((_, codes)) = SIGNS.iter().find(|(known, _)| *known == sign) {
        if codes.contains(asked.code()) {
            return asked;
        }
        return Currency::parse(&codes[..3]).unwrap_or(asked);
    }
    let is_written_as_code = sign.bytes().all(|letter| letter.is_ascii_uppercase());
    if is_written_as_code && let Some(stated) = Currency::parse(sign) {
        return stated;
    }
    // We know every sign of these three, so a lone sign that we do not know is some other currency's.
    let is_lone_sign = sign.chars().count() <= 4 && words.next().is_none();
    if is_lone_sign && matches!(asked.code(), "USD" | "EUR" | "GBP") { Currency::UNKNOWN } else { asked }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_sign_that_rules_the_asked_currency_out_changes_it() {
        let cases = [
            ("US$1,318", "USD", "USD"),
            ("$1319", "CAD", "CAD"),
            ("$1319", "EUR", "USD"),
            ("CA$30", "USD", "CAD"),
            ("€\u{a0}206", "USD", "EUR"),
            ("1.410 zł", "USD", "PLN"),
            ("410 lei", "USD", "RON"),
            ("₡9,000", "USD", "XXX"),
            ("₡9,000", "CRC", "CRC"),
            ("CHF 90", "USD", "CHF"),
            ("¥45,000", "CNY", "CNY"),
            ("all 3 nights", "USD", "USD"),
            ("", "EUR", "EUR"),
        ];
        for (text, asked, read) in cases {
            assert_eq!(currency_of(text, Currency::parse(asked).unwrap()).code(), read, "{text}");
        }
    }
}
