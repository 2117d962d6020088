//! Small systems of linear equations.

/// Gauss and Jordan's elimination, with `damping` added to the diagonal. Each row ends in its right-hand side.
/// The system must be positive definite, and so needs no pivoting.
pub fn solve_linear(mut rows: Vec<Vec<f64>>, damping: f64) -> Vec<f64> {
    for pivot in 0..rows.len() {
        let mut row = std::mem::take(&mut rows[pivot]);
        row[pivot] += damping;
        let diagonal = row[pivot];
        row.iter_mut().for_each(|value| *value /= diagonal);
        for other in rows.iter_mut().filter(|other| !other.is_empty()) {
            let factor = other[pivot];
            other.iter_mut().zip(&row).for_each(|(value, part)| *value -= factor * part);
        }
        rows[pivot] = row;
    }
    rows.iter().map(|row| row[row.len() - 1]).collect()
}
