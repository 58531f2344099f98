//! The `progress` argument, in which [`Earlier`] travels from a reply to the next call.
//!
//! Its parts are joined by `_`, and each is one of these:
//! - `s812.5` or `t3600`: the score or the seconds to beat.
//! - `wSTN-BGY` or `cLHR-MXP`: a pair of airports whose fares were withheld, or that is cleared.
//! - `LON-MIL.2027-05-03.7.0.cf`: a scope of a cell that was begun. It has the route, the date, the nights, the group
//!   or pair, and a letter for each list that was answered, or `x` if the scope is finished. If its lists were cut,
//!   the `x` is followed by the least price beyond them.

use super::{
    Earlier, Question, Sort,
    earlier::Asked,
    probe::{List, Scope},
    route::Pair,
};
use crate::{
    places::Code,
    schedule::{Cell, Series},
};
use itertools::Itertools;
use jiff::civil::Date;

const FINISHED: char = 'x';

impl Earlier {
    /// `None` if there is nothing to tell. The price to beat is an argument of its own.
    pub(super) fn code(&self, question: &Question) -> Option<String> {
        let mut parts = Vec::new();
        match question.sort {
            Sort::Best => parts.extend(self.marks.score.map(|score| format!("s{score:.1}"))),
            Sort::Duration => parts.extend(self.marks.seconds.map(|seconds| format!("t{seconds}"))),
            Sort::Price => {}
        }
        parts.extend(self.withheld.iter().map(|pair| format!("w{pair}")));
        parts.extend(self.cleared.iter().map(|pair| format!("c{pair}")));
        for ((cell, scope), asked) in &self.scopes {
            let (route, nights) = (&question.route(*cell).name, question.grid.nights(*cell).unwrap_or(0));
            let scope = match scope {
                Scope::Group(group) => group.to_string(),
                Scope::Pair(pair) => pair.to_string(),
            };
            let lists = if asked.is_finished {
                format!("{FINISHED}{}", asked.unseen_from.iter().join(""))
            } else {
                asked.answered.iter().map(letter).join("")
            };
            parts.push(format!("{route}.{}.{nights}.{scope}.{lists}", cell.date));
        }
        (!parts.is_empty()).then(|| parts.join("_"))
    }

    /// `None` if the code was not made for this question.
    pub fn read(code: &str, question: &Question) -> Option<Self> {
        let mut earlier = Self::default();
        for part in code.split('_') {
            if let Some(score) = part.strip_prefix('s') {
                earlier.marks.score = Some(score.parse().ok().filter(|score: &f64| score.is_normal() && *score > 0.0)?);
            } else if let Some(seconds) = part.strip_prefix('t') {
                earlier.marks.seconds = Some(seconds.parse().ok()?);
            } else if let Some(pair) = part.strip_prefix('w') {
                earlier.withheld.insert(pair_of(pair)?);
            } else if let Some(pair) = part.strip_prefix('c') {
                earlier.cleared.insert(pair_of(pair)?);
            } else {
                let (route, date, nights, scope, lists) = part.split('.').collect_tuple()?;
                let cell = cell_of(question, route, date, nights)?;
                earlier.scopes.insert((cell, scope_of(question, cell, scope)?), asked_of(lists)?);
            }
        }
        Some(earlier)
    }
}

fn letter(list: &List) -> char {
    match list {
        List::FewestStops => 'f',
        List::Cheapest => 'c',
        List::Quickest => 'q',
        List::Longest => 'l',
    }
}

fn cell_of(question: &Question, route: &str, date: &str, nights: &str) -> Option<Cell> {
    let route = question.routes.iter().position(|other| other.name == route)?;
    let (date, nights): (Date, usize) = (date.parse().ok()?, nights.parse().ok()?);
    let mut cells = (0..question.grid.lengths().len()).map(|length| Cell { series: Series { route, length }, date });
    cells.find(|cell| question.grid.contains(*cell) && question.grid.nights(*cell).unwrap_or(0) == nights)
}

fn scope_of(question: &Question, cell: Cell, text: &str) -> Option<Scope> {
    let route = question.route(cell);
    if let Ok(group) = text.parse() {
        return (group < route.groups.len()).then_some(Scope::Group(group));
    }
    let pair = pair_of(text)?;
    route.group_of(pair).map(|_| Scope::Pair(pair))
}

fn pair_of(text: &str) -> Option<Pair> {
    let (from, to) = text.split_once('-')?;
    Some(Pair { from: Code::parse(from)?, to: Code::parse(to)? })
}

fn asked_of(letters: &str) -> Option<Asked> {
    if let Some(price) = letters.strip_prefix(FINISHED) {
        let unseen_from = if price.is_empty() { None } else { Some(price.parse().ok()?) };
        return Some(Asked { answered: Vec::new(), is_finished: true, unseen_from });
    }
    let list_of = |wanted| List::ALL.into_iter().find(|list| letter(list) == wanted);
    Some(Asked { answered: letters.chars().map(list_of).collect::<Option<_>>()?, ..Asked::default() })
}
