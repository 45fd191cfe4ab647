//! A family with one open range, as it is typed, stored and proved.

use wintable_base::parameters::{Given, Parameters, fill};
use wintable_base::{Error, Result};
use wintable_graph::Family;
use wintable_graph::families::Sequence;
use wintable_store::RequestRecord;

const COMMAND: &str = "col prove";

/// What is to be proved: a theorem for each of the `sequences`.
#[derive(Clone, Debug)]
pub struct Request {
    pub record: RequestRecord,
    pub sequences: Vec<Sequence>,
}

impl Request {
    /// Fails unless the family has one open range, and is a strip in that parameter.
    pub fn new(family: &Family) -> Result<Self> {
        let (name, mut family) = (family.about().name, family.clone());
        let (sequences, mut blank) = (family.sequences()?, named(name)?);
        let mut record = RequestRecord { command: format!("{COMMAND} {name}"), ..RequestRecord::default() };
        for (parameter, default) in family.parameters().into_iter().zip(blank.parameters()) {
            let values =
                parameter.slot.spell().filter(|values| Some(values) != default.slot.spell().as_ref());
            record.options.extend(values.map(|values| (parameter.name.to_owned(), values)));
        }
        Ok(Self { record, sequences })
    }

    pub(crate) fn from_record(record: &RequestRecord) -> Result<Self> {
        let mut family = named(record.command.trim_start_matches(COMMAND).trim())?;
        let names: Vec<_> = family.parameters().iter().map(|parameter| parameter.name).collect();
        let mut given = Given::new();
        for (key, values) in &record.options {
            let name = names.iter().find(|&name| name == key);
            let name = name.ok_or_else(|| Error::input(format!("the family has no parameter '{key}'")))?;
            given.insert(name, values.iter().map(Into::into).collect());
        }
        fill(&mut family, &given)?;
        Self::new(&family)
    }

    /// The request with a range for each of these parameters, which are named as in a table's `params`.
    pub fn from_params<'a>(
        family: &str,
        params: impl IntoIterator<Item = (&'a str, String)>,
    ) -> Result<Self> {
        let mut record = RequestRecord { command: family.to_owned(), ..RequestRecord::default() };
        for (name, range) in params {
            let flag = match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
                part @ ("leg" | "jump") => format!("{part}s"),
                end @ ("first" | "last") => format!("{end}-unit"),
                name => name.to_owned(),
            };
            let values = record.options.entry(flag).or_default();
            *values = vec![[values.as_slice(), &[range]].concat().join("/")];
        }
        Self::from_record(&record)
    }
}

fn named(name: &str) -> Result<Family> {
    Family::named(name).ok_or_else(|| Error::input(format!("there is no family '{name}'")))
}

#[cfg(test)]
pub(crate) mod tests {
    use wintable_graph::families::parameters;

    use super::*;

    pub fn request(family: &str, params: &str) -> Request {
        Request::from_params(family, parameters(params).map(|(name, range)| (name, range.to_owned())))
            .unwrap()
    }

    #[test]
    fn a_tables_parameters_become_flags_that_can_be_read_back() {
        for (family, params, flags) in [
            ("cycle", "n=3..", "--n 3.."),
            ("grid", "rows=3 cols=1..:2 lattice=king", "--cols 1..:2 --lattice king --rows 3"),
            ("spider", "leg1=1 leg2=2.. leg3=3..4", "--legs 1/2../3..4"),
            (
                "strip",
                "width=1 next=0-0 first=a-0 ring=true length=3..",
                "--first-unit a-0 --length 3.. --next 0-0 --ring --width 1",
            ),
        ] {
            let record = request(family, params).record;
            assert_eq!(record.command_line(), format!("wintable col prove {family} {flags}"));
            assert_eq!(Request::from_record(&record).unwrap().record, record);
        }
    }
}
