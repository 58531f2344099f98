//! Reads the party from head counts, from `passengers`, or from both if they agree.

use super::arguments::Travellers;
use crate::{tools::arguments::Problem, upstream::flights::Party};

pub(super) fn read(travellers: &Travellers, notes: &mut Vec<String>) -> Result<Party, Problem> {
    let others =
        [travellers.children, travellers.infants_on_lap, travellers.infants_in_seat].map(Option::unwrap_or_default);
    let counts = [travellers.adults.unwrap_or(1), others[0], others[1], others[2]];
    let counted = Party::new(counts).map_err(|rule| {
        let [adults, children, lap, seated] = counts;
        let given = format!("{adults} adults, {children} children, {lap} infants_on_lap and {seated} infants_in_seat");
        Problem::new("adults", format!("{given} cannot be searched: {rule}"))
    });
    let Some(list) = &travellers.passengers else { return counted };

    let as_codes = Party::new([1, 2, 3, 4].map(|code| list.iter().filter(|other| **other == code).count()));
    let as_codes = as_codes.ok().filter(|party| party.travellers() == list.len());
    let as_counts =
        Party::new([0, 1, 2, 3].map(|kind| list.get(kind).copied().unwrap_or(0))).ok().filter(|_| list.len() <= 4);
    if travellers.adults.unwrap_or(0) > 0 || others != [0; 3] {
        let counted = counted?;
        let disagree = || {
            Problem::new(
                "passengers",
                format!("{list:?} disagrees with adults, children and infants. Give one or the other"),
            )
        };
        return [as_codes, as_counts].contains(&Some(counted)).then_some(counted).ok_or_else(disagree);
    }
    if let Some(party) = as_codes.filter(|_| as_counts.is_some() && list[0] != 1) {
        let (adults, minors) = (party.adults(), party.minors());
        notes.push(format!(
            "passengers {list:?} was read as one code a traveller: {adults} adult and {minors} under 12."
        ));
    }
    as_codes.or(as_counts).ok_or_else(|| {
        let rules = "at most 9 travellers, at least one adult, and an adult for each lap infant";
        Problem::new(
            "passengers",
            format!("{list:?} is not a party ({rules}). Give adults and children as counts instead"),
        )
    })
}
