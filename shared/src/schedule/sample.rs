//! Even samples, ordered so that every prefix is spread out too: a cut at any point leaves a fair sample.

use super::{Cell, Grid, spread, spread_order};
use itertools::Itertools;

impl Grid {
    /// Up to `count` of the `open` cells. Each series is sampled by itself, across its whole window.
    pub fn sample(&self, count: usize, open: impl Fn(Cell) -> bool) -> Vec<Cell> {
        let pools = self.series().map(|series| self.cells_of(series).filter(|cell| open(*cell)).collect_vec());
        let pools = pools.filter(|pool| !pool.is_empty()).take(count).collect_vec();

        let shares = deal(count, &pools);

        // Series with one search each cannot span the window alone, so those of a route span it together.
        let singles =
            shares.iter().positions(|share| *share == 1).into_group_map_by(|series| pools[*series][0].series.route);
        let mut picks = Vec::new();
        for (series, pool) in pools.iter().enumerate() {
            let positions = if shares[series] == 1 {
                vec![position_among(&singles[&pool[0].series.route], series, pool.len())]
            } else {
                positions_alone(series, shares[series], pool.len())
            };
            for (round, position) in positions.into_iter().enumerate() {
                picks.push((round, pool[position]));
            }
        }
        picks.sort_by_key(|(round, _)| *round);
        picks.into_iter().map(|(_, cell)| cell).collect()
    }
}

/// Deals `count` searches out to the pools in turn. A pool gets no more than it has cells.
fn deal(count: usize, pools: &[Vec<Cell>]) -> Vec<usize> {
    let mut shares = vec![0; pools.len()];
    let mut left = count.min(pools.iter().map(Vec::len).sum());
    while left > 0 {
        for (share, pool) in shares.iter_mut().zip(pools) {
            if left > 0 && *share < pool.len() {
                *share += 1;
                left -= 1;
            }
        }
    }
    shares
}

/// The one position below `len` of a series that shares the window with its `siblings`.
fn position_among(siblings: &[usize], series: usize, len: usize) -> usize {
    let positions = spread(len, siblings.len());
    let turn = siblings.iter().take_while(|sibling| **sibling != series).count();
    let order = spread_order(positions.len());
    positions[order[turn % positions.len()]]
}

/// The `share` positions below `len` of a series that spans the window by itself, in the order to search them.
fn positions_alone(series: usize, share: usize, len: usize) -> Vec<usize> {
    let mut positions = spread(len, share);
    // Neighbours start from opposite ends, so that even the first round spans the window.
    if series % 2 == 1 {
        positions.reverse();
    }
    spread_order(positions.len()).into_iter().map(|turn| positions[turn]).collect()
}
