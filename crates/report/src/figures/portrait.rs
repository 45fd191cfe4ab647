//! One position of Col, at full size.

use wintable_col::Position;
use wintable_drawing::col;
use wintable_drawing::picture::Picture;

use super::Chart;

/// The position, above a legend of what stands on it.
pub fn portrait(position: &Position) -> Chart {
    let (graph, mut picture) = (position.graph(), col::picture(position, &[]));
    let has_tints = position.tints().len() > 0;
    if has_tints || (0..graph.vertex_count()).any(|vertex| position.token(vertex).is_some()) {
        picture = picture.above(&Picture::legend(None));
    }
    if has_tints {
        picture = picture.above(&col::tint_legend());
    }
    Chart::new(picture, &["u", "v"], graph.edges().map(|(u, v)| vec![u.to_string(), v.to_string()]))
}
