//! A party given as one number, such as `guests: 3`.

use super::Problem;

/// The number of adults, if it was given. `total` is the argument `name`, and counts everyone.
pub fn adults_among(
    name: &str,
    total: Option<usize>,
    adults: Option<usize>,
    minors: usize,
) -> Result<Option<usize>, Problem> {
    let Some(total) = total else { return Ok(adults) };
    let doubt = match adults {
        None if minors == 0 => return Ok(Some(total)),
        Some(adults) if adults + minors == total => return Ok(Some(adults)),
        None => "may or may not count the children",
        Some(_) => "is not the number of adults and children given",
    };
    Err(Problem::new(name, format!("{total} {doubt}. Remove it, and give adults and children as counts")))
}
