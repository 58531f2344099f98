//! Even samples, ordered so that every prefix is spread out too: a cut at any point leaves a fair sample.

use super::{Cell, Grid, spread, spread_order};
use itertools::Itertools;

impl Grid {
    /// Up to `count` of the `open` cells. Each series is sampled by itself, across its whole window.
    pub fn sample(&self, count: usize, open: impl Fn(Cell) -> bool) -> Vec<Cell> {
        let pools = self.series().map(|series| self.cells_of(series).filter(|cell| open(*cell)).collect_vec());
        let pools = pools.filter(|pool| !pool.is_empty()).take(count).collect_vec();

        let mut shares = vec![0; pools.len()];
        let turns = (0..count).flat_map(|round| pools.iter().positions(move |pool| pool.len() > round));
        turns.take(count).for_each(|series| shares[series] += 1);

        // Series with one search each cannot span the window alone, so those of a route span it together.
        let singles =
            shares.iter().positions(|share| *share == 1).into_group_map_by(|series| pools[*series][0].series.route);
        let picks = pools.iter().enumerate().map(|(series, pool)| {
            let positions = match singles.get(&pool[0].series.route).filter(|_| shares[series] == 1) {
                Some(siblings) => {
                    let positions = spread(pool.len(), siblings.len());
                    let turn = siblings.iter().take_while(|sibling| **sibling != series).count();
                    vec![positions[spread_order(positions.len())[turn % positions.len()]]]
                }
                None => {
                    let mut positions = spread(pool.len(), shares[series]);
                    // Neighbours start from opposite ends, so that even the first round spans the window.
                    if series % 2 == 1 {
                        positions.reverse();
                    }
                    spread_order(positions.len()).into_iter().map(|turn| positions[turn]).collect()
                }
            };
            positions.into_iter().map(move |position| pool[position]).enumerate()
        });
        picks.flatten().sorted_by_key(|(round, _)| *round).map(|(_, cell)| cell).collect()
    }
}
