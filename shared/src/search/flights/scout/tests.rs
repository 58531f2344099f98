use super::*;
use crate::{
    fanout::Outcome,
    model::{Cabin, Currency, LegFilter, Party, Terms},
    places,
    schedule::{Grid, Length, Series},
    search::flights::{Route, Sort, probe::List},
    upstream::flights::FareList,
};
use jiff::civil::date;

/// Round trips of a week, leaving on the first four days of May.
fn question(from: &[&str], to: &str, sort: Sort) -> Question {
    let place = |name: &str| places::resolve(name).unwrap().remove(0);
    let (origins, destinations) = (from.iter().map(|name| place(name)).collect_vec(), vec![place(to)]);
    let routes = Route::all(&origins, &destinations, true);
    let names = routes.iter().map(|route| route.name.clone()).collect();
    let dates = (1..=4).map(|day| date(2027, 5, day)).collect_vec();
    let grid = Grid::new(names, &dates, vec![Length::Nights(7)], &[]);
    let terms = Terms {
        party: Party { adults: 1, children: 0, infants_on_lap: 0, infants_in_seat: 0 },
        cabin: Cabin::Economy,
        currency: Currency::default(),
        outbound: LegFilter::default(),
        inbound: Some(LegFilter::default()),
    };
    Question { sort, ..Question::by_price(origins, destinations, routes, grid, terms, 10) }
}

fn cell(route: usize, day: i8) -> Cell {
    Cell { series: Series { route, length: 0 }, date: date(2027, 5, day) }
}

/// Four days of estimates for each route.
fn estimated(routes: &[[u32; 4]]) -> Findings {
    let mut findings = Findings::default();
    for (route, prices) in routes.iter().enumerate() {
        for (day, price) in (1..).zip(prices) {
            findings.estimates.insert(cell(route, day), Amount::new(f64::from(*price)).unwrap());
        }
    }
    findings
}

fn next_searches(question: &Question, findings: &Findings) -> Vec<Probe> {
    Scout::of_top_row(question, findings).contenders().collect()
}

fn next_days(question: &Question, findings: &Findings) -> Vec<i8> {
    next_searches(question, findings).iter().map(|probe| probe.cell.date.day()).collect()
}

#[test]
fn by_price_only_floors_below_the_mark_are_open_lowest_first() {
    let mut question = question(&["LHR"], "JFK", Sort::Price);
    let findings = estimated(&[[390, 400, 350, 410]]);
    assert_eq!(next_days(&question, &findings), [3, 1, 2, 4]);
    question.earlier.marks.price = Amount::new(400.0);
    assert_eq!(next_days(&question, &findings), [3, 1]);
    question.limits.max_price = Amount::new(350.0);
    assert_eq!(next_days(&question, &findings), [3]);
}

#[test]
fn under_best_a_dearer_cell_is_open_if_a_nonstop_there_would_score_a_quarter_better() {
    let mut question = question(&["LHR"], "JFK", Sort::Best);
    // Two nonstops take 12.5 hours at the least, so a floor scores 1.37 times its price.
    let findings = estimated(&[[300, 340, 360, 500]]);
    question.earlier.marks.price = Amount::new(300.0);
    question.earlier.marks.score = Some(600.0);
    assert_eq!(next_days(&question, &findings), [1, 2]);
    question.earlier.marks.score = Some(450.0);
    assert_eq!(next_days(&question, &findings), [] as [i8; 0]);
}

#[test]
fn a_big_citys_other_groups_are_asked_when_the_first_does_not_keep_the_calendars_promise() {
    let mut question = question(&["LON"], "MIL", Sort::Price);
    question.earlier.marks.price = Amount::new(200.0);
    let mut findings = estimated(&[[100, 300, 300, 300]]);
    let first = Probe { cell: cell(0, 1), scope: Scope::Group(0), list: List::Cheapest };
    assert_eq!(next_searches(&question, &findings), [first]);

    findings.record(&question, first, Outcome::Answered(FareList { fares: Vec::new(), cut: false, incomplete: false }));
    let scopes = next_searches(&question, &findings).iter().map(|probe| probe.scope).collect_vec();
    assert_eq!(scopes, [Scope::Group(1), Scope::Group(2)]);
}
