//! Reads the party from head counts, from `passengers`, or from both if they agree.

use super::arguments::Travellers;
use crate::{
    model::Party,
    search::Notice,
    tools::arguments::{Problem, adults_among},
};

pub fn read(travellers: &Travellers, notes: &mut Vec<Notice>) -> Result<Party, Problem> {
    let Some(list) = &travellers.passengers else { return from_counts(travellers) };
    let (as_codes, as_counts) = (read_as_codes(list), read_as_counts(list));

    let counts = [
        travellers.travellers,
        travellers.adults,
        travellers.children,
        travellers.infants_on_lap,
        travellers.infants_in_seat,
    ];
    if counts.iter().flatten().any(|count| *count > 0) {
        let party = from_counts(travellers)?;
        if as_codes == Some(party) || as_counts == Some(party) {
            return Ok(party);
        }
        let complaint = format!("{list:?} disagrees with adults, children and infants. Give one or the other");
        return Err(Problem::new("passengers", complaint));
    }
    match (as_codes, as_counts) {
        (Some(party), Some(_)) if list[0] != 1 => {
            let (passengers, adults, minors) = (list.clone(), party.adults, party.minors());
            notes.push(Notice::PassengersReadAsCodes { passengers, adults, minors });
            Ok(party)
        }
        (Some(party), _) | (None, Some(party)) => Ok(party),
        (None, None) => {
            let rules = "at most 9 travellers, at least one adult, and an adult for each lap infant";
            let complaint = format!("{list:?} is not a party ({rules}). Give adults and children as counts instead");
            Err(Problem::new("passengers", complaint))
        }
    }
}

fn from_counts(travellers: &Travellers) -> Result<Party, Problem> {
    let minors = [travellers.children, travellers.infants_on_lap, travellers.infants_in_seat].iter().flatten().sum();
    let party = Party {
        adults: adults_among("travellers", travellers.travellers, travellers.adults, minors)?.unwrap_or(1),
        children: travellers.children.unwrap_or(0),
        infants_on_lap: travellers.infants_on_lap.unwrap_or(0),
        infants_in_seat: travellers.infants_in_seat.unwrap_or(0),
    };
    party.checked().map_err(|rule| {
        let Party { adults, children, infants_on_lap: lap, infants_in_seat: seated } = party;
        let given = format!("{adults} adults, {children} children, {lap} infants_on_lap and {seated} infants_in_seat");
        Problem::new("adults", format!("{given} cannot be searched: {rule}"))
    })
}

/// One code for each traveller, as documented.
fn read_as_codes(list: &[usize]) -> Option<Party> {
    let count = |code| list.iter().filter(|other| **other == code).count();
    let party = Party { adults: count(1), children: count(2), infants_on_lap: count(3), infants_in_seat: count(4) };
    if party.travellers() == list.len() { party.checked().ok() } else { None }
}

/// A head count for each kind of traveller, as models often send it.
fn read_as_counts(list: &[usize]) -> Option<Party> {
    let count = |position: usize| list.get(position).copied().unwrap_or(0);
    let party = Party { adults: count(0), children: count(1), infants_on_lap: count(2), infants_in_seat: count(3) };
    if list.len() <= 4 { party.checked().ok() } else { None }
}
