//! Any text as LaTeX that needs no package, and loses no character.

use unicode_normalization::UnicodeNormalization;

use crate::escape::printable;

/// `\wintablechar` sets a character if the engine or the document knows it, and otherwise its code point.
const DEFINITION: &str = "\\providecommand\\wintablechar[2]{\\ifdefined\\Umathcode#1\\else\
    \\ifcsname u8:\\detokenize{#1}\\endcsname#1\\else{[}U+#2{]}\\fi\\fi}\n";

/// The letters and signs of LaTeX's mathematics, each followed by its name.
const MATHEMATICS: &str = "αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu \
    νnu ξxi πpi ρrho ςvarsigma σsigma τtau υupsilon φvarphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi \
    ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega ±pm ×times ÷div ·cdot ≤leq ≥geq ≠neq ≈approx ≡equiv ∞infty ∈in ∪cup \
    ∩cap ⊂subset ⊆subseteq ∅emptyset →rightarrow ←leftarrow ↔leftrightarrow ⇒Rightarrow ⇔Leftrightarrow \
    ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil";

/// What only the font encoding T1 has, each followed by its command.
const T1_ONLY: &str = "«guillemotleft »guillemotright ‹guilsinglleft ›guilsinglright „quotedblbase \
    ‚quotesinglbase ÐDH ðdh ÞTH þth ĐDJ đdj ŊNG ŋng Ąk{A} ąk{a} Ęk{E} ęk{e} Įk{I} įk{i} Ųk{U} ųk{u} Ǫk{O} ǫk{o} ˛k{}";

/// For LaTeX's text mode. The file must start with the [`definitions`] that the result needs.
pub fn escape(text: &str) -> String {
    let characters: Vec<_> = text.nfc().map(|c| if c.is_whitespace() { ' ' } else { printable(c) }).collect();
    let mut escaped = String::with_capacity(text.len());
    for (index, &c) in characters.iter().enumerate() {
        let (before, after) = (characters[..index].last(), characters.get(index + 1));
        let is_in_a_word = [before, after].iter().all(|side| side.is_some_and(|c| c.is_alphanumeric()));
        match c {
            // An apostrophe may curl, but not the quote of a command.
            '\'' if !is_in_a_word => escaped.push_str(&typewritten(13)),
            // Pairs of these would melt into another character.
            '-' | ',' if after.is_some_and(|&next| next == c || "–—".contains(next)) => {
                escaped.extend([c, '{', '}'])
            }
            _ => escaped.push_str(&character(c)),
        }
    }
    escaped
}

/// The lines that must come before `latex`, in which some text was [escaped](escape).
pub fn definitions(latex: &str) -> &'static str {
    if latex.contains("\\wintablechar") { DEFINITION } else { "" }
}

/// Straight quotes, from the one default font that has them. LaTeX's own are bitmaps in a small installation.
fn typewritten(slot: u8) -> String {
    format!("{{\\usefont{{OT1}}{{cmtt}}{{m}}{{n}}\\symbol{{{slot}}}}}")
}

fn character(c: char) -> String {
    let command = |table: &'static str| table.split(' ').find_map(|entry| entry.strip_prefix(c));
    let text = match c {
        '#' | '%' | '&' | '_' | '{' | '}' => return format!("\\{c}"),
        // After `\\` or `\toprule`, a bare bracket or star would be taken for an option.
        '[' | ']' | '*' => return format!("{{{c}}}"),
        '`' => return typewritten(18),
        '"' => return typewritten(34),
        '$' => "$\\$$",
        '\\' => "\\textbackslash{}",
        '^' => "\\textasciicircum{}",
        '~' => "\\textasciitilde{}",
        '<' => "\\textless{}",
        '>' => "\\textgreater{}",
        '|' => "\\textbar{}",
        '“' => "{``}",
        '”' => "{''}",
        '‘' => "{`}",
        '’' => "{'}",
        '–' => "{--}",
        '—' => "{---}",
        '…' => "\\dots{}",
        '−' => "$-$",
        _ if c.is_ascii() => return c.to_string(),
        _ => {
            return match (command(MATHEMATICS), command(T1_ONLY)) {
                (Some(name), _) => format!("$\\{name}$"),
                (_, Some(name)) => format!("{{\\fontencoding{{T1}}\\selectfont\\{name}}}"),
                _ if ('À'..='ž').contains(&c) && !"ĦħĸĿŀŉŦŧ".contains(c) => c.to_string(),
                _ => format!("\\wintablechar{{{c}}}{{{:04X}}}", u32::from(c)),
            };
        }
    };
    text.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_stays_text() {
        let escaped = r"\textbackslash{}input\{a\_1\}\%\textasciicircum{}\textasciicircum{}";
        assert_eq!(escape("\\input{a_1}%^^"), escaped);
    }

    #[test]
    fn no_character_is_lost() {
        assert_eq!(escape("“P1's” --n '"), r"{``}P1's{''} -{}-n {\usefont{OT1}{cmtt}{m}{n}\symbol{13}}");
        assert_eq!(escape("Łódź Zoe\u{308} n ≥ 4"), r"Łódź Zoë n $\geq$ 4");
        assert_eq!(escape("ę図"), r"{\fontencoding{T1}\selectfont\k{e}}\wintablechar{図}{56F3}");
        assert_eq!([definitions(&escape("図")), definitions(&escape("\\wintablechar"))], [DEFINITION, ""]);
    }
}
