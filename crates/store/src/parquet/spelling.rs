//! From a Parquet value of any type to a cell.

use parquet::record::Field;

/// Appends the value as a CSV table of ours would have it.
pub fn spell(field: &Field, cell: &mut String) {
    match field {
        Field::Null => {}
        Field::Str(text) => cell.push_str(text),
        Field::Bytes(bytes) => cell.push_str(&String::from_utf8_lossy(bytes.data())),
        Field::Long(number) => cell.push_str(itoa::Buffer::new().format(*number)),
        Field::ULong(number) => cell.push_str(itoa::Buffer::new().format(*number)),
        Field::Int(number) => cell.push_str(itoa::Buffer::new().format(*number)),
        Field::Bool(truth) => cell.push_str(if *truth { "true" } else { "false" }),
        Field::Double(number) => spell_float(*number, f64::MANTISSA_DIGITS, cell),
        Field::Float(number) => spell_float(*number, f32::MANTISSA_DIGITS, cell),
        Field::Float16(number) => spell_float(number.to_f32(), 11, cell),
        // This always has a point.
        Field::Decimal(_) => cell.push_str(field.to_string().trim_end_matches('0').trim_end_matches('.')),
        Field::ListInternal(list) => {
            for (index, item) in list.elements().iter().enumerate() {
                cell.extend((index > 0).then_some(' '));
                spell(item, cell);
            }
        }
        _ => cell.push_str(&field.to_string()),
    }
}

/// pandas turns a column of integers with a null into floats. Those that are too large to be exact in
/// so many `bits` get an exponent, so that they pass for no integer and no move string.
fn spell_float<F>(number: F, bits: u32, cell: &mut String)
where
    F: Copy + Into<f64> + std::fmt::Display + std::fmt::LowerExp,
{
    match number.into().abs() {
        size if size.is_nan() => {}
        size if size < (1u64 << bits) as f64 => cell.push_str(&number.to_string()),
        _ => cell.push_str(&format!("{number:e}")),
    }
}
