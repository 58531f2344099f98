//! The cheapest path through a row of stages, by way of each hop. It knows only days, minutes, gaps and costs.

use super::gaps::Gap;

pub const HOURS_TO_CONNECT: i64 = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    /// The local day, counted from any fixed one.
    pub day: i64,
    /// The same instant everywhere. `None` for a flight that has not been seen, which is taken to connect.
    pub minute: Option<i64>,
    /// Where, as an index into the gaps.
    pub place: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Hop {
    pub cost: f64,
    pub leaves: Moment,
    pub lands: Moment,
}

/// A path takes one hop of each stage.
pub(super) struct Stage<'a> {
    pub hops: Vec<Hop>,
    /// From the day of landing to the day of leaving. `None` is any.
    pub nights_before: Option<&'a [usize]>,
}

/// The cheapest way from one end of the path to a hop.
#[derive(Clone, Copy)]
struct Link {
    /// Without the hop's own.
    cost: f64,
    /// The neighbouring stage's hop.
    by_way_of: usize,
}

/// By stage and hop. `None` where the hop cannot be reached.
type Links = Vec<Vec<Option<Link>>>;

/// By the place of landing, and then of leaving.
pub(super) type Gaps = [Vec<Gap>];

pub(super) struct Paths {
    from_start: Links,
    from_end: Links,
}

impl Paths {
    pub fn new(stages: &[Stage], gaps: &Gaps) -> Self {
        let mut from_end = links(&backwards(stages), |later, earlier| gaps[earlier][later]);
        from_end.reverse();
        Self { from_start: links(stages, |earlier, later| gaps[earlier][later]), from_end }
    }

    /// What the other stages add to the cheapest path through this hop.
    pub fn cost_beside(&self, stage: usize, hop: usize) -> Option<f64> {
        Some(self.from_start[stage][hop]?.cost + self.from_end[stage][hop]?.cost)
    }

    /// That path, as each stage's hop.
    pub fn through(&self, stage: usize, hop: usize) -> Option<Vec<usize>> {
        let mut path = vec![hop; self.from_start.len()];
        for later in (1..=stage).rev() {
            path[later - 1] = self.from_start[later][path[later]]?.by_way_of;
        }
        for earlier in stage..path.len() - 1 {
            path[earlier + 1] = self.from_end[earlier][path[earlier]]?.by_way_of;
        }
        Some(path)
    }
}

/// Whether a flight can be followed by another, after one of these stays.
pub(super) fn connects(lands: Moment, leaves: Moment, nights: Option<&[usize]>) -> bool {
    let Ok(stay) = usize::try_from(leaves.day - lands.day) else { return false };
    nights.is_none_or(|nights| nights.contains(&stay)) && leaves_time(lands, leaves)
}

fn leaves_time(lands: Moment, leaves: Moment) -> bool {
    lands.minute.zip(leaves.minute).is_none_or(|(lands, leaves)| leaves - lands >= HOURS_TO_CONNECT * 60)
}

fn links(stages: &[Stage], gap: impl Fn(usize, usize) -> Gap) -> Links {
    let mut links = vec![vec![Some(Link { cost: 0.0, by_way_of: 0 }); stages[0].hops.len()]];
    for (position, pair) in stages.windows(2).enumerate() {
        let arrivals = Arrivals::new(&pair[0].hops, &links[position]);
        links.push(
            pair[1].hops.iter().map(|hop| arrivals.cheapest_before(hop.leaves, pair[1].nights_before, &gap)).collect(),
        );
    }
    links
}

/// The same stages with time running the other way, so that one search serves both ends.
fn backwards<'a>(stages: &[Stage<'a>]) -> Vec<Stage<'a>> {
    let mirrored = |moment: Moment| Moment { day: -moment.day, minute: moment.minute.map(|minute| -minute), ..moment };
    let reversed = |hop: &Hop| Hop { cost: hop.cost, leaves: mirrored(hop.lands), lands: mirrored(hop.leaves) };
    let mut backwards = Vec::new();
    for (position, stage) in stages.iter().enumerate().rev() {
        let nights_before = stages.get(position + 1).and_then(|next| next.nights_before);
        backwards.push(Stage { hops: stage.hops.iter().map(reversed).collect(), nights_before });
    }
    backwards
}

/// A stage's reachable hops by their day of landing, cheapest first, each with the cost of the path up to its end.
struct Arrivals<'a> {
    hops: &'a [Hop],
    first_day: i64,
    by_day: Vec<Vec<Link>>,
}

impl<'a> Arrivals<'a> {
    fn new(hops: &'a [Hop], links: &[Option<Link>]) -> Self {
        let days = || hops.iter().map(|hop| hop.lands.day);
        let (first_day, last_day) = (days().min().unwrap_or(0), days().max().unwrap_or(0));
        let mut by_day = vec![Vec::new(); (last_day - first_day + 1) as usize];
        for (index, (hop, link)) in hops.iter().zip(links).enumerate() {
            if let Some(link) = link {
                let arrival = Link { cost: link.cost + hop.cost, by_way_of: index };
                by_day[(hop.lands.day - first_day) as usize].push(arrival);
            }
        }
        for arrivals in &mut by_day {
            arrivals.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        }
        Self { hops, first_day, by_day }
    }

    fn cheapest_before(
        &self,
        leaves: Moment,
        nights: Option<&[usize]>,
        gap: impl Fn(usize, usize) -> Gap,
    ) -> Option<Link> {
        let day = usize::try_from(leaves.day - self.first_day).ok()?;
        let fits = |lands: Moment| {
            leaves_time(lands, leaves) && gap(lands.place, leaves.place).fits_in(leaves.day - lands.day)
        };
        let on_day = |arrivals: &Vec<Link>| arrivals.iter().find(|link| fits(self.hops[link.by_way_of].lands)).copied();
        let by_cost = |one: &Link, other: &Link| one.cost.total_cmp(&other.cost);
        match nights {
            None => self.by_day.iter().take(day + 1).filter_map(on_day).min_by(by_cost),
            Some(nights) => {
                let days = nights.iter().filter_map(|nights| self.by_day.get(day.checked_sub(*nights)?));
                days.filter_map(on_day).min_by(by_cost)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::Itertools;

    fn random_hop(random: &mut fastrand::Rng, stage: usize) -> Hop {
        let leaves = (2 * stage as i64 + random.i64(0..5)) * 1440 + random.i64(0..1440);
        let is_seen = random.bool();
        let (from, to) = (random.usize(..2), random.usize(..2));
        let moment =
            |minute: i64, place| Moment { day: minute.div_euclid(1440), minute: is_seen.then_some(minute), place };
        Hop {
            cost: f64::from(random.u8(1..40)),
            leaves: moment(leaves, from),
            lands: moment(leaves + random.i64(-600..2000), to),
        }
    }

    #[test]
    fn each_hops_path_is_the_cheapest_that_brute_force_finds() {
        let mut random = fastrand::Rng::with_seed(13);
        let stays: [Option<&[usize]>; 4] = [None, Some(&[0]), Some(&[1, 2]), Some(&[0, 3])];
        let gaps = [vec![Gap::Short, Gap::TakesANight], vec![Gap::NotMeant, Gap::Short]];
        let mut with_a_path = 0;
        for _ in 0..500 {
            let mut stages = Vec::new();
            for stage in 0..random.usize(2..=4) {
                let hops = (0..random.usize(0..7)).map(|_| random_hop(&mut random, stage)).collect();
                stages.push(Stage { hops, nights_before: stays[random.usize(..4)] });
            }
            let cost_of = |path: &[usize]| {
                let hops = stages.iter().zip(path).map(|(stage, hop)| (stage.hops[*hop], stage.nights_before));
                let is_whole = hops.clone().tuple_windows().all(|((one, _), (next, stay))| {
                    connects(one.lands, next.leaves, stay)
                        && gaps[one.lands.place][next.leaves.place].fits_in(next.leaves.day - one.lands.day)
                });
                is_whole.then(|| hops.map(|(hop, _)| hop.cost).sum::<f64>())
            };
            let every_path = stages.iter().map(|stage| 0..stage.hops.len()).multi_cartesian_product().collect_vec();
            let paths = Paths::new(&stages, &gaps);
            for (position, stage) in stages.iter().enumerate() {
                for (index, hop) in stage.hops.iter().enumerate() {
                    let through = every_path.iter().filter(|path| path[position] == index);
                    let lowest = through.filter_map(|path| cost_of(path)).min_by(f64::total_cmp);
                    assert_eq!(paths.cost_beside(position, index).map(|cost| cost + hop.cost), lowest);
                    assert_eq!(paths.through(position, index).and_then(|path| cost_of(&path)), lowest);
                    with_a_path += usize::from(lowest.is_some());
                }
            }
        }
        assert!(with_a_path > 300, "{with_a_path}");
    }
}
