//! Files that travel inside the page, as `data:` URLs.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use wintable_base::escape::text_cell;

/// These end an attribute, start an entity or a fragment, or are dropped from a URL.
const UNSAFE: &AsciiSet =
    &CONTROLS.add(b'"').add(b'#').add(b'%').add(b'&').add(b'\'').add(b'<').add(b'>').add(b'?');

/// Hands out URLs until their share of the page is spent.
pub(super) struct Downloads {
    pub spare_bytes: usize,
}

impl Downloads {
    pub fn url(&mut self, media_type: &str, text: &str) -> Option<String> {
        let url = format!("data:{media_type};charset=utf-8,{}", utf8_percent_encode(text, UNSAFE));
        self.spare_bytes = self.spare_bytes.checked_sub(url.len())?;
        Some(url)
    }
}

/// No cell passes for a formula in a spreadsheet.
pub(super) fn csv(rows: &[Vec<String>]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer
            .write_record(row.iter().map(|cell| text_cell(cell)))
            .expect("the rows are of one length, and go to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("they go to memory")).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text_in_a_spreadsheet_and_in_a_url() {
        let text = csv(&[vec!["=1+1".into(), "-12".into(), "é, \"#\"".into()]]);
        assert_eq!(text, "'=1+1',-12,\"é, \"\"#\"\"\"\n");
        assert_eq!(csv(&[vec![" =1+1".into()]]), "'=1+1'\n");
        let mut downloads = Downloads { spare_bytes: 100 };
        let url = "data:text/csv;charset=utf-8,%27=1+1%27,-12,%22%C3%A9, %22%22%23%22%22%22%0A";
        assert_eq!([(); 2].map(|()| downloads.url("text/csv", &text)), [Some(url.to_owned()), None]);
    }
}
