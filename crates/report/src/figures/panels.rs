//! The winners of a series with two parameters as a grid, and with three as a grid for each value of the first.

use std::collections::BTreeMap;

use wintable_base::Result;
use wintable_drawing::picture::{Picture, shelve};

use super::matrix::{MOST_ROWS, Matrix};
use super::series::{axis_title, finish, label, look};
use super::{Chart, WIDTH};
use crate::facts::Series;

/// No further grid is begun after so many rows.
const MOST_ROWS_IN_ALL: usize = 160;

pub fn panels(series: &Series) -> Result<Chart> {
    let (down, across) = (series.axes.len() - 2, series.axes.len() - 1);
    let (rows, columns) = (series.levels(down), series.levels(across));
    let mut grids = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (place, point) in &series.points {
        let [row, column] = [(&rows, down), (&columns, across)]
            .map(|(levels, axis)| levels.partition_point(|&level| *level < place[axis]) as u64);
        grids.entry(&place[..down]).or_default().insert((row, column), look(point));
    }
    let [rows, columns]: [Vec<_>; 2] =
        [rows, columns].map(|all| (0..).zip(all.into_iter().map(label)).collect());
    let titles = [down, across].map(|axis| axis_title(series, axis));
    let (mut pictures, mut rows_drawn, mut is_cut) = (Vec::new(), 0, false);
    'grids: for (first, cells) in grids {
        let mut matrix = Matrix {
            titles,
            cells,
            rows: rows.clone(),
            columns: columns.clone(),
            in_tenths: false,
            width: WIDTH,
        };
        // Small grids stand side by side.
        let beside = if first.is_empty() { 1 } else { (WIDTH / matrix.least_width()).clamp(1, 3) };
        matrix.width /= beside;
        // A wide grid goes on in further bands.
        let band_width = columns.len().div_ceil(columns.len().div_ceil(matrix.columns_that_fit()));
        for band in columns.chunks(band_width) {
            let is_in_band =
                |row: u64| matrix.cells.range((row, band[0].0)..=(row, band[band.len() - 1].0)).next();
            // Every small grid has the same rows, so that they can be compared.
            let is_whole = band.len() == columns.len() && rows.len() <= MOST_ROWS;
            let band_rows: Vec<_> =
                rows.iter().filter(|row| is_whole || is_in_band(row.0).is_some()).cloned().collect();
            if band_rows.is_empty() {
                continue;
            } else if rows_drawn > MOST_ROWS_IN_ALL * beside as usize {
                is_cut = true;
                break 'grids;
            }
            rows_drawn += band_rows.len().min(MOST_ROWS);
            (matrix.rows, matrix.columns) = (band_rows, band.to_vec());
            matrix.columns.resize(band_width, (u64::MAX, String::new()));
            let grid = matrix.draw(14, |_, _| Ok(()))?;
            pictures.push(match first {
                [level] => Picture::caption(&format!("{} = {}", series.axes[0], label(level))).above(&grid),
                _ => grid,
            });
        }
    }
    let sizes: Vec<_> = pictures.iter().map(|picture| (picture.width, picture.height)).collect();
    let mut sheet = Picture::default();
    shelve(&sizes, WIDTH.into())
        .into_iter()
        .zip(&pictures)
        .for_each(|(corner, grid)| sheet.place(corner, grid));
    finish(series, &sheet, is_cut)
}
