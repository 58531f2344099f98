//! Evenly spaced positions in a list.

use std::collections::VecDeque;

/// `count` evenly spaced positions below `len`, with the first and the last. A single one is the middle.
pub fn spread(len: usize, count: usize) -> Vec<usize> {
    match count.min(len) {
        1 => vec![(len - 1) / 2],
        count => (0..count).map(|step| (step * (len - 1) + (count - 1) / 2) / (count - 1)).collect(),
    }
}

/// Every position below `len`: the two ends, then the middle of each gap in turn.
pub fn spread_order(len: usize) -> Vec<usize> {
    if len < 3 {
        return (0..len).collect();
    }
    let mut order = vec![0, len - 1];
    let mut gaps = VecDeque::from([(0, len - 1)]);
    while let Some((low, high)) = gaps.pop_front() {
        if high - low > 1 {
            let middle = low.midpoint(high);
            order.push(middle);
            gaps.extend([(low, middle), (middle, high)]);
        }
    }
    order
}
